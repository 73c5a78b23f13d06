"""Finds BBCode tags in text, and pairs those that open with those that close."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from parsers.markup.tree import MAX_TAGS, check_nesting, check_tag_count

KINDS = {
    "quote": "quote",
    "code": "code icode php html",
    "struck": "s strike del",
    "picture": "img attach attachment media video youtube",
    "bold": "b h1 h2 h3 heading",
    "vote": "vote v lynch",
    "unvote": "unvote uv",
    "color": "color colour",
    "size": "size",
    "block": "* li list hr tr table center centre left right align indent",
    "fold": "spoiler hider",
    "cell": "td th",
    "inline": "i u url email font sub sup user mention ispoiler plain noparse",
}
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names.split()}
# Only these take attributes after a space. "[vote Mira]" and "[i think so]" are words.
WITH_ATTRIBUTES = "quote|url|img|attach|code|spoiler"
TAG = re.compile(
    rf"""
      \[ (?P<closes>[/\\])? (?P<name>{"|".join(map(re.escape, KIND_OF))})
         (?: = (?P<value> "[^"\n]{{0,300}}" | [^\[\]\n]{{0,300}} ) )? \]
    | \[ (?P<attributed>{WITH_ATTRIBUTES}) [ ] [\w-]{{1,30}} = [^\[\]\n]{{0,300}} \]
    | \[ (?P<cut_open>quote) =
    | \[/ (?P<cut_close>quote) \b
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


@dataclass(eq=False)
class Tag:
    kind: str
    closes: bool
    value: str
    start: int
    end: int
    partner: "Tag | None" = None


def find_tags(text: str) -> list[Tag]:
    tags = [_tag(found) for found in islice(TAG.finditer(text), MAX_TAGS + 1)]
    check_tag_count(len(tags))
    # Tags inside code are only text, so code is paired first.
    _pair([tag for tag in tags if tag.kind == "code"])
    tags = list(_outside_code(tags))
    _pair([tag for tag in tags if tag.kind != "code"])
    depths = accumulate(-1 if tag.closes else 1 for tag in tags if tag.partner)
    check_nesting(max(depths, default=0))
    return tags


def _tag(found: re.Match[str]) -> Tag:
    name = found["name"] or found["attributed"] or found["cut_open"] or found["cut_close"]
    closes = bool(found["closes"] or found["cut_close"])
    return Tag(KIND_OF[name.lower()], closes, (found["value"] or "").strip("\"' "), *found.span())


def _pair(tags: list[Tag]) -> None:
    opened: dict[str, list[Tag]] = defaultdict(list)
    for tag in tags:
        if not tag.closes:
            opened[tag.kind].append(tag)
        elif opened[tag.kind]:
            tag.partner = opened[tag.kind].pop()
            tag.partner.partner = tag


def _outside_code(tags: list[Tag]) -> Iterator[Tag]:
    code_ends = 0
    for tag in tags:
        if tag.start >= code_ends:
            yield tag
            if tag.partner and not tag.closes:
                code_ends = tag.partner.start
