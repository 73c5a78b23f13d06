"""Python runs this first in the daemon under test, so that pbp itself needs to know nothing of tests.

It moves the process's clocks by what `tests.faults.machine_time` writes, and can kill it at its nth write.
"""

import ctypes
import gc
import itertools
import mmap
import os
import signal
import sqlite3
import time
from datetime import datetime
from pathlib import Path


def move_clocks(file):
    with file.open("r+b") as shared:
        offsets = memoryview(mmap.mmap(shared.fileno(), 0)).cast("d")
    real_time, real_clock = time.time, time.clock_gettime

    def system_time():
        passed, error = offsets
        return real_time() + passed + error

    time.time = system_time
    time.clock_gettime = lambda clock: real_clock(clock) + (offsets[0] if clock == time.CLOCK_BOOTTIME else 0)
    # The type is written in C and refuses assignment, and a subclass would not do for msgspec.
    (attributes,) = gc.get_referents(datetime.__dict__)
    attributes["now"] = classmethod(lambda cls, tz=None: cls.fromtimestamp(system_time(), tz))
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(datetime))


def die_at_write(fatal):
    writes, real_connect = itertools.count(1), sqlite3.connect

    def trace(statement):
        if statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT")) and next(writes) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def connect(*args, **options):
        connection = real_connect(*args, **options)
        connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = connect


move_clocks(Path(os.environ["MACHINE_TIME"]))
if fatal_write := int(os.environ.get("DIE_AT_WRITE", 0)):
    die_at_write(fatal_write)
