"""`pbp tally`: a vote count for any Mafia thread."""

import json
import os.path
from itertools import takewhile
from pathlib import Path

import click

from parsers.forums.dialects import BBCode, Markdown
from parsers.forums.report import lines_of
from pbp.problem import Problem
from pbp.tally.count import count_day
from pbp.tally.days import tally_days
from pbp.tally.players import listed_players, silent_players, with_accounts
from pbp.tally.report import cautions, report
from pbp.tally.thread import Thread, day_of, is_url, load_thread
from pbp.texts.plain import plain, printable

DIALECTS = {"bbcode": BBCode(), "markdown": Markdown()}


class TallyCommand(click.Command):
    """Lets `--players` take all the names that follow it, which Click has no way to declare."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        gathered = list(args)
        for at in reversed([index + 1 for index, arg in enumerate(args) if arg == "--players"]):
            if names := list(takewhile(_is_a_name, args[at:])):
                # The shell parts an unquoted "Ada Lee, Bo" at each space. Then only the commas part names.
                separator = " " if any(name.endswith(",") for name in names) else ","
                gathered[at : at + len(names)] = [separator.join(names)]
        return super().parse_args(ctx, gathered)


def _is_a_name(arg: str) -> bool:
    return not (arg.startswith("--") or is_url(arg) or os.path.isfile(arg))  # noqa: PTH113


@click.command(cls=TallyCommand)
@click.argument("sources", metavar="URL-OR-FILE...", nargs=-1)
@click.option("--players", metavar="NAME...", multiple=True, help="The living, parted by spaces or commas.")
@click.option(
    "--replaced",
    "--nickname",
    "aliases",
    metavar="OTHER=PLAYER",
    multiple=True,
    help="An account that a player replaced, or another name for them.",
)
@click.option("--first", metavar="POST", help="The day's first post: its link, or its number counted from 1.")
@click.option("--last", metavar="POST", help="The last post to count.")
@click.option("--markup", type=click.Choice([*DIALECTS, "text"]), help="By default, the forum's own.")
@click.option("--ignore-robots", is_flag=True, help="With the board's leave, pass over its robots.txt.")
@click.option(
    "--days", type=click.Path(path_type=Path), metavar="FILE", help="Count many days, as JSON lines."
)
def tally(
    sources: tuple[str, ...],
    players: tuple[str, ...],
    aliases: tuple[str, ...],
    first: str | None,
    last: str | None,
    markup: str | None,
    ignore_robots: bool,
    days: Path | None,
) -> None:
    """Count the votes in a Mafia thread, from its address or its saved pages."""
    if days:
        if any((sources, players, aliases, first, last, markup)):
            raise Problem("--days takes nothing else: its file holds the players and the posts")
        for result in tally_days(days):
            click.echo(json.dumps(result))
        return
    if not sources:
        raise Problem("give the thread's URL or its saved pages, as in: pbp tally URL --players Ada Bo Cy")
    listed = listed_players(players, aliases)
    thread = load_thread(sources, ignore_robots=ignore_robots)
    posts = day_of(thread, first, last)
    authors = {post.author for post in thread.posts}
    living = with_accounts(listed, authors)
    silent = silent_players(living, authors)
    if len(silent) == len(living):
        raise Problem(
            printable(f"none of these players has posted: the thread has {', '.join(sorted(authors)[:20])}")
        )
    count = count_day(living, posts)
    click.echo(printable(_written(report(count, posts[-1].number), markup, thread)))
    if caution := cautions(count, silent, is_cut_short=thread.is_cut_short and not last):
        click.echo(f"\n{plain(caution)}", err=True)


def _written(count: str, markup: str | None, thread: Thread) -> str:
    if markup == "text":
        return plain(count)
    return DIALECTS[markup].write(lines_of(count)) if markup else thread.write(count)
