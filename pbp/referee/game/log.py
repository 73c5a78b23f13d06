"""The log of the GM's powers."""

from pbp.referee.game.loaded import LoadedGame
from pbp.store.acts import Act
from pbp.texts.plain import plain


def record(game: LoadedGame, power: str, detail: str = "") -> None:
    game.store.acts.add(Act(game_id=game.id, at=game.now, power=power, detail=detail))
    game.wake()


def done(game: LoadedGame, power: str, /, **facts: object) -> str:
    """Logs the use of a power, in the words of its macro."""
    words = plain(game.say(f"did_{power}", **facts))
    record(game, power, words)
    return words
