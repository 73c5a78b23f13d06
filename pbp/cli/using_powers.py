"""How a command uses one of the GM's powers."""

from collections.abc import Callable
from pathlib import Path

import click

from pbp import boards
from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.referee.game.loaded import LoadedGame, find_game, locked_game
from pbp.texts.plain import printable


def power(function: Callable[..., None]) -> click.Command:
    return click.command()(click.argument("name", metavar="GAME")(config_path(function)))


def use(
    path: Path, name: str, act: Callable[[LoadedGame], str], ask: Callable[[LoadedGame], str] | None = None
) -> None:
    """With `ask`, the act is first tried and undone, so that the GM confirms only what will work."""
    referee = open_referee(load_config(path))
    if ask:
        with referee.store.trial(), locked_game(referee, name) as game:
            question = ask(game)
            act(game)
        click.confirm(printable(question), abort=True)
    with locked_game(referee, name) as game:
        outcome = act(game)
    say(outcome)
    warn_if_stopped(referee)


def look_up(path: Path, name: str, account: str) -> str:
    """Done before the transaction, so that a slow forum can't hold the database."""
    config = load_config(path)
    referee = open_referee(config)
    return boards.account_id(referee, config, find_game(referee, name).thread, account)
