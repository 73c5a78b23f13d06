"""Notices when the system clock jumps, before any deadline can pass by it."""

import platform
import re
import sys
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from pbp.referee import Referee
from pbp.referee.gm.powers.timing import hold_for_clock

LAST_SEEN = "daemon last seen"
WHILE_RUNNING = timedelta(hours=6)
LONGEST_DOWNTIME = timedelta(days=14)
FURTHEST_BACK = timedelta(hours=1)
NOTED_EVERY = timedelta(minutes=1)
INSIDE_A_LAPTOP = re.compile("microsoft|linuxkit|orbstack", re.IGNORECASE)


def steady_clock() -> Callable[[], float] | None:
    """One that nobody can set, and that runs on while the computer sleeps. Only Linux is known to have one.

    Under WSL or Docker Desktop, even that stops when the laptop around it sleeps.
    """
    if sys.platform == "linux" and hasattr(time, "CLOCK_BOOTTIME"):
        is_inside = INSIDE_A_LAPTOP.search(platform.release())
        return None if is_inside else partial(time.clock_gettime, time.CLOCK_BOOTTIME)
    return None


def last_seen(referee: Referee) -> datetime | None:
    noted = referee.store.memos.recall(LAST_SEEN)
    return datetime.fromisoformat(noted) if noted else None


def is_running(referee: Referee) -> bool:
    seen = last_seen(referee)
    return seen is not None and abs(referee.clock() - seen) < 3 * NOTED_EVERY


class ClockWatch:
    """With no steady clock to compare, as across a restart, only a very long gap differs from downtime."""

    def __init__(self, referee: Referee, steady: Callable[[], float] | None) -> None:
        self._referee, self._steady = referee, steady
        self._seen = self._noted = last_seen(referee)
        self._seen_steady: float | None = None

    def check(self) -> None:
        now, steady = self._read_clocks()
        jumped = self._seen is not None and self._has_jumped(now - self._seen, steady)
        if jumped or self._noted is None or abs(now - self._noted) >= NOTED_EVERY:
            with self._referee.store.transaction():
                if jumped and self._seen:
                    hold_for_clock(self._referee, self._seen)
                self._referee.store.memos.remember(LAST_SEEN, now.isoformat())
            self._noted = now
        self._seen, self._seen_steady = now, steady

    def _read_clocks(self) -> tuple[datetime, float | None]:
        """If the machine slept between the two readings, their difference would look like a jump."""
        if self._steady is None:
            return self._referee.clock(), None
        before, now, after = self._steady(), self._referee.clock(), self._steady()
        return (now, after) if after - before < 1 else self._read_clocks()

    def _has_jumped(self, gap: timedelta, steady: float | None) -> bool:
        if steady is None or self._seen_steady is None:
            return not -FURTHEST_BACK < gap < LONGEST_DOWNTIME
        return not -FURTHEST_BACK < gap - timedelta(seconds=steady - self._seen_steady) < WHILE_RUNNING
