"""The `pbp` command."""

import ast
import importlib
import io
import logging
import sys
from functools import cache
from pathlib import Path

import click

# By heading, the commands in each module. One is imported only when it is run, which keeps the daemon small.
COMMANDS = {
    "Try it": {"demo": "demo", "tally": "tally", "reading": "read", "play": "play"},
    "Set up": {"setup": "init check new", "authorize": "authorize", "running": "run backup restore"},
    "Look after a game": {
        "desk": "desk",
        "review": "review explain",
        "letters": "letters write",
        "turn": "turn",
        "looking": "status seats show preview log message",
    },
    "Powers": {
        "powers": "extend pause resume resolve rollback end order cancel paste rule announce prod remove "
        "replace address account renew-key team-thread retry"
    },
    "After the game": {"chronicle": "export verify"},
}
MODULES = {name: module for group in COMMANDS.values() for module in group for name in group[module].split()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in MODULES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in COMMANDS.items():
            names = " ".join(group.values()).split()
            with formatter.section(heading):
                formatter.write_dl([(name, _summary(name)) for name in names])


def _summary(name: str) -> str:
    """Read from the source, since importing every command takes over a second."""
    return click.Command(name, help=_docstrings(MODULES[name])[name.replace("-", "_")]).get_short_help_str(70)


@cache
def _docstrings(module: str) -> dict[str, str | None]:
    tree = ast.parse(Path(__file__).with_name(f"{module}.py").read_text(encoding="utf-8"))
    return {node.name: ast.get_docstring(node) for node in tree.body if isinstance(node, ast.FunctionDef)}


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(
        importlib.import_module(f"pbp.cli.{MODULES[name]}"), name.replace("-", "_")
    )
    return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pbp-assistant")
def pbp() -> None:
    """A game master's assistant for play-by-post games."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows writes to a pipe or a file in its old code page
        sys.stdout.reconfigure(encoding="utf-8")
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # a stray byte in a page is nothing to report
    try:
        pbp(prog_name="pbp")
    except Exception as fault:
        from pbp.cli.failures import explained  # late, for the same reason as the commands

        sys.exit(explained(fault))
