"""`pbp letters` and `pbp write`."""

from pathlib import Path

import click

from pbp.cli.common import config_path, game_in, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.referee.gm.letter_mail import describe
from pbp.referee.intake import letters as players_letters
from pbp.texts.plain import plain


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@click.argument("answer", nargs=-1)
@config_path
def letters(number: int | None, answer: tuple[str, ...], path: Path) -> None:
    """Show what players have written to you, and answer it.

    \b
    pbp letters                    all that are open
    pbp letters 7                  letter 7 alone
    pbp letters 7 "Yes, you may"   answer it, the way that it came: in private, or in the thread
    pbp letters 7 close            it needs no answer
    """
    referee = open_referee(load_config(path))
    if number and " ".join(answer).strip():
        say(players_letters.decide(referee, number, " ".join(answer)))
        warn_if_stopped(referee)
        return
    waiting = [players_letters.find_open(referee, number)] if number else referee.store.letters.open()
    for letter in waiting:
        say(plain(describe(referee, letter)) + "\n")
    say(f"Answer one with: pbp letters {waiting[0].id} ANSWER" if waiting else "No letter waits for you.")


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("text", nargs=-1, required=True)
@config_path
def write(game: str, player: str, text: tuple[str, ...], path: Path) -> None:
    """Write to one player. Nobody else reads it."""
    with game_in(path, game) as loaded:
        say(players_letters.write(loaded, player, " ".join(text)))
    warn_if_stopped(loaded.referee)
