"""Many days at once: one JSON object a line in, and one a line out."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from bs4 import UnicodeDammit

from engines.voting import NO_LYNCH
from parsers.forums.software.phpbb import PhpBB
from parsers.limits import Unreadable
from parsers.markup import words_of_html
from parsers.names import Name
from parsers.words import OwnWords
from pbp.problem import Problem
from pbp.tally.count import Post, count_day


class Player(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1)]
    accounts: list[str] = []


class HtmlPost(msgspec.Struct, gc=False):
    number: int
    author: str
    html: str


class Day(msgspec.Struct):
    id: str | int
    players: Annotated[list[Player], msgspec.Meta(min_length=1)]
    posts: list[HtmlPost]


def tally_days(path: Path) -> Iterator[dict[str, object]]:
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8"]).unicode_markup or ""
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    days = [_day(line, f"{path}, line {number}") for number, line in lines if line.strip()]
    if not days:
        raise Problem(f"{path} holds no days")
    return map(_result, days)


def _day(line: str, where: str) -> Day:
    try:
        return msgspec.json.decode(line, type=Day, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Problem(f"{where} is not a day as one line of JSON: {error}") from error


def _result(day: Day) -> dict[str, object]:
    players = [Name(player.name, tuple(player.accounts)) for player in day.players]
    count = count_day(players, map(_post, day.posts))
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


def _post(post: HtmlPost) -> Post:
    try:
        return Post(post.number, post.author, words_of_html(post.html, marked=PhpBB.marked))
    except Unreadable as error:
        return Post(post.number, post.author, OwnWords(""), fault=str(error))
