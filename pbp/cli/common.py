"""What the commands that need a config share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from pbp.clock import system_clock
from pbp.config import Config, load_config
from pbp.daemon.clock_watch import is_running
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame, locked_game
from pbp.texts.plain import printable

F = TypeVar("F", bound=Callable[..., Any])


def config_path(command: F) -> F:
    return click.option(
        "--config",
        "-c",
        "path",
        type=click.Path(path_type=Path),
        default="config.ini",
        envvar="PBP_CONFIG",
        help="The config file.  [default: config.ini, or $PBP_CONFIG]",
    )(command)


def open_referee(config: Config) -> Referee:
    """Its store is closed when the command ends."""
    referee = config.open_referee(system_clock).acting_as(os.environ.get("PBP_GM") or "the terminal")
    click.get_current_context().call_on_close(referee.store.close)
    return referee


@contextmanager
def game_in(path: Path, name: str) -> Iterator[LoadedGame]:
    with locked_game(open_referee(load_config(path)), name) as game:
        yield game


def say(text: str) -> None:
    click.echo(printable(text))


def warn_if_stopped(referee: Referee) -> None:
    if not is_running(referee):
        click.echo("The daemon is not running. Nothing is sent or resolved until: pbp run", err=True)
