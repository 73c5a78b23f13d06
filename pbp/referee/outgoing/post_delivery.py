"""Which posts go out next, and what the GM is told of those that can't."""

from contextlib import suppress

from msgspec import DecodeError

from pbp.referee import Referee
from pbp.referee.outgoing import outbox
from pbp.referee.outgoing.delivery import LAST_RETRY, load, note_failed, note_sent
from pbp.store.games import Game
from pbp.store.outbox import Outgoing, Purpose


def next_post(referee: Referee, game: Game) -> Outgoing | None:
    """A count waits for what has just arrived to be read, since that may be the hammer."""
    letter = next((letter for letter in _posts_due(referee) if letter.game_id == game.id), None)
    may_be_stale = letter and letter.purpose is Purpose.BULLETIN and referee.store.messages.any_pending()
    return None if may_be_stale else letter


def games_with_posts(referee: Referee) -> list[Game]:
    """One whose row can't be read is held by the referee, and keeps its posts."""
    games = []
    for game_id in {letter.game_id for letter in _posts_due(referee)}:
        with suppress(ValueError, KeyError, TypeError, DecodeError):
            games.append(referee.store.games.get(game_id))
    return games


def note_held(referee: Referee, game: Game, letter: Outgoing, error: str) -> None:
    """From now on it is only looked for."""
    with referee.store.transaction():
        if not letter.held:
            outbox.write_to_gm(referee, referee.say("gm_post_held", game=game.name, error=error))
        referee.store.outbox.update(letter, held=True)
        note_failed(referee, letter, error)


def mail_to_paste(referee: Referee, game: Game, letter: Outgoing, parts: list[str]) -> None:
    with referee.store.transaction():
        outbox.write_to_gm(referee, referee.say("gm_paste", game=game.name, thread=game.thread, parts=parts))
        note_sent(referee, letter)


def mail_refused(referee: Referee, game: Game, letter: Outgoing, parts: list[str], error: str) -> None:
    words = referee.say("gm_post_refused", game=game.name, thread=game.thread, parts=parts, error=error)
    with referee.store.transaction():
        outbox.write_to_gm(referee, words)
        note_sent(referee, letter, letter.link)


def _posts_due(referee: Referee) -> list[Outgoing]:
    now = referee.clock()
    return load(referee, referee.store.outbox.posts_due(now, now + 2 * LAST_RETRY))
