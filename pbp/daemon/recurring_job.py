"""One of the daemon's recurring jobs."""

import sqlite3
import threading
from collections.abc import Callable

from pbp.faults import log, log_fault


class RecurringJob:
    """It never runs twice at once, and a call that comes while it runs makes it run again."""

    def __init__(self, name: str, step: Callable[[], object]) -> None:
        self.name = name
        self.trouble = ""
        """Why its last run failed."""
        self._step = step
        self._wanted = False
        self._running = threading.Lock()

    def run(self) -> None:
        self._wanted = True
        while self._wanted and self._running.acquire(blocking=False):
            try:
                self._wanted = False
                self._step()
                if self.trouble:
                    log.info("%s works again", self.name)
                self.trouble = ""
            except Exception as fault:
                self._report(fault)
            finally:
                self._running.release()

    def _report(self, fault: Exception) -> None:
        """The next run tries again. A fault that lasts is logged once."""
        in_store = isinstance(fault, sqlite3.OperationalError)
        trouble = f"the database cannot be written: {fault}" if in_store else type(fault).__name__
        if trouble != self.trouble and in_store:
            log.error("%s waits, since %s", self.name, trouble)
        elif trouble != self.trouble:
            log_fault(f"{self.name} failed", fault)
        self.trouble = trouble
