"""The machine that pbp runs on in these tests, so that pbp itself needs to know nothing of them.

It loads pbp once, and then forks a process for each command, which saves a second at each of some 200 starts.
That process's clocks follow what `tests.faults.machine_time` writes, and it can be killed at its nth write.
"""

import ctypes
import gc
import importlib
import itertools
import json
import mmap
import os
import pkgutil
import signal
import socket
import sqlite3
import sys
import time
from datetime import datetime
from pathlib import Path

import soupsieve
from apscheduler.schedulers.base import BaseScheduler

import engines
import parsers
import pbp
from engines.events import GM
from pbp import catalog, cli
from tests.pbp.chronicle.games import Game

LONGEST_SLEEP = 0.05
BOOT_TIME = time.CLOCK_BOOTTIME


def load_pbp():
    for package in engines, parsers, pbp:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(("pbp.__main__", "pbp.rehearsal.", "pbp.cli.demo", "pbp.cli.play")):
                importlib.import_module(module.name)
    # What a daemon does only once: compile its templates and the parser of selectors, and lay out maps.
    soupsieve.compile("#a, b[c*='d'] > .e:not(f)")
    for kind in catalog.game_ids():
        stage = Game(kind)
        stage.play_to(1)
        stage.referee.draws = True
        stage.game.picture(GM)
    gc.freeze()  # else each process would copy all of it to look for garbage


def next_request(requests):
    """Returns only in a new process. Its parent reports its id and then its status on the request's line."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, files, _, _ = socket.recv_fds(requests, 65536, 2)
        if not request:
            os._exit(0)
        if os.fork() == 0:
            break
        for file in files:
            os.close(file)
    requests.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    line, output = files
    if process := os.fork():
        os.close(output)
        report_on(process, line)
    os.close(line)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)  # the old one takes itself for a file
    return json.loads(request)


def report_on(process, line):
    """It is not reaped until the test hangs up, so no other process can have its id meanwhile."""
    try:
        os.write(line, b"%d" % process)
        end = os.waitid(os.P_PID, process, os.WEXITED | os.WNOWAIT)
        os.write(line, b"%d" % (end.si_status if end.si_code == os.CLD_EXITED else -end.si_status))
        os.read(line, 1)
        os.waitpid(process, 0)
    finally:
        os._exit(0)


def move_clocks(file):
    with file.open("r+b") as shared:
        offsets = memoryview(mmap.mmap(shared.fileno(), 0)).cast("d")
    real_time, real_clock = time.time, time.clock_gettime

    def system_time():
        passed, error = offsets
        return real_time() + passed + error

    time.time = system_time
    time.clock_gettime = lambda clock: real_clock(clock) + (offsets[0] if clock == BOOT_TIME else 0)
    # The type is written in C and refuses assignment, and a subclass would not do for msgspec.
    (attributes,) = gc.get_referents(datetime.__dict__)
    attributes["now"] = classmethod(lambda cls, tz=None: cls.fromtimestamp(system_time(), tz))
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(datetime))
    # The scheduler would sleep through the time that a test skips.
    run_jobs = BaseScheduler._process_jobs
    BaseScheduler._process_jobs = lambda scheduler: min(run_jobs(scheduler) or 0.001, LONGEST_SLEEP)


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


def run(arguments, folder, time_file, fatal_write=0, is_a_mac=False):
    os.chdir(folder)
    move_clocks(Path(time_file))
    if is_a_mac:  # whose monotonic clock, like ours here, misses the time that a test skips
        del time.CLOCK_BOOTTIME
    if fatal_write:
        die_at_write(fatal_write)
    sys.argv[1:] = arguments
    cli.main()


if __name__ == "__main__":
    load_pbp()
    run(**next_request(socket.socket(fileno=int(sys.argv[1]))))
