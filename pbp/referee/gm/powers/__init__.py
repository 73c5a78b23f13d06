"""The GM's powers. Each takes a game from `locked_game`, is logged, and says what it did."""

from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame


def require_running(game: LoadedGame, phase: str | None = None) -> None:
    """Naming the phase keeps a late click from acting on the next one."""
    if game.over:
        raise Problem(f"{game.name} is over.")
    if phase is not None and phase.strip().casefold() != game.phase.name.casefold():
        raise Problem(f"{game.name} is in {game.phase.name}, not {phase}. Nothing was changed.")
