"""The log of the GM's powers."""

from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.store.acts import Act
from pbp.texts.plain import plain


def note(referee: Referee, game_id: int, power: str, detail: str) -> None:
    referee.store.acts.add(
        Act(game_id=game_id, at=referee.clock(), power=power, detail=detail, gm=referee.gm)
    )


def record(game: LoadedGame, power: str, detail: str = "") -> None:
    note(game.referee, game.id, power, detail)
    game.wake()


def done(game: LoadedGame, power: str, reason: str = "", /, *, macro: str = "", **facts: object) -> str:
    """Logs the use of a power, in the words of its macro."""
    words = plain(game.say(macro or f"did_{power}", **facts))
    if reason.strip():
        words += " " + plain(game.say("reason_given", text=reason.strip()))
    record(game, power, words)
    return words
