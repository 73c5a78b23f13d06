"""`pbp demo`."""

import tempfile
from pathlib import Path

import click

from pbp.catalog import game_ids
from pbp.rehearsal.demo.players import Demo
from pbp.rehearsal.demo.story import check_folder
from pbp.rehearsal.world import World


@click.command()
@click.option("--game", default="trekongedommer", metavar="ID", help=f"One of: {', '.join(game_ids())}.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same game.")
@click.option("--out", type=click.Path(path_type=Path), default="pbp-demo", help="Where to leave the mail.")
def demo(game: str, seed: int, out: Path) -> None:
    """Play a whole game against servers of its own, with no account."""
    check_folder(out)
    with tempfile.TemporaryDirectory() as scratch, World(Path(scratch)) as world:
        table = Demo(world, game, seed)
        table.play()
        table.story.save(out, table.cast.players)
