"""`pbp init`, `pbp check` and `pbp new`."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from engines.events import PUBLIC
from parsers.roster import Entrant, read_roster
from parsers.times import read_time
from pbp import boards
from pbp.catalog import find_engine, game_ids
from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.cli.questions import ask_all
from pbp.config import Config, MailSettings, checked_mail, load_config
from pbp.config.checkup import Checkup
from pbp.config.starter import ADDRESS, GM_ADDRESS, Answers, first_config, left_to_fill_in
from pbp.files import read_text
from pbp.forums.hosts import host_of
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.house_rules import read_rule_lines
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.new_game import Plan, create_game, find_zone, preview_of
from pbp.store import OWNER_ONLY
from pbp.texts.macros import listed
from pbp.texts.plain import plain

FILE = click.Path(path_type=Path)


@click.command()
@click.option("--address", default=ADDRESS, metavar="ADDRESS", help="The mailbox that players write to.")
@click.option("--gm", default=GM_ADDRESS, metavar="ADDRESS", help="Your own address, which must be another.")
@click.option("--ask", is_flag=True, help="Ask questions, as it does at a terminal when given no address.")
@config_path
def init(address: str, gm: str, ask: bool, path: Path) -> None:
    """Write a config file, from your answers to a few questions.

    With --address, or with no terminal, it writes one to fill in. For a mailbox at Gmail, Outlook.com or
    Fastmail, the servers are filled in.
    """
    checked_mail(MailSettings(address, gm))
    if path.exists():
        raise Problem(f"{path} is already there, and is left as it is. Edit it, as docs/config.md explains.")
    answers = Answers(address, gm)
    if ask or (answers == Answers() and sys.stdin.isatty()):
        answers = ask_all()
    path.touch(OWNER_ONLY)
    path.write_text(first_config(answers), encoding="utf-8")
    if gaps := left_to_fill_in(answers):
        say(f"Wrote {path}. Fill in {listed(gaps).unescape()}. Then run: pbp check")
    elif answers.address:
        say(f"Wrote {path}. Now run: pbp check")
    else:
        say(f'Wrote {path}. Now create a game, as in: pbp new NAME --game ID --players "Ada, Bo, ..."')


@click.command()
@click.option(
    "--thread", "threads", multiple=True, metavar="URL", help="A thread to try, besides the games' own."
)
@click.option(
    "--wait",
    type=click.IntRange(0),
    default=60,
    metavar="SECONDS",
    help="For the test messages.  [default: 60]",
)
@config_path
def check(threads: tuple[str, ...], wait: int, path: Path) -> None:
    """Log in to everything, and say what is wrong.

    It writes to the game's mailbox and to you, and on a forum waits for your reply.
    It posts nothing, and players see nothing.
    """
    config = load_config(path)
    config.require_secrets()
    referee = open_referee(config)
    urls = [
        *threads,
        *filter(None, [config.general.thread]),
        *(game.thread for game in referee.store.games.with_threads()),
    ]
    good = True
    for finding in Checkup(config, referee, wait).findings(urls):
        mark = "warn" if finding.warns else "ok  " if finding.good else "FAIL"
        say(f"{mark} {finding.what}: {finding.words}")
        good &= finding.good
    sys.exit(0 if good else 1)


@click.command()
@click.argument("name")
@click.option("--game", required=True, metavar="ID", help=f"One of: {', '.join(game_ids())}.")
@click.option(
    "--roster", type=FILE, metavar="FILE", help="A list of forum names, or CSV: name, address, account."
)
@click.option("--players", default="", metavar="NAMES", help='Forum names, such as "Ada, Bo, Cy".')
@click.option(
    "--from-posts",
    is_flag=False,
    flag_value="",
    metavar="[URL]",
    help='Seat those who have posted "/in": in the game\'s thread, or in this one.',
)
@click.option(
    "--thread",
    metavar="URL",
    help='The forum thread. With "none", public reports are mailed to all.  [default: that in the config]',
)
@click.option("--time-zone", default="UTC", metavar="ZONE", help="Such as Europe/Oslo.  [default: UTC]")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME=VALUE",
    help="A house rule, such as hold_hours=12. Repeat it for more.",
)
@click.option("--setup", type=FILE, metavar="FILE", help="The game's list of roles, or its map, as TOML.")
@click.option("--signup-until", metavar="WHEN", help='Take sign-ups until then, such as "3 May 20:00".')
@click.option("--dry-run", is_flag=True, help="Show the game, but don't create it.")
@config_path
def new(
    name: str,
    game: str,
    roster: Path | None,
    players: str,
    from_posts: str | None,
    thread: str | None,
    time_zone: str,
    rules: tuple[str, ...],
    setup: Path | None,
    signup_until: str | None,
    dry_run: bool,
    path: Path,
) -> None:
    """Create a game from a roster, or open its sign-up.

    NAME is what players see in each subject line, and what the other commands call GAME. The opening
    can't be taken back, so try --dry-run first.
    """
    config, game = load_config(path), "-".join(game.lower().split())
    find_engine(game)
    if (bool(roster) + bool(players) + (from_posts is not None) or bool(signup_until)) != 1:
        raise Problem(
            "give one of --players, --from-posts and --roster, or --signup-until to let people join."
        )
    thread = (config.general.thread or None) if thread is None else None if thread == "none" else thread
    referee = open_referee(config)
    plan = Plan(
        name.strip(),
        game,
        _roster(referee, config, roster, players, from_posts, thread),
        time_zone,
        read_rule_lines(rules),
        read_text(setup) if setup else None,
        signup_until=read_time(signup_until, referee.clock(), find_zone(time_zone)) if signup_until else None,
    )
    if thread is not None:
        plan = boards.with_thread(referee, config, plan, thread)
    with referee.store.trial() if dry_run else referee.store.transaction():
        created = create_game(referee, plan)
        lines = [*_seats(created), *_what_follows(created)]
        if dry_run:
            lines += [f"\n{plain(words)}" for words in preview_of(created)]
    say(f"{'Would create' if dry_run else 'Created'} {created.name}, a game of {created.engine.title}.")
    say("\n".join(lines))
    if dry_run:
        say("Nothing was created or sent.")
    else:
        warn_if_stopped(referee)


def _roster(
    referee: Referee, config: Config, file: Path | None, names: str, posts: str | None, thread: str | None
) -> Sequence[Entrant]:
    if posts is None:
        return read_roster(read_text(file) if file else names.replace(",", "\n")) if file or names else ()
    if not thread or host_of(posts or thread) != host_of(thread):
        raise Problem("--from-posts needs the game's --thread, and must be on the same forum.")
    return boards.those_who_are_in(referee, config, posts or thread)


def _seats(game: LoadedGame) -> Iterator[str]:
    for seat in game.seats():
        known = f"user {seat.forum_id}" if seat.forum_id else "not looked up: check the spelling"
        posts = f", posts as {seat.forum_account} ({known})" if game.thread and seat.forum_account else ""
        address = seat.address if game.referee.settings.address else ""
        yield f"  {seat.name}: {address or ('by PM' if game.can_reach(seat) else 'no address')}{posts}"
    if game.thread and (unheard := [seat.name for seat in game.seats() if not seat.forum_account]):
        yield (
            f"No forum account is given for {listed(unheard).unescape()}, so a post counts only if it is "
            "under the player's own name and they confirm it by mail. Give the account with: pbp account"
        )


def _what_follows(game: LoadedGame) -> Iterator[str]:
    if game.thread and not game.record.can_post:
        yield "pbp cannot post in that thread, so each report will be sent to you to paste."
    elif game.thread and game.policy.private_messages and not game.record.board:
        yield "The bot has no private messages on that forum, so this game takes none."
    if game.takes_newcomers:
        mailbox = game.referee.settings.address
        ways = {
            f'mail "join {game.name}" to {mailbox}': mailbox,
            'send the bot "join" by PM': game.record.board,
            'post "/in" in the thread': game.thread,
        }
        yield f"To join, people {', or '.join(way for way, is_open in ways.items() if is_open)}."
        if waiting := game.view(PUBLIC)["waiting"]:
            yield f"The seats are taken, and the waiting list is: {listed(waiting).unescape()}."
    yield f"{game.phase.name} ends {game.when(game.phase.deadline)}."
    if game.signup:
        sheets = "Each player is asked for a sheet. " * bool(game.view(PUBLIC)["needs"])
        yield f"{sheets}To start the game sooner: pbp resolve {shlex.quote(game.name)} {game.phase.name}"
