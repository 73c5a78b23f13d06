"""Uses a power in a scenario, through the very command that a GM would type."""

import shlex

import click

from parsers.settings import unknown
from pbp.cli import COMMANDS, load_command
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame

_STRAIGHT_QUOTES = str.maketrans("“”", '""')


def use_power(game: LoadedGame, line: str) -> None:
    powers = " ".join(COMMANDS["Powers"].values()).split()
    try:
        name, *arguments = shlex.split(line.translate(_STRAIGHT_QUOTES))
    except ValueError:
        raise Problem("name a power, and put any words with an apostrophe in double quotes.") from None
    if name.lower() not in powers:
        raise Problem(unknown("power", name, powers))
    command = load_command(name.lower())
    if any(parameter.name == "name" for parameter in command.params):
        arguments.insert(0, game.name)
    try:
        with command.make_context(name, arguments, obj=game.referee, help_option_names=[]) as context:
            command.invoke(context)
    except click.UsageError as fault:
        raise Problem(fault.format_message()) from None
