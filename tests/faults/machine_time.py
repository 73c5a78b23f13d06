"""The time on the daemon's machine, which machine.py follows. This machine's is left alone."""

import mmap
import time
from datetime import UTC, datetime, timedelta

PASSED, ERROR = 0, 1


class MachineTime:
    """Called, it gives the true time, which the servers keep. It runs at the usual pace between moves."""

    def __init__(self, file, start):
        self.file = file
        file.write_bytes(bytes(16))
        with file.open("r+b") as shared:
            self._offsets = memoryview(mmap.mmap(shared.fileno(), 0)).cast("d")
        self._origin = start.timestamp() - time.time()
        self._offsets[ERROR] = self._origin

    def __call__(self):
        return datetime.fromtimestamp(time.time() + self._origin + self._offsets[PASSED], UTC)

    @property
    def now(self):
        return self()

    @now.setter
    def now(self, moment):
        """Time passes for everyone, as if the daemon's machine had slept."""
        self._offsets[PASSED] += max((moment - self()).total_seconds(), 0)

    def set_wrong_by(self, **length):
        """The daemon's system clock alone jumps. With no length it is put right."""
        self._offsets[ERROR] = self._origin + timedelta(**length).total_seconds()
