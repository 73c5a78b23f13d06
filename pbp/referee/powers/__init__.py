"""The GM's powers. Each takes a game loaded by `playing`, is logged, and says what it did."""

from pbp.problem import Problem
from pbp.referee.play import Play
from pbp.store.records import Act
from pbp.texts.plain import plain


def record(play: Play, power: str, detail: str = "") -> None:
    play.store.acts.add(Act(game_id=play.game.id, at=play.now, power=power, detail=detail))
    play.wake()


def done(play: Play, power: str, /, **facts: object) -> str:
    """Logs the use of a power, in the words of its macro."""
    words = plain(play.say(f"did_{power}", **facts))
    record(play, power, words)
    return words


def require_running(play: Play, phase: str | None = None) -> None:
    """Naming the phase keeps a late click from acting on the next one."""
    if play.game.over:
        raise Problem(f"{play.game.name} is over.")
    if phase is not None and phase.strip().casefold() != play.phase.name.casefold():
        raise Problem(f"{play.game.name} is in {play.phase.name}, not {phase}. Nothing was changed.")
