"""How a command uses one of the GM's powers."""

from collections.abc import Callable
from pathlib import Path

import click

from pbp import boards
from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.forums.changes import ThreadRead
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame, find_game, locked_game
from pbp.referee.gm.powers.consequences import foresee
from pbp.texts.plain import printable


def power(function: Callable[..., None]) -> click.Command:
    return click.command()(click.argument("name", metavar="GAME")(config_path(function)))


def use(
    path: Path, name: str, act: Callable[[LoadedGame], str], ask: Callable[[LoadedGame], str] | None = None
) -> None:
    """With `ask`, the act is first tried and undone, so that the GM confirms only what will work."""
    referee = referee_at(path)
    if ask and not _rehearsed():
        follows = foresee(referee, name, act)
        with locked_game(referee, name) as game:
            question = ask(game)
        click.confirm(printable("\n".join([*follows, question])), abort=True)
    with locked_game(referee, name) as game:
        outcome = act(game)
    report(referee, outcome)


def referee_at(path: Path) -> Referee:
    return _rehearsed() or open_referee(load_config(path))


def report(referee: Referee, outcome: str) -> None:
    if not _rehearsed():
        say(outcome)
        warn_if_stopped(referee)


def look_up(path: Path, name: str, account: str) -> str:
    """Done before the transaction, so that a slow forum can't hold the database."""
    if _rehearsed():
        return account
    config = load_config(path)
    referee = open_referee(config)
    return boards.account_id(referee, config, find_game(referee, name).thread, account)


def look_at(path: Path, name: str, url: str) -> tuple[str, ThreadRead]:
    """A team's thread, for the same reason."""
    if _rehearsed():
        return url, ThreadRead([], "")
    config = load_config(path)
    referee = open_referee(config)
    return boards.private_thread(referee, config, find_game(referee, name), url)


def _rehearsed() -> Referee | None:
    """A scenario runs these same commands, on a referee of its own."""
    return click.get_current_context().find_object(Referee)
