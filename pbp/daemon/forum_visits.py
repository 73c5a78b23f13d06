"""Reads and posts in the threads of one forum."""

import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbp import boards
from pbp.faults import log_fault
from pbp.forums.board import LONGEST_BACK_OFF
from pbp.forums.changes import ThreadRead
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import Flooded, ForumTrouble, HeldForApproval, PasswordRefused
from pbp.referee import Referee, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import delivery, outbox, post_delivery
from pbp.referee.phases import holds
from pbp.referee.sources import threads
from pbp.store.games import Game
from pbp.store.outbox import Outgoing


class ForumVisits:
    def __init__(self, referee: Referee, settings: ForumSettings) -> None:
        self._referee, self._settings = referee, settings
        self._board, self._refused = (
            boards.open_board(referee, settings),
            boards.is_refused(referee, settings),
        )
        self._resting: dict[int, tuple[datetime, timedelta]] = {}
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
        began, changed = referee.clock(), closed
        try:
            with _faults_as_trouble(game.record):
                for bookmark in bookmarks:
                    read = self._read_from(game.record, bookmark)
                    threads.receive(referee, game.record, read, self._board.is_ours)
                    changed |= bool(read.changes)
        except ForumTrouble as trouble:
            self._resting[game.id] = (referee.clock(), timedelta(seconds=trouble.retry_after))
            self._report(name, trouble)
            return False
        sources.note_success(referee, name, read_from=began, **({"reread_from": began} if closed else {}))
        return changed

    def _read_from(self, game: Game, bookmark: str) -> ThreadRead:
        """If a guest can read the thread, a refused password stops only our posts."""
        seen = threads.SeenPosts(self._referee.store, game)
        try:
            return self._board.read(game.thread, bookmark, seen)
        except PasswordRefused as refusal:
            try:
                read = self._board.read(game.thread, bookmark, seen)
            except ForumTrouble as trouble:
                raise PasswordRefused(str(refusal), trouble.retry_after) from None
            self._report(sources.posting_of(game), refusal)
            return read

    def _post(self, game: Game) -> bool:
        referee, posted = self._referee, False
        while letter := post_delivery.next_post(referee, game):
            try:
                with _faults_as_trouble(game):
                    self._send(game, letter)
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

    def _send(self, game: Game, letter: Outgoing) -> None:
        can_post = self._board.can_post(game.thread)
        if can_post != game.can_post:  # The config has gained or lost the bot's account.
            self._referee.store.games.update(game, can_post=can_post)
        if can_post:
            self._post_parts(game, letter)
        else:
            self._mail_to_paste(game, letter)

    def _post_parts(self, game: Game, letter: Outgoing) -> None:
        """Each try is noted first, so that after any doubt the part is looked for before another."""
        store, link = self._referee.store, letter.link
        for part in self._board.parts(game.thread, letter.body)[letter.parts_sent :]:
            link = (letter.tried_after and self._board.find(game.thread, part, letter.tried_after)) or ""
            if not link and letter.held:
                raise HeldForApproval
            if not link:
                store.outbox.update(letter, tried_after=store.sources.named(sources.thread_of(game)).cursor)
                link = self._board.post(game.thread, part)
            store.outbox.update(
                letter, parts_sent=letter.parts_sent + 1, tried_after="", held=False, link=link
            )
        delivery.note_sent(self._referee, letter, link)

    def _mail_to_paste(self, game: Game, letter: Outgoing) -> None:
        referee, parts = self._referee, self._board.parts(game.thread, letter.body)
        with referee.store.transaction():
            outbox.mail_gm(referee, referee.say("gm_paste", game=game.name, thread=game.thread, parts=parts))
            delivery.note_sent(referee, letter)

    def _report(self, source: str, trouble: ForumTrouble) -> None:
        refused = isinstance(trouble, PasswordRefused)
        if refused:
            boards.note_password(self._referee, self._settings, refused=True)
            self._refused = True
        sources.note_failure(self._referee, source, str(trouble), urgent=refused)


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
