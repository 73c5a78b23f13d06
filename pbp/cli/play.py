"""`pbp play`."""

import sys
from pathlib import Path

import click

from pbp.problem import Problem
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.texts import Texts
from pbp.texts.plain import printable


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--as", "player", metavar="NAME", help="Print only what this player could have seen.")
@click.option(
    "--templates",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="Your own folder of templates.",
)
def play(files: tuple[Path, ...], player: str | None, templates: Path | None) -> None:
    """Run scenarios: games written as plain text."""
    texts, failed = Texts(templates), False
    for scenario in [scenario for path in files for scenario in read_scenarios(path)]:
        try:
            run = Run(scenario, texts, draws=bool(player))
            faults, seen = run.failures, run.seen_by(player) if player else ""
        except Problem as problem:
            faults, seen = [str(problem)], ""
        failed |= bool(faults)
        if player:
            click.echo(seen)
        if faults or not player:
            report = "\n  ".join([f"{'FAIL' if faults else 'ok  '} {scenario.title}", *faults])
            click.echo(printable(report), err=bool(player))
    sys.exit(failed)
