"""`pbp` as a process of its own."""

import os
import resource
import signal
import subprocess
import sys
import threading
from pathlib import Path

CHILD = Path(__file__).parent / "child"
PATIENCE = 120


class Process:
    """`log` gathers all that it prints, through a pipe, which a full disk does not stop."""

    def __init__(self, arguments, folder, clock, **variables):
        path = os.pathsep.join(filter(None, [str(CHILD), os.environ.get("PYTHONPATH")]))
        variables |= {"PYTHONPATH": path, "MACHINE_TIME": str(clock.file), "PBP_CONFIG": "config.ini"}
        self.log = ""
        self._popen = subprocess.Popen(
            [sys.executable, "-m", "pbp", *map(str, arguments)],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def status(self):
        """None while it runs."""
        return self._popen.poll()

    def wait(self):
        status = self._popen.wait(PATIENCE)
        self._listener.join()
        return status

    def signal(self, number):
        self._popen.send_signal(number)

    def stop(self):
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.signal(signal.SIGKILL)
        return self.wait()

    def set_disk_full(self, full):
        """While it is, every write of the process's to a file fails."""
        _, most = resource.prlimit(self._popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._popen.pid, resource.RLIMIT_FSIZE, (0 if full else most, most))

    def _listen(self):
        with self._popen.stdout as lines:
            for line in lines:
                self.log += line
