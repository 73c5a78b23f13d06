"""Reads and posts in the threads of one forum."""

from collections import OrderedDict
from datetime import datetime, timedelta

from pbp import boards
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import Flooded, ForumTrouble, HeldForApproval, PasswordRefused
from pbp.referee import Referee, delivery, holds, outbox, sources, threads
from pbp.referee.play import Play
from pbp.store.records import Game, Outgoing


class ForumRoom:
    def __init__(self, referee: Referee, settings: ForumSettings) -> None:
        self._referee, self._settings = referee, settings
        self._board = boards.open_board(referee, settings)
        self._resting: dict[int, tuple[datetime, timedelta]] = {}
        self._asked: OrderedDict[int, None] = OrderedDict()

    def ask_for(self, game: Game) -> None:
        """Any thread may ask for a visit. Only one at a time makes them."""
        self._asked[game.id] = None

    def next_asked(self) -> int | None:
        return self._asked.popitem(last=False)[0] if self._asked else None

    def visit(self, game_id: int) -> bool:
        """Reads the game's thread, then posts what waits for it. Returns whether anything changed."""
        play = Play.load(self._referee, game_id)
        read = not play.game.over and not self.is_resting(game_id) and self._read(play)
        return self._post(play.game) or read

    def is_resting(self, game_id: int) -> bool:
        since, wait = self._resting.get(game_id, (self._referee.clock(), timedelta()))
        return timedelta() <= self._referee.clock() - since < wait

    def _read(self, play: Play) -> bool:
        """Once the phase has closed, all of its pages are read again, for edits and deletions."""
        referee, game, name = self._referee, play.game, sources.thread_of(play.game)
        closed = play.phase.due_since and name in (source.name for source in holds.stale_sources(play))
        bookmarks = [sources.source(referee.store, name).cursor, *([play.phase.bookmark] if closed else [])]
        began, changed = referee.clock(), bool(closed)
        try:
            for bookmark in bookmarks:
                read = self._board.read(game.thread, bookmark, threads.SeenPosts(referee.store, game))
                threads.receive(referee, game, read, self._board.is_ours)
                changed |= bool(read.changes)
        except ForumTrouble as trouble:
            self._resting[game.id] = (referee.clock(), timedelta(seconds=trouble.retry_after))
            self._report(name, trouble)
            return False
        sources.note_success(referee, name, read_from=began, **({"reread_from": began} if closed else {}))
        return changed

    def _post(self, game: Game) -> bool:
        referee, posted = self._referee, False
        while letter := delivery.next_post(referee, game):
            try:
                if self._board.can_post(game.thread):
                    self._post_parts(game, letter)
                else:
                    self._mail_to_paste(game, letter)
            except HeldForApproval as trouble:
                delivery.note_held(referee, game, letter, str(trouble))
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

    def _post_parts(self, game: Game, letter: Outgoing) -> None:
        """Each try is noted first, so that after any doubt the part is looked for before another."""
        store, link = self._referee.store, letter.link
        for part in self._board.parts(game.thread, letter.body)[letter.parts_sent :]:
            link = (letter.tried_after and self._board.find(game.thread, part, letter.tried_after)) or ""
            if not link and letter.held:
                raise HeldForApproval
            if not link:
                store.outbox.update(letter, tried_after=sources.source(store, sources.thread_of(game)).cursor)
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
        sources.note_failure(self._referee, source, str(trouble), urgent=refused)
