"""Visits one forum: its threads, and the bot's private messages."""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbp import boards
from pbp.config import board_name
from pbp.daemon import forum_messages, forum_posting
from pbp.faults import log_fault
from pbp.forums.board import LONGEST_BACK_OFF
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import (
    DailyCap,
    Flooded,
    ForumTrouble,
    HeldForApproval,
    PasswordRefused,
    SenderTrouble,
)
from pbp.referee import Referee, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import delivery, pm_delivery, post_delivery
from pbp.referee.phases import holds
from pbp.referee.sources import sending, threads
from pbp.store.games import Game
from pbp.store.outbox import Outgoing


class ForumVisits:
    def __init__(self, referee: Referee, settings: ForumSettings, stopping: threading.Event) -> None:
        self._referee, self._settings, self._stopping = referee, settings, stopping
        self._board, self._refused = (
            boards.open_board(referee, settings),
            boards.is_refused(referee, settings),
        )
        self._name = board_name(settings)
        self._resting: dict[str, tuple[datetime, timedelta]] = {}
        """By source: since when it is left alone, and for how long."""
        self._as_guest: set[int] = set()
        self._asked: OrderedDict[int, None] = OrderedDict()
        self._inbox_asked: set[bool] = set()

    def ask_for(self, game: Game) -> None:
        """Any thread may ask for a visit. Only one at a time makes them."""
        self._asked[game.id] = None

    def next_asked(self) -> int | None:
        return self._asked.popitem(last=False)[0] if self._asked else None

    def ask_for_inbox(self, *, closing: bool) -> None:
        self._inbox_asked.add(closing)

    def visit_messages(self) -> bool:
        """Reads the inbox if that was asked for, then sends what is due. Returns whether anything changed."""
        self._heed_password_check()
        asked = [self._inbox_asked.pop() for _ in range(len(self._inbox_asked))]
        read = bool(asked) and self._read_inbox(closing=any(asked))
        return self._send_messages() or read

    def visit(self, game_id: int) -> bool:
        """Reads the game's thread, then posts what waits for it. Returns whether anything changed."""
        self._heed_password_check()
        game, read = LoadedGame.load(self._referee, game_id), False
        if self._settings.by_hand:
            self._ask_for_pastes(game)
        elif not game.over:
            read = self._read(game, "", game.thread, game.phase.bookmark)
            for thread in game.store.team_threads.of_game(game_id):
                read |= self._read(game, thread.team, thread.url, thread.bookmark)
        if game.record.locked != _is_to_be_locked(game):
            self._turn_the_lock(game.record)
        return self._post(game.record) or read

    def is_resting(self, source: str) -> bool:
        since, wait = self._resting.get(source, (self._referee.clock(), timedelta()))
        return self._settings.by_hand or timedelta() <= self._referee.clock() - since < wait

    def _rest(self, source: str, seconds: float) -> None:
        self._resting[source] = self._referee.clock(), timedelta(seconds=seconds)

    def _heed_password_check(self) -> None:
        """A command may have found the password refused, or good again, while we run."""
        if (refused := boards.is_refused(self._referee, self._settings)) != self._refused:
            self._board, self._refused = boards.open_board(self._referee, self._settings), refused
            self._resting.clear()

    def _ask_for_pastes(self, game: LoadedGame) -> None:
        """A closed phase is held, as for any thread that can't be read, and this is the reason given."""
        name, why = (
            sources.thread_of(game.record),
            game.say("thread_by_hand") if _awaits(game, sources.thread_of(game.record)) else "",
        )
        if why != game.store.sources.named(name).error:
            sources.note(game.store, name, error=why)

    def _read(self, game: LoadedGame, team: str, url: str, opening: str) -> bool:
        """Once the phase has closed, all of its pages are read again, for edits and deletions."""
        referee, name = self._referee, threads.source_name(game.record, team)
        if self.is_resting(name):
            return False
        closed = _awaits(game, name)
        bookmarks = [referee.store.sources.named(name).cursor, *([opening] if closed else [])]
        began, changed, age = referee.clock(), closed, timedelta()
        seen = threads.SeenPosts(referee.store, game.record, team)
        try:
            with _faults_as_trouble(name):
                for bookmark in bookmarks:
                    read = self._board.read(url, bookmark, seen)
                    threads.receive(referee, game.record, read, self._board.is_ours, team)
                    changed, age = changed or bool(read.changes), max(age, read.age)
        except ForumTrouble as trouble:
            self._rest(name, trouble.retry_after)
            self._report(name, trouble)
            return False
        # What a cache gave us is as old as its copy, and asking again at once would get the same.
        self._rest(name, min(age.total_seconds(), LONGEST_BACK_OFF))
        as_of = began - age
        sources.note_success(referee, name, read_from=as_of, **({"reread_from": as_of} if closed else {}))
        self._report_login(game.record)
        return changed

    def _report_login(self, game: Game) -> None:
        """If a guest can read the thread, a failed login stops only our posts."""
        if trouble := self._board.login_trouble:
            self._as_guest.add(game.id)
            self._report(sources.posting_of(game), trouble)
        elif game.id in self._as_guest:
            self._as_guest.remove(game.id)
            sources.note_success(self._referee, sources.posting_of(game))

    def _post(self, game: Game) -> bool:
        referee, posted = self._referee, False
        while letter := post_delivery.next_post(referee, game):
            try:
                with _faults_as_trouble(sources.thread_of(game)):
                    forum_posting.send(referee, self._board, game, letter)
            except HeldForApproval as trouble:
                post_delivery.note_held(referee, game, letter, str(trouble))
            except Flooded as trouble:
                referee.store.outbox.update(
                    letter, retry_at=referee.clock() + timedelta(seconds=trouble.retry_after)
                )
                break
            except ForumTrouble as trouble:
                delivery.note_failed(referee, letter, str(trouble), timedelta(seconds=trouble.retry_after))
                self._report(sources.posting_of(game), trouble)
                break
            else:
                sources.note_success(referee, sources.posting_of(game))
                posted = True
        return posted

    def _turn_the_lock(self, game: Game) -> None:
        name = sources.locking_of(game)
        if self.is_resting(name):
            return
        try:
            with _faults_as_trouble(name):
                self._board.set_locked(game.thread, not game.locked)
        except ForumTrouble as trouble:
            self._rest(name, trouble.retry_after)
            self._report(name, trouble)
        else:
            self._referee.store.games.update(game, locked=not game.locked)
            sources.note_success(self._referee, name)

    def _read_inbox(self, *, closing: bool) -> bool:
        name = sources.inbox_at(self._name)
        if self._settings.by_hand:
            sources.note_failure(self._referee, name, self._referee.say("board_has_no_login"), urgent=True)
        if self.is_resting(name):
            return False
        try:
            with _faults_as_trouble(name):
                self._learn_the_software()
                return forum_messages.read(self._referee, self._board, self._name, closing=closing)
        except ForumTrouble as trouble:
            self._rest(name, trouble.retry_after)
            self._report(name, trouble)
            return False

    def _send_messages(self) -> bool:
        referee, name, sent, letter = self._referee, sources.sending_at(self._name), False, None
        if self.is_resting(name):
            return False
        try:
            with _faults_as_trouble(name):
                while not self._stopping.is_set() and (letter := pm_delivery.next_pm(referee, self._name)):
                    self._learn_the_software()
                    forum_messages.send_next(referee, self._board, self._name, letter)
                    sent = True
        except Flooded as flooded:
            self._rest(name, flooded.retry_after)
        except ForumTrouble as trouble:
            self._note_unsent(letter, trouble)
        return sent

    def _note_unsent(self, letter: Outgoing | None, trouble: ForumTrouble) -> None:
        """The one that failed waits longest, in case it is what trips the board."""
        referee, name, wait = (
            self._referee,
            sources.sending_at(self._name),
            timedelta(seconds=trouble.retry_after),
        )
        if letter and isinstance(trouble, DailyCap):  # It stops only those that would start a conversation.
            delivery.note_failed(referee, letter, str(trouble), wait)
        else:
            pm_delivery.put_off_all(referee, self._name, str(trouble), wait)
        if isinstance(trouble, SenderTrouble):
            words = referee.say("gm_pms_wait", board=self._name, error=str(trouble))
            sending.raise_alarm(referee, name, str(trouble), words)
            return
        if letter:
            delivery.note_failed(referee, letter, str(trouble), 2 * wait if letter.attempts else wait)
        self._report(name, trouble)

    def _learn_the_software(self) -> None:
        """A thread's address tells it, which the site's front page may not."""
        if thread := self._referee.store.games.thread_at(self._name):
            self._board.normal_url(thread)

    def _report(self, source: str, trouble: ForumTrouble) -> None:
        if isinstance(self._board.login_trouble, PasswordRefused) and not self._refused:
            boards.note_password(self._referee, self._settings, refused=True)
            self._refused = True
        is_shared = source in (sources.inbox_at(self._name), sources.sending_at(self._name))
        is_lasting = trouble.retry_after > LONGEST_BACK_OFF
        sources.note_failure(self._referee, source, str(trouble), urgent=is_lasting, minor=is_shared)


def _is_to_be_locked(game: LoadedGame) -> bool:
    present = game.present if game.policy.lock_at_night else None
    return present is not None and (
        present.silent or (game.engine.hidden_roles and not present.thread_orders)
    )


def _awaits(game: LoadedGame, name: str) -> bool:
    stale = holds.stale_sources(game) if game.phase.due_since else []
    return name in (source.name for source in stale)


@contextmanager
def _faults_as_trouble(source: str) -> Iterator[None]:
    """Otherwise a bug of ours would have us ask the board again every second, and the GM would not hear."""
    try:
        yield
    except (ForumTrouble, sqlite3.OperationalError):
        raise
    except Exception as fault:
        log_fault(f"the visit to the {source} failed", fault)
        cause = f"a fault in pbp ({type(fault).__name__}): the log says where it happened"
        raise ForumTrouble(cause, LONGEST_BACK_OFF) from None
