"""Many days at once: one JSON object a line in, and one a line out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from engines.voting import NO_LYNCH
from parsers.limits import Unreadable
from parsers.markup import words_of_html
from parsers.names import Name
from pbp.problem import Problem
from pbp.tally.count import Post, count_day

# The classes that mafiascum.net gives to bold and to its vote tag.
MARKED = ".noboldsig, .bbvote"


class Player(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1)]
    accounts: list[str] = []


class HtmlPost(msgspec.Struct):
    number: int
    author: str
    html: str


class Day(msgspec.Struct):
    id: str | int
    players: Annotated[list[Player], msgspec.Meta(min_length=1)]
    posts: list[HtmlPost]


def tally_days(path: Path) -> Iterator[dict[str, object]]:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if line.strip():
            try:
                yield _result(msgspec.json.decode(line, type=Day))
            except (msgspec.DecodeError, Unreadable) as error:
                raise Problem(f"{path}, line {number}: {error}") from error


def _result(day: Day) -> dict[str, object]:
    players = [Name(player.name, tuple(player.accounts)) for player in day.players]
    posts = (Post(post.number, post.author, words_of_html(post.html, marked=MARKED)) for post in day.posts)
    count = count_day(players, posts)
    hammer = count.hammer
    return {
        "id": day.id,
        "lynched": hammer.target if hammer and hammer.target != NO_LYNCH else None,
        "hammer_post": hammer.post.number if hammer else None,
        "reviews": [unsure.post.number for unsure in count.unsure],
        "votes": [
            {"post": cast.post.number, "voter": cast.voter, "target": cast.target} for cast in count.history
        ],
    }
