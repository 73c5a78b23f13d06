"""The daemon: a few single steps, which the scheduler wakes. Deadlines live in the store."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from filelock import FileLock, Timeout

from pbp import boards
from pbp.config import Config
from pbp.daemon.alarms import Alarms
from pbp.daemon.chore import Chore
from pbp.daemon.clock_watch import ClockWatch
from pbp.daemon.forum_room import ForumRoom
from pbp.daemon.mailroom import Mailroom
from pbp.forums.settings import ForumSettings
from pbp.problem import Problem
from pbp.referee import Referee, delivery, holds, rounds, sources
from pbp.referee.play import Play
from pbp.store.records import Game

ROUND_SECONDS = 1
FORUM_THREADS = 32


class Awaited(NamedTuple):
    """The sources that closed phases wait for."""

    inbox: bool
    threads: list[Game]


class Daemon:
    def __init__(self, config: Config, referee: Referee, steady: Callable[[], float] | None = None) -> None:
        self._config, self.referee = config, referee
        self._stopping = threading.Event()
        self._watch = ClockWatch(referee, steady)
        self._mailroom = Mailroom(config, referee, self._stopping)
        self._forums: dict[ForumSettings, tuple[ForumRoom, Chore]] = {}
        self._forums_lock = threading.Lock()
        self._reading = Chore("reading mail", self._read_mail)
        self._refereeing = Chore("refereeing", self._referee)
        self._sending = Chore("sending mail", self._mailroom.send)
        self._polling = Chore("polling threads", self._poll_threads)
        # A stalled forum ties up a thread of its own pool, and nothing else.
        self._alarms = Alarms({"default": 6, "forums": FORUM_THREADS}, self._stopping)
        self._wake = self._alarms.wake

    @property
    def troubles(self) -> list[str]:
        """Faults that keep a chore from running at all, such as a full disk."""
        chores = (self._reading, self._refereeing, self._sending, self._polling)
        return [f"{chore.name}: {chore.trouble}" for chore in chores if chore.trouble]

    @contextmanager
    def running(self) -> Iterator[None]:
        """Works in the background until the block ends, and then finishes the steps that are under way."""
        general = self._config.general
        with only_daemon(self._config):
            self._watch.check()
            self._alarms.every(general.inbox_seconds, self._reading)
            self._alarms.every(ROUND_SECONDS, self._refereeing)
            self._alarms.every(general.thread_seconds, self._polling)
            hint = partial(self._mailroom.inbox.watch, partial(self._wake, self._reading), self._stopping)
            with self._alarms.ringing():
                threading.Thread(target=hint, name="idle", daemon=True).start()
                yield

    def catch_up(self) -> None:
        """Runs every step in this thread until none has anything to do. For a clock that is set by hand."""
        busy = True
        while busy:
            self._watch.check()
            busy = rounds.do_round(self.referee)
            busy |= self._mailroom.read()
            for game in self._games_with_threads():
                busy |= self._forum_of(game)[0].visit(game.id)
            busy |= rounds.do_round(self.referee)
            busy |= self._mailroom.send()
            busy |= any(self._awaited())

    def _read_mail(self) -> None:
        self._mailroom.read()
        self._wake(self._refereeing)

    def _referee(self) -> None:
        self._watch.check()
        if rounds.do_round(self.referee):
            self._wake(self._refereeing)
        if delivery.due(self.referee, 1):
            self._wake(self._sending)
        awaited = self._awaited()
        if awaited.inbox:
            self._wake(self._reading)
        for game in awaited.threads + delivery.games_with_posts(self.referee):
            self._visit(game)

    def _awaited(self) -> Awaited:
        """A source that is failing is left to its own pace."""
        inbox, threads = False, []
        for game in self.referee.store.games.all("wake_at <= ? AND NOT over", self.referee.clock()):
            play = Play(self.referee, game)
            for source in holds.stale_sources(play) if play.phase.due_since else ():
                if source.name == sources.INBOX:
                    inbox = not source.error
                elif not self._forum_of(game)[0].is_resting(game.id):
                    threads.append(game)
        return Awaited(inbox, threads)

    def _poll_threads(self) -> None:
        for game in self._games_with_threads():
            self._visit(game)

    def _games_with_threads(self) -> list[Game]:
        running = self.referee.store.games.all("thread != '' AND NOT over")
        return list({game.id: game for game in running + delivery.games_with_posts(self.referee)}.values())

    def _visit(self, game: Game) -> None:
        room, chore = self._forum_of(game)
        room.ask_for(game)
        self._wake(chore, "forums")

    def _forum_of(self, game: Game) -> tuple[ForumRoom, Chore]:
        settings = boards.settings_for(self._config, game.thread)
        with self._forums_lock:
            if settings not in self._forums:
                room = ForumRoom(self.referee, settings)
                self._forums[settings] = room, Chore("visiting a forum", partial(self._visit_asked, room))
            return self._forums[settings]

    def _visit_asked(self, room: ForumRoom) -> None:
        while not self._stopping.is_set() and (game_id := room.next_asked()):
            if room.visit(game_id):
                self._wake(self._refereeing)


@contextmanager
def only_daemon(config: Config) -> Iterator[None]:
    """Two daemons on one file would send everything twice."""
    try:
        lock = FileLock(f"{config.database.resolve()}.lock", mode=0o600).acquire(timeout=0)
    except Timeout:
        raise Problem(f"another pbp daemon is already running on {config.database}.") from None
    with lock:
        yield
