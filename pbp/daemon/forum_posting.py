"""Gets one report into a thread: as it is, or without its links, or else by way of the GM."""

from contextlib import suppress

from pbp.forums.board import Board
from pbp.forums.trouble import Flooded, HeldForApproval, PostRefused
from pbp.referee import Referee, sources
from pbp.referee.outgoing import delivery, post_delivery
from pbp.store.games import Game
from pbp.store.outbox import Outgoing


class _TakenBack(Exception):
    """The referee withdrew the post after it was picked for sending."""


def send(referee: Referee, board: Board, game: Game, letter: Outgoing) -> None:
    can_post = board.can_post(game.thread)
    if can_post != game.can_post:  # The config has gained or lost the bot's account.
        referee.store.games.update(game, can_post=can_post)
    parts = board.parts(game.thread, letter.body)
    if not can_post:
        post_delivery.mail_to_paste(referee, game, letter, parts)
        return
    try:
        while letter.parts_sent < len(parts):
            link = _post_next_part(referee, board, game, letter, parts[letter.parts_sent])
            referee.store.outbox.update(
                letter, parts_sent=letter.parts_sent + 1, tried_after="", held=False, error="", link=link
            )
    except _TakenBack:
        return
    except PostRefused as refusal:
        if not PostRefused.wrote(letter.error):
            raise  # It may be flood control, in words that we don't know.
        post_delivery.mail_refused(referee, game, letter, parts[letter.parts_sent :], str(refusal))
    else:
        delivery.note_sent(referee, letter, letter.link)


def _post_next_part(referee: Referee, board: Board, game: Game, letter: Outgoing, part: str) -> str:
    plainer = board.parts(game.thread, letter.body, links=False)[letter.parts_sent]
    if plainer != part:
        with suppress(PostRefused):
            return _post_once(referee, board, game, letter, part)
    return _post_once(referee, board, game, letter, plainer)


def _post_once(referee: Referee, board: Board, game: Game, letter: Outgoing, part: str) -> str:
    """Each try is noted first, so that after any doubt the part is looked for before another."""
    if letter.tried_after and (link := board.find(game.thread, part, letter.tried_after)):
        return link
    if letter.held:
        raise HeldForApproval
    store = referee.store
    with store.transaction():
        if store.outbox.get(letter.id).withdrawn and not letter.parts_sent:
            raise _TakenBack
        store.outbox.update(letter, tried_after=store.sources.named(sources.thread_of(game)).cursor)
    try:
        return board.post(game.thread, part)
    except Flooded:
        store.outbox.update(letter, tried_after="")  # it is not there, so it may still be taken back
        raise
