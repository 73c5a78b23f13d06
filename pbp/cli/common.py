"""What the commands that need a config share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from pbp.config import load_config
from pbp.referee.play import Play, playing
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


@contextmanager
def game_in(path: Path, name: str) -> Iterator[Play]:
    with playing(load_config(path).open_referee(), name) as play:
        yield play


def say(text: str) -> None:
    click.echo(printable(text))
