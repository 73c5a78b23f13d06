"""Reads and posts in the threads of one forum."""

import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbp import boards
from pbp.daemon import forum_posting
from pbp.faults import log_fault
from pbp.forums.board import LONGEST_BACK_OFF
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import Flooded, ForumTrouble, HeldForApproval, PasswordRefused
from pbp.referee import Referee, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import delivery, post_delivery
from pbp.referee.phases import holds
from pbp.referee.sources import threads
from pbp.store.games import Game

LONGEST_WAIT = timedelta(seconds=LONGEST_BACK_OFF)


class ForumVisits:
    def __init__(self, referee: Referee, settings: ForumSettings) -> None:
        self._referee, self._settings = referee, settings
        self._board, self._refused = (
            boards.open_board(referee, settings),
            boards.is_refused(referee, settings),
        )
        self._resting: dict[int, tuple[datetime, timedelta]] = {}
        self._as_guest: set[int] = set()
        self._asked: OrderedDict[int, None] = OrderedDict()

    def ask_for(self, game: Game) -> None:
        """Any thread may ask for a visit. Only one at a time makes them."""
        self._asked[game.id] = None

    def next_asked(self) -> int | None:
        return self._asked.popitem(last=False)[0] if self._asked else None

    def visit(self, game_id: int) -> bool:
        """Reads the game's thread, then posts what waits for it. Returns whether anything changed."""
        self._heed_password_check()
        game, read = LoadedGame.load(self._referee, game_id), False
        if self._settings.by_hand:
            self._ask_for_pastes(game)
        elif not game.over and not self.is_resting(game_id):
            read = self._read(game)
        return self._post(game.record) or read

    def is_resting(self, game_id: int) -> bool:
        since, wait = self._resting.get(game_id, (self._referee.clock(), timedelta()))
        return self._settings.by_hand or timedelta() <= self._referee.clock() - since < wait

    def _heed_password_check(self) -> None:
        """A command may have found the password refused, or good again, while we run."""
        if (refused := boards.is_refused(self._referee, self._settings)) != self._refused:
            self._board, self._refused = boards.open_board(self._referee, self._settings), refused
            self._resting.clear()

    def _ask_for_pastes(self, game: LoadedGame) -> None:
        """A closed phase is held, as for any thread that can't be read, and this is the reason given."""
        name, why = sources.thread_of(game.record), game.say("thread_by_hand") if _awaits_thread(game) else ""
        if why != game.store.sources.named(name).error:
            sources.note(game.store, name, error=why)

    def _read(self, game: LoadedGame) -> bool:
        """Once the phase has closed, all of its pages are read again, for edits and deletions."""
        referee, name = self._referee, sources.thread_of(game.record)
        closed = _awaits_thread(game)
        bookmarks = [referee.store.sources.named(name).cursor, *([game.phase.bookmark] if closed else [])]
        began, changed, age = referee.clock(), closed, timedelta()
        seen = threads.SeenPosts(referee.store, game.record)
        try:
            with _faults_as_trouble(game.record):
                for bookmark in bookmarks:
                    read = self._board.read(game.record.thread, bookmark, seen)
                    threads.receive(referee, game.record, read, self._board.is_ours)
                    changed, age = changed or bool(read.changes), max(age, read.age)
        except ForumTrouble as trouble:
            self._resting[game.id] = (referee.clock(), timedelta(seconds=trouble.retry_after))
            self._report(name, trouble)
            return False
        # What a cache gave us is as old as its copy, and asking again at once would get the same.
        self._resting[game.id], as_of = (referee.clock(), min(age, LONGEST_WAIT)), began - age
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
                with _faults_as_trouble(game):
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

    def _report(self, source: str, trouble: ForumTrouble) -> None:
        if isinstance(self._board.login_trouble, PasswordRefused) and not self._refused:
            boards.note_password(self._referee, self._settings, refused=True)
            self._refused = True
        is_lasting = trouble.retry_after > LONGEST_BACK_OFF
        sources.note_failure(self._referee, source, str(trouble), urgent=is_lasting)


def _awaits_thread(game: LoadedGame) -> bool:
    stale = holds.stale_sources(game) if game.phase.due_since else []
    return sources.thread_of(game.record) in (source.name for source in stale)


@contextmanager
def _faults_as_trouble(game: Game) -> Iterator[None]:
    """Otherwise a bug of ours would have us ask the board again every second, and the GM would not hear."""
    try:
        yield
    except (ForumTrouble, sqlite3.OperationalError):
        raise
    except Exception as fault:
        log_fault(f"the visit to the thread of {game.name} failed", fault)
        cause = f"a fault in pbp ({type(fault).__name__}): the log says where it happened"
        raise ForumTrouble(cause, LONGEST_BACK_OFF) from None
