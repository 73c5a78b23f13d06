"""How a command uses one of the GM's powers."""

from collections.abc import Callable
from pathlib import Path

import click

from pbp import boards
from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.referee.play import Play, find_game, playing
from pbp.texts.plain import printable


def power(function: Callable[..., None]) -> click.Command:
    return click.command()(click.argument("game")(config_path(function)))


def use(path: Path, game: str, act: Callable[[Play], str], ask: Callable[[Play], str] | None = None) -> None:
    """With `ask`, the act is first tried and undone, so that the GM confirms only what will work."""
    referee = open_referee(load_config(path))
    if ask:
        with referee.store.trial(), playing(referee, game) as play:
            question = ask(play)
            act(play)
        click.confirm(printable(question), abort=True)
    with playing(referee, game) as play:
        outcome = act(play)
    say(outcome)
    warn_if_stopped(referee)


def look_up(path: Path, game: str, account: str) -> str:
    """Done before the transaction, so that a slow forum can't hold the database."""
    config = load_config(path)
    referee = open_referee(config)
    return boards.account_id(referee, config, find_game(referee, game).thread, account)
