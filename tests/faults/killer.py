"""Kills the daemon at seeded moments, and starts it again as systemd would.

A moment is a count of things that the daemon does, not a delay, so it is always at work when it dies.
"""

import signal
from collections import Counter
from contextlib import contextmanager
from itertools import cycle
from random import Random

LATEST = {"database": 150, "imap": 25, "smtp": 30, "forum": 10}
"""A life ends at a write to the database, or just before a server's reply, after up to this many of them."""
LATEST_WITHOUT_MAIL = {"database": 150, "forum": 40}


class Killer:
    def __init__(self, rig, seed):
        self.kills = Counter()
        self._rig, self._chance = rig, Random(seed)
        self._latest = LATEST if rig.has_mail else LATEST_WITHOUT_MAIL
        self._places = cycle(self._latest)
        self._place, self._left = None, 0
        rig.daemon = None
        if rig.has_mail:
            rig.imap_line.on_reply = lambda: self._count("imap")
            rig.smtp_line.on_reply = lambda: self._count("smtp")
        reply_to = rig.board.reply_to
        rig.board.reply_to = lambda request: (reply_to(request), self._count("forum"))[0]

    def until(self, condition):
        def revived_and_true():
            if self._rig.daemon is None or self._rig.daemon.status is not None:
                self._revive()
            return condition()

        return self._rig.until(revived_and_true, mortal=True)

    @contextmanager
    def asleep(self):
        """The daemon's machine is suspended, so it finds all that happens meanwhile at once."""
        self._rig.daemon.signal(signal.SIGSTOP)
        yield
        self._rig.daemon.signal(signal.SIGCONT)

    def _revive(self):
        if dead := self._rig.daemon:
            assert dead.wait() == -signal.SIGKILL, dead.log
            self.kills[self._place] += 1
        self._place = next(self._places)
        self._left = self._chance.randint(1, self._latest[self._place])
        fatal_write = self._left if self._place == "database" else 0
        self._rig.daemon = self._rig.launch("run", fatal_write=fatal_write)

    def _count(self, place):
        if place == self._place:
            self._left -= 1
            if self._left == 0:
                self._rig.daemon.signal(signal.SIGKILL)
