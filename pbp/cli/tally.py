"""`pbp tally`: a vote count for any Mafia thread."""

import json
from pathlib import Path

import click

from pbp.tally.days import tally_days


@click.command()
@click.option(
    "--days", type=click.Path(path_type=Path), required=True, help="Count many days, given as JSON lines."
)
def tally(days: Path) -> None:
    """Count the votes in a Mafia thread."""
    for result in tally_days(days):
        click.echo(json.dumps(result))
