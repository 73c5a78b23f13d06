"""`pbp` as a process of its own."""

import atexit
import json
import os
import resource
import select
import signal
import socket
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 120


@cache
def _machine():
    """Starts `tests.faults.machine`, which ends when this socket closes."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        machine = subprocess.Popen(
            [sys.executable, "-m", "tests.faults.machine", str(theirs.fileno())],
            cwd=ROOT,
            env=os.environ | {"PBP_CONFIG": "config.ini"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(lambda: (ours.close(), machine.wait()))
    return ours


class Process:
    """`log` gathers all that it prints, through a pipe, which a full disk does not stop."""

    def __init__(self, arguments, folder, clock, **faults):
        request = {
            "arguments": list(map(str, arguments)),
            "folder": str(folder),
            "time_file": str(clock.file),
        }
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._output, output = os.pipe()
        with theirs:
            socket.send_fds(_machine(), [json.dumps(request | faults).encode()], [theirs.fileno(), output])
        os.close(output)
        self._id, self._status = int(self._line.recv(20)), None
        self._lock = threading.Lock()
        self.log = ""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def status(self):
        """None while it runs."""
        with self._lock:
            if self._status is None and select.select([self._line], [], [], 0)[0]:
                with self._line:
                    self._status = int(self._line.recv(20))
        return self._status

    def wait(self):
        if self.status is None:
            select.select([self._line], [], [], PATIENCE)
        assert self.status is not None, f"it did not end. The log:\n{self.log}"
        self._listener.join()
        return self._status

    def signal(self, number):
        with self._lock:
            if self._status is None:
                os.kill(self._id, number)

    def stop(self):
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.signal(signal.SIGKILL)
        return self.wait()

    def set_disk_full(self, full):
        """While it is, every write of the process's to a file fails."""
        _, most = resource.prlimit(self._id, resource.RLIMIT_FSIZE)
        resource.prlimit(self._id, resource.RLIMIT_FSIZE, (0 if full else most, most))

    def _listen(self):
        with os.fdopen(self._output, encoding="utf-8") as lines:
            for line in lines:
                self.log += line
