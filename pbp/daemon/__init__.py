"""The daemon: a few single steps, which the scheduler wakes. Deadlines live in the store."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pbp import boards
from pbp.config import Config
from pbp.daemon.clock_watch import ClockWatch
from pbp.daemon.forum_visits import ForumVisits
from pbp.daemon.mail_jobs import MailJobs
from pbp.daemon.recurring_job import RecurringJob
from pbp.daemon.scheduler import Scheduler
from pbp.faults import log_fault
from pbp.forums.settings import ForumSettings
from pbp.referee import Referee, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import mail_delivery, pm_delivery, post_delivery
from pbp.referee.phases import holds
from pbp.referee.tick import tick
from pbp.store.games import Game
from pbp.store.lock import daemon_lock

ROUND_SECONDS = 1
FORUM_THREADS = 32


class Awaited(NamedTuple):
    """The sources that closed phases wait for."""

    inbox: bool
    threads: list[Game]
    boards: set[str]
    """For their private messages."""


class Daemon:
    def __init__(self, config: Config, referee: Referee, steady: Callable[[], float] | None = None) -> None:
        self._config, self.referee = config, referee
        self._stopping = threading.Event()
        self._watch = ClockWatch(referee, steady)
        self._mail = MailJobs(config, referee, self._stopping)
        self._forums: dict[ForumSettings, tuple[ForumVisits, RecurringJob]] = {}
        self._logged: set[tuple[int, type]] = set()
        self._forums_lock = threading.Lock()
        self._reading = RecurringJob("reading mail", self._read_mail)
        self._refereeing = RecurringJob("refereeing", self._referee)
        self._sending = RecurringJob("sending mail", self._mail.send)
        self._polling = RecurringJob("polling threads", self._poll_threads)
        # A stalled forum ties up a thread of its own pool, and nothing else.
        self._scheduler = Scheduler({"default": 6, "forums": FORUM_THREADS}, self._stopping)
        self._wake = self._scheduler.wake

    @property
    def troubles(self) -> list[str]:
        """Faults that keep a job from running at all, such as a full disk."""
        jobs = (self._reading, self._refereeing, self._sending, self._polling)
        return [f"{job.name}: {job.trouble}" for job in jobs if job.trouble]

    @contextmanager
    def running(self) -> Iterator[None]:
        """Works in the background until the block ends, and then finishes the steps that are under way."""
        general = self._config.general
        with daemon_lock(self._config.database):
            self._watch.check()
            if self._config.has_mailbox:
                self._scheduler.every(general.inbox_seconds, self._reading)
            self._scheduler.every(ROUND_SECONDS, self._refereeing)
            self._scheduler.every(general.thread_seconds, self._polling)
            hint = partial(self._mail.inbox.watch, partial(self._wake, self._reading), self._stopping)
            with self._scheduler.running():
                if self._config.has_mailbox:
                    threading.Thread(target=hint, name="idle", daemon=True).start()
                yield

    def run_once(self) -> None:
        """Does all that is due, and waits only for [mail] per_minute and the forums' flood control."""
        with daemon_lock(self._config.database):
            self.catch_up()
            while self._waits_for_pace() and not self._stopping.wait(ROUND_SECONDS):
                self._send_all()
                if not self._waits_for_pace():
                    self.catch_up()

    def stop(self) -> None:
        """The step that is under way is finished, and no other is begun."""
        self._stopping.set()

    def catch_up(self) -> None:
        """Runs every step in this thread until none has anything to do.

        An inbox is read again only if it had something, a deadline awaits it, or mail went that may bounce.
        """
        busy = mail_due = messages_due = True
        while busy and not self._stopping.is_set():
            self._watch.check()
            busy = tick(self.referee)
            awaited = self._awaited()
            mail_due = (mail_due or awaited.inbox) and self._config.has_mailbox and self._mail.read()
            for game in self._games_with_threads():
                with self._apart(game.id):
                    busy |= self._forum_of(game)[0].visit(game.id)
            messages_due = (messages_due or bool(awaited.boards)) and self._read_all_messages(awaited)
            busy |= tick(self.referee)
            mail_due |= self._send_all()
            busy |= mail_due or messages_due or any(self._awaited())

    def _read_all_messages(self, awaited: Awaited) -> bool:
        found = False
        for board in sources.boards_in_use(self.referee):
            visits = self._forum_at(board)[0]
            visits.ask_for_inbox(closing=board in awaited.boards)
            found |= visits.visit_messages()
        return found

    def _send_all(self) -> bool:
        sent = self._config.has_mailbox and self._mail.send()
        for board in pm_delivery.boards_with_pms(self.referee):
            sent |= self._forum_at(board)[0].visit_messages()
        return sent

    def _waits_for_pace(self) -> bool:
        """A private message that failed is not due, so any that is waits for flood control."""
        due = (boards.settings_at(self._config, name) for name in pm_delivery.boards_with_pms(self.referee))
        return self._mail.waits_for_rate or any(not forum.by_hand for forum in due)

    def _read_mail(self) -> None:
        self._mail.read()
        self._wake(self._refereeing)
        self._wake(self._sending)  # with nothing due, it lowers the cap's alarm

    def _referee(self) -> None:
        self._watch.check()
        if tick(self.referee):
            self._wake(self._refereeing)
        if self._config.has_mailbox and mail_delivery.any_due(self.referee):
            self._wake(self._sending)
        awaited = self._awaited()
        if awaited.inbox:
            self._wake(self._reading)
        for game in awaited.threads + post_delivery.games_with_posts(self.referee):
            self._visit(game)
        for board in awaited.boards:
            self._visit_inbox(board, closing=True)
        for board in pm_delivery.boards_with_pms(self.referee):
            visits, job = self._forum_at(board)
            if not visits.is_resting(sources.sending_at(board)):
                self._wake(job, "forums")

    def _awaited(self) -> Awaited:
        """A source that is failing is left to its own pace."""
        inbox, threads, inboxes = False, [], set()
        for game_id in self.referee.store.games.due(self.referee.clock()):
            with self._apart(game_id):
                game = LoadedGame.load(self.referee, game_id)
                for source in holds.stale_sources(game) if game.phase.due_since else ():
                    if source.name == sources.INBOX:
                        inbox = not source.error
                    elif source.name == sources.inbox_at(board := game.record.board):
                        inboxes |= set() if self._forum_at(board)[0].is_resting(source.name) else {board}
                    elif not self._forum_of(game.record)[0].is_resting(source.name):
                        threads.append(game.record)
        return Awaited(inbox, threads, inboxes)

    def _poll_threads(self) -> None:
        for game in self._games_with_threads():
            self._visit(game)
        for board in sources.boards_in_use(self.referee):
            self._visit_inbox(board, closing=False)

    def _games_with_threads(self) -> list[Game]:
        running = self.referee.store.games.with_threads() + self.referee.store.games.left_locked()
        return list(
            {game.id: game for game in running + post_delivery.games_with_posts(self.referee)}.values()
        )

    def _visit(self, game: Game) -> None:
        with self._apart(game.id):
            visits, job = self._forum_of(game)
            visits.ask_for(game)
            self._wake(job, "forums")

    def _visit_inbox(self, board: str, *, closing: bool) -> None:
        visits, job = self._forum_at(board)
        visits.ask_for_inbox(closing=closing)
        self._wake(job, "forums")

    def _forum_of(self, game: Game) -> tuple[ForumVisits, RecurringJob]:
        return self._forum(boards.settings_for(self._config, game.thread))

    def _forum_at(self, board: str) -> tuple[ForumVisits, RecurringJob]:
        return self._forum(boards.settings_at(self._config, board))

    def _forum(self, settings: ForumSettings) -> tuple[ForumVisits, RecurringJob]:
        with self._forums_lock:
            if settings not in self._forums:
                visits = ForumVisits(self.referee, settings, self._stopping)
                self._forums[settings] = (
                    visits,
                    RecurringJob("visiting a forum", partial(self._visit_asked, visits)),
                )
            return self._forums[settings]

    def _visit_asked(self, visits: ForumVisits) -> None:
        while not self._stopping.is_set() and (game_id := visits.next_asked()):
            with self._apart(game_id):
                if visits.visit(game_id):
                    self._wake(self._refereeing)
        if not self._stopping.is_set() and visits.visit_messages():
            self._wake(self._refereeing)

    @contextmanager
    def _apart(self, game_id: int) -> Iterator[None]:
        """One game's fault stops no other. The referee holds that game and tells the GM."""
        try:
            yield
        except sqlite3.OperationalError:
            raise
        except Exception as fault:
            if (game_id, type(fault)) not in self._logged:
                self._logged.add((game_id, type(fault)))
                log_fault(f"game {game_id} was passed over", fault)
