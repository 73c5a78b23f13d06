"""Commands that show how things stand, and change nothing."""

import sys
from datetime import UTC
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from engines.events import GM
from pbp.cli.common import config_path, game_in, open_referee, say
from pbp.config import load_config
from pbp.daemon.clock_watch import is_running, last_seen
from pbp.files import as_text
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.addresses import medium_of
from pbp.referee.game.loaded import LoadedGame, find_game
from pbp.referee.gm.overview import GameStatus, shared_sources, status_of
from pbp.referee.gm.powers import phases
from pbp.referee.outgoing.pm_delivery import recipient_of
from pbp.referee.sources.private_messages import pm_of
from pbp.store.messages import Medium
from pbp.store.seats import Seat, Standing
from pbp.store.sources import Source
from pbp.texts.macros import counted
from pbp.texts.moments import when
from pbp.texts.plain import plain, printable

FAILURES_SHOWN = 10


@click.command()
@config_path
def status(path: Path) -> None:
    """Show each game, what holds it, and the health of each source."""
    referee = open_referee(load_config(path))
    names = referee.store.games.names()
    for name in names:
        try:
            say("\n  ".join(_lines(status_of(referee, find_game(referee, name)))) + "\n")
        except Exception as fault:  # one game's fault must not hide the others
            say(
                f"{name}: CANNOT BE LOADED: {fault if isinstance(fault, Problem) else type(fault).__name__}\n"
            )
    if not names:
        say("There are no games yet. Create one with: pbp new\n")
    say(_daemon_line(referee))
    for source in shared_sources(referee):
        say(_health(source))
    failed = referee.store.outbox.failed()
    for letter in failed[:FAILURES_SHOWN]:
        say(f"unsent message {letter.id}, to {recipient_of(referee.store, letter)}: {letter.error}")
    if failed:
        say(f"{counted(len(failed), 'message')} failed. Each is tried again later, or now with: pbp retry")


@click.command()
@click.argument("name", metavar="GAME")
@config_path
def seats(name: str, path: Path) -> None:
    """Show who plays, who is away, and who has missed phases."""
    with game_in(path, name) as game:
        table = Table("Seat", "Standing", "Address", "Forum", "Missed", "Notes", box=None)
        seated = [seat for seat in game.store.seats.by_name(game.id) if seat.standing is not Standing.WAITING]
        for seat in seated + game.waiting_list():
            until = seat.away_until
            away = [f"away until {game.when(until)}"] if until and until > game.now else []
            taken = [f"played by {seat.taken_over_by}"] * bool(seat.taken_over_by)
            notes = ", ".join(
                taken + away + ["mail bounces" if seat.address else "PMs are refused"] * seat.bouncing
            )
            cells = (
                seat.name,
                seat.standing,
                _reached(game, seat),
                seat.forum_account,
                ", ".join(seat.missed),
                notes,
            )
            table.add_row(*(Text(printable(cell), overflow="fold") for cell in cells))
    console = Console(width=None if sys.stdout.isatty() else 1000)  # piped, a row stays on one line
    with console.capture() as drawn:
        console.print(table)
    click.echo(drawn.get(), nl=False)


@click.command()
@click.argument("name", metavar="GAME")
@config_path
def show(name: str, path: Path) -> None:
    """Show a game's secrets: roles, forces and standing orders."""
    with game_in(path, name) as game:
        overview = game.show("overview", GM)
    say(plain(overview))


@click.command()
@click.argument("name", metavar="GAME")
@config_path
def preview(name: str, path: Path) -> None:
    """Show every message that resolving the phase now would send.

    It holds secrets. The dice are the ones that the real resolution will roll.
    """
    with game_in(path, name) as game:
        trial = phases.preview(game)
    for reader, letter in trial.messages:
        say(f"=== to {reader}\n{plain(letter.body) if letter.medium is Medium.POST else letter.body}\n")
    if trial.open_rulings:
        say(f"This takes the suggested answer to {counted(trial.open_rulings, 'ruling')}.")
    say("Nothing was sent or changed.")


@click.command()
@click.argument("name", metavar="GAME")
@config_path
def log(name: str, path: Path) -> None:
    """Show each use of the GM's powers, with its time."""
    with game_in(path, name) as game:
        acts = game.store.acts.of_game(game.id)
    lines = [
        f"{game.when(act.at)}  {act.power}: {act.detail}" + f" (by {act.gm})" * bool(act.gm) for act in acts
    ]
    say("\n".join(lines) or f"You have used no power in {game.name} yet.")


@click.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@config_path
def message(number: int, path: Path) -> None:
    """Print a stored message or post, as it arrived.

    NUMBER is given in the review of a message that could not be read.
    """
    stored = open_referee(load_config(path)).store.messages.find(number)
    if stored is None:
        raise Problem(f"there is no message {number}.")
    if stored.medium is Medium.PM:
        pm = pm_of(stored)
        say(f"From: {pm.author}\nSubject: {pm.subject}\n\n{pm.full_text or pm.html}")
        return
    say(as_text(stored.raw))
    if stored.oversize:
        say("Only its headers are kept here. The whole mail is still in the mailbox.")


def _reached(game: LoadedGame, seat: Seat) -> str:
    by_pm = medium_of(game.address_of(seat)) is Medium.PM
    return ", or ".join(filter(None, ["by PM" * by_pm, seat.address]))


def _lines(game: GameStatus) -> list[str]:
    clock = "" if game.over else ", paused" if game.paused else f", deadline {game.deadline_shown}"
    lines = [f"{game.name} ({game.title}): {game.phase}{clock}"]
    if game.hold:
        lines.append(f"HELD: {game.hold}")
    counts = (
        (game.reviews, "open review", ". Settle with: pbp review"),
        (game.confirmations, "order", " that the sender has yet to confirm"),
        (game.unsent, "message", " still to be sent"),
    )
    lines += [counted(number, what) + more for number, what, more in counts if number]
    if game.over:
        return lines
    if game.bouncing:
        lines.append(f"mail bounces for {', '.join(game.bouncing)}. Mend it with: pbp address")
    if game.refusing:
        lines.append(
            f"private messages don't reach {', '.join(game.refusing)}. Ask them to make room or allow them"
        )
    if not (game.reviews or game.hold or game.bouncing or game.refusing or game.paused):
        lines.insert(1, "nothing waits for you")
    return lines + [_health(source) for source in game.sources]


def _health(source: Source) -> str:
    if source.failing_since:
        return f"{source.name}: FAILING since {when(source.failing_since, UTC)}: {source.error}"
    if source.read_from:
        return f"{source.name}: ok, last read {when(source.read_from, UTC)}"
    return f"{source.name}: {'ok' if source.id and not source.cursor else 'not tried yet'}"


def _daemon_line(referee: Referee) -> str:
    seen = last_seen(referee)
    if seen is None:
        return "daemon: has never run. Start it with: pbp run"
    if is_running(referee):
        return f"daemon: last seen {when(seen, UTC)}"
    return f"daemon: NOT RUNNING, last seen {when(seen, UTC)}. Start it with: pbp run"
