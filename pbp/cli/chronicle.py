"""`pbp export` and `pbp verify`."""

import re
from pathlib import Path

import click

from pbp.chronicle import verify as checking
from pbp.chronicle.export import export_game
from pbp.chronicle.record import Export, from_json
from pbp.cli.common import config_path, say
from pbp.config import load_config
from pbp.files import read_text
from pbp.problem import Problem
from pbp.texts.macros import counted
from pbp.texts.plain import printable

LARGEST_MB = 50


@click.command()
@click.argument("game")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=".", help="Where to write.")
@config_path
def export(game: str, out: Path, path: Path) -> None:
    """Write a finished game as a web page, and as JSON to verify."""
    written = export_game(load_config(path).open_referee(), game, out)
    say(f"The chronicle is in {written.page}, and the record to verify in {written.json}.")
    say(f"Post its seal with it, so that a changed copy can be told from yours: {written.seal}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--hash", "published", metavar="HASH", help="The seed's SHA-256, from the game's first notice.")
def verify(file: Path, published: str | None) -> None:
    """Replay an exported game, and check its dice, orders and rulings."""
    if published is not None:
        published = _read_hash(published)
    if file.stat().st_size > LARGEST_MB * 1_000_000:
        raise Problem(f"{file} is larger than {LARGEST_MB} MB, which is the most that is read.")
    try:
        record = from_json(read_text(file))
        unchecked = checking.verify(record, published)
    except Problem as problem:
        raise Problem(" ".join(printable(f"{file}: {problem}").split())) from None
    if unchecked.phases:
        say(f"{record.game.name} has its seals whole, and its rolls are the seed's: {_contents(record)}.")
        say(
            f"Not checked: that the orders gave what is recorded for: {', '.join(unchecked.phases)}. "
            "The rules were older then, and the installed ones give something else. The rest replays."
        )
    else:
        say(f"{record.game.name} replays to its recorded end: {_contents(record)}.")
    if unchecked.digests:
        version = record.game.rules_version
        say(f"Not checked: the digests of its states, which need version {version} of the rules.")
    if published:
        say("The seed is the one whose hash was published.")
    else:
        say(f"Not checked: that the game's first notice gave this hash: {record.game.seed_hash}")
    say(f"The seal of this record is {record.seal}")


def _read_hash(typed: str) -> str:
    """As it is copied from a mail, which may have wrapped it."""
    bare = "".join(typed.split()).strip(".").lower()
    if not re.fullmatch("[0-9a-f]{64}", bare):
        raise Problem("--hash takes the 64 letters and digits that follow SHA-256 in the first notice.")
    return bare


def _contents(record: Export) -> str:
    phases = record.phases
    rollbacks = sum(phase.closed != "abandoned" and phase.rolled_back_at is not None for phase in phases)
    counts = (
        counted(phases[-1].number, "phase"),
        counted(sum(len(phase.inputs) for phase in phases), "order or ruling", "orders and rulings"),
        counted(sum(len(phase.rolls) for phase in phases), "roll"),
        counted(rollbacks, "rollback"),
    )
    return ", ".join(counts)
