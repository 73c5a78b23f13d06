"""Commands that show how things stand, and change nothing."""

from datetime import UTC
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from engines.events import GM
from pbp.cli.common import config_path, game_in, say
from pbp.config import load_config
from pbp.daemon.clock_watch import is_running, last_seen
from pbp.files import as_text
from pbp.problem import Problem
from pbp.referee import Referee, delivery
from pbp.referee.overview import GameStatus, shared_sources, status_of
from pbp.referee.powers import phases
from pbp.store.records import Medium, Source
from pbp.texts.moments import when
from pbp.texts.plain import plain, printable
from pbp.texts.voice import counted


@click.command()
@config_path
def status(path: Path) -> None:
    """Show each game, what holds it, and the health of each source."""
    referee = load_config(path).open_referee()
    games = [status_of(referee, game) for game in referee.store.games.all("1 ORDER BY over, name")]
    for game in games:
        say("\n  ".join(_lines(game)) + "\n")
    if not games:
        say("There are no games yet. Create one with: pbp new\n")
    say(_daemon_line(referee))
    for source in shared_sources(referee):
        say(_health(source))
    for letter in delivery.failed(referee):
        say(f"message {letter.id} to {letter.recipient} is unsent: {letter.error}")


@click.command()
@click.argument("game")
@config_path
def seats(game: str, path: Path) -> None:
    """Show who plays, who is away, and who has missed phases."""
    with game_in(path, game) as play:
        table = Table("Seat", "Standing", "Address", "Forum", "Missed", "Notes", box=None)
        for seat in play.store.seats.all("game_id = ? ORDER BY name COLLATE NOCASE", play.game.id):
            until = seat.away_until
            away = [f"away until {play.when(until)}"] if until and until > play.now else []
            notes = ", ".join(away + ["mail bounces"] * seat.bouncing)
            cells = seat.name, seat.standing, seat.address, seat.forum_account, ", ".join(seat.missed), notes
            table.add_row(*(Text(printable(cell), overflow="fold") for cell in cells))
    Console().print(table)


@click.command()
@click.argument("game")
@config_path
def show(game: str, path: Path) -> None:
    """Show a game's secrets: roles, forces and standing orders."""
    with game_in(path, game) as play:
        say(plain(play.show("overview", GM)))


@click.command()
@click.argument("game")
@config_path
def preview(game: str, path: Path) -> None:
    """Show every message that resolving the phase now would send."""
    with game_in(path, game) as play:
        trial = phases.preview(play)
    for reader, letter in trial.messages:
        say(f"=== to {reader}\n{plain(letter.body) if letter.medium is Medium.POST else letter.body}\n")
    if trial.open_rulings:
        say(f"This takes the suggested answer to {counted(trial.open_rulings, 'ruling')}.")
    say("Nothing was sent or changed.")


@click.command()
@click.argument("game")
@config_path
def log(game: str, path: Path) -> None:
    """Show each use of the GM's powers, with its time."""
    with game_in(path, game) as play:
        for act in play.store.acts.all("game_id = ? ORDER BY id", play.game.id):
            say(f"{play.when(act.at)}  {act.power}: {act.detail}")


@click.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@config_path
def message(number: int, path: Path) -> None:
    """Print a stored mail or post, as it arrived."""
    stored = load_config(path).open_referee().store.messages.first("id = ?", number)
    if stored is None:
        raise Problem(f"there is no message {number}.")
    say(as_text(stored.raw))
    if stored.oversize:
        say("Only its headers are kept here. The whole mail is still in the mailbox.")


def _lines(game: GameStatus) -> list[str]:
    clock = "" if game.over else ", paused" if game.paused else f", until {game.deadline_shown}"
    lines = [f"{game.name} ({game.title}): {game.phase}{clock}"]
    if game.hold:
        lines.append(f"held: {game.hold}")
    counts = (
        (game.reviews, "open review"),
        (game.confirmations, "unconfirmed order"),
        (game.unsent, "unsent message"),
    )
    lines.append(", ".join(counted(number, what) for number, what in counts))
    if game.bouncing:
        lines.append(f"mail bounces for {', '.join(game.bouncing)}")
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
    return f"daemon: {'last seen' if is_running(referee) else 'NOT RUNNING, last seen'} {when(seen, UTC)}"
