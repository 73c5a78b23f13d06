"""The `pbp` command."""

import importlib
import sys

import click

from parsers.limits import Unreadable
from pbp.problem import Problem

# Each command is imported only when it is run, so that the daemon doesn't carry the demo's servers.
COMMANDS = {
    "play": "play",
    "read": "reading",
    "tally": "tally",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"pbp.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=Commands)
def pbp() -> None:
    """A game master's assistant for play-by-post games."""


def main() -> None:
    try:
        pbp()
    except (Problem, Unreadable, OSError) as problem:
        sys.exit(f"pbp: {problem}")
