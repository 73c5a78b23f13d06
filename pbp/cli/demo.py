"""`pbp demo`."""

import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import click

from pbp.catalog import find_engine, game_ids
from pbp.rehearsal.demo.players import Demo, Served
from pbp.rehearsal.demo.story import check_folder
from pbp.rehearsal.world import World

SETTINGS = {"imap": {"spam_folder": "none"}}
"""Its mail server has none, and each poll would look for one."""


@click.command()
@click.option("--game", default="trekongedommer", metavar="ID", help=f"One of: {', '.join(game_ids())}.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same game.")
@click.option(
    "--out", type=click.Path(path_type=Path), default="pbp-demo", help="Where to leave what was sent."
)
@click.option("--serve", is_flag=True, help="Wait at the first review, for you to be the GM at the desk.")
@click.option("--no-mail", is_flag=True, help="Play on the forum alone, by its private messages.")
def demo(game: str, seed: int, out: Path, serve: bool, no_mail: bool) -> None:
    """Play a whole game against servers of its own, with no account."""
    check_folder(out)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        World(Path(scratch), {} if no_mail else SETTINGS, mail=not no_mail) as world,
    ):
        if serve:
            _serve(world, game, seed, out)
        else:
            table = Demo(world, game, seed)
            table.play()
            table.story.save(out, table.cast.players)


def _serve(world: World, game: str, seed: int, out: Path) -> None:
    """Stays up until it is stopped, even once the game is over."""
    from pbp.desk import serving  # Flask is slow to load, and only this needs it.

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    table = Served(world, game, seed, out)
    with serving(world.config, world.referee) as link, suppress(KeyboardInterrupt):
        page = "&turn=1" if find_engine(game).verbatim else ""
        sent = table.story.private_folder(out)
        table.on_first_review = lambda: click.echo(
            f"\nGM desk: {link}{page}\nOpen it to play the GM. Messages appear in {sent}. Ctrl-C stops."
        )
        table.play()
        table.hand_over()
        while True:
            table.idle()
    table.story.save(out, table.cast.players)
