"""`pbp init`, `pbp check` and `pbp new`."""

import sys
from pathlib import Path

import click

from parsers.requests import is_address
from parsers.roster import read_roster
from parsers.times import read_time
from pbp import boards
from pbp.catalog import find_engine, game_ids
from pbp.checkup import Checkup
from pbp.cli.common import config_path, say
from pbp.config import load_config
from pbp.files import read_text
from pbp.first_config import first_config
from pbp.problem import Problem
from pbp.referee.founding import Plan, create_game, find_zone
from pbp.referee.play import Play
from pbp.referee.policy import read_rule_lines
from pbp.store import OWNER_ONLY


@click.command()
@click.option("--address", default="game@example.org", help="The mailbox that players write to.")
@click.option("--gm", default="you@example.org", help="Your own address.")
@config_path
def init(address: str, gm: str, path: Path) -> None:
    """Write a config file to fill in."""
    for typed in address, gm:
        if not is_address(typed):
            raise Problem(f'"{typed}" is not a mail address.')
    if path.exists():
        raise Problem(f"{path} is already there, and is left as it is.")
    path.touch(OWNER_ONLY)
    path.write_text(first_config(address, gm), encoding="utf-8")
    say(f"Wrote {path}. Fill in the addresses, the servers and the password, then run: pbp check")


@click.command()
@click.option(
    "--thread", "threads", multiple=True, metavar="URL", help="A thread to try, besides the games' own."
)
@click.option("--wait", default=60.0, help="Seconds to wait for the test mail.", show_default=True)
@config_path
def check(threads: tuple[str, ...], wait: float, path: Path) -> None:
    """Log in to everything, and say what is wrong."""
    config = load_config(path)
    config.require_secrets()
    referee = config.open_referee()
    urls = [*threads, *(game.thread for game in referee.store.games.all("thread != '' AND NOT over"))]
    good = True
    for finding in Checkup(config, referee, wait).findings(urls):
        say(f"{'ok  ' if finding.good else 'FAIL'} {finding.what}: {finding.words}")
        good &= finding.good
    sys.exit(not good)


@click.command()
@click.argument("name")
@click.option("--game", required=True, metavar="ID", help=f"One of: {', '.join(game_ids())}.")
@click.option("--roster", type=click.Path(path_type=Path), help="CSV: name, mail address, forum account.")
@click.option("--thread", metavar="URL", help="With none, public reports are mailed to all.")
@click.option("--time-zone", default="UTC", show_default=True, help="In which times are shown.")
@click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule, such as day_hours=48."
)
@click.option("--setup", type=click.Path(path_type=Path), help="The game's setup, in place of the default.")
@click.option("--signup-until", metavar="WHEN", help='Take sign-ups until then, such as "3 May 20:00".')
@config_path
def new(
    name: str,
    game: str,
    roster: Path | None,
    thread: str | None,
    time_zone: str,
    rules: tuple[str, ...],
    setup: Path | None,
    signup_until: str | None,
    path: Path,
) -> None:
    """Create a game from a roster, or open its sign-up."""
    config = load_config(path)
    find_engine(game)
    if not roster and not signup_until:
        raise Problem("give a --roster, or --signup-until to let people join.")
    referee = config.open_referee()
    plan = Plan(
        name.strip(),
        game,
        read_roster(read_text(roster)) if roster else (),
        time_zone,
        read_rule_lines(rules),
        read_text(setup) if setup else None,
        signup_until=read_time(signup_until, referee.clock(), find_zone(time_zone)) if signup_until else None,
    )
    _report(create_game(referee, boards.with_thread(referee, config, plan, thread) if thread else plan))


def _report(play: Play) -> None:
    game = play.game
    say(f"Created {game.name}, a game of {play.engine.title}.")
    for seat in play.seats():
        account = f"user {seat.forum_id}" if seat.forum_id else "known from their first post"
        posts = f", posts as {seat.forum_account} ({account})" if seat.forum_account else ", no forum account"
        say(f"  {seat.name}: {seat.address or 'no address'}{posts if game.thread else ''}")
    if game.thread and not game.can_post:
        say("pbp cannot post in that thread, so each report will be mailed to you to paste.")
    say(f"{play.phase.name} ends {play.when(play.phase.deadline)}. `pbp run` sends the opening mail.")
