"""Finds BBCode tags in text, and pairs those that open with those that close."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

from parsers.markup.tree import MAX_TAGS, check_nesting, check_tag_count

KINDS = {
    "quote": "quote",
    "code": "code icode php html plain noparse",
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
    "inline": "i u url email font sub sup user mention ispoiler",
}
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names.split()}
# Only these take attributes after a space. "[vote Mira]" and "[i think so]" are words.
WITH_ATTRIBUTES = "quote|url|img|attach|code|spoiler"
TAG = re.compile(
    rf"""
      \[ (?P<escaped>\u200b)? (?P<closes>[/\\])? (?P<name>{"|".join(map(re.escape, KIND_OF))})
         (?: = (?P<value> "[^"\n]{{0,300}}" | [^\[\]\n]{{0,300}} ) )? \]
    | \[ (?P<attributed>{WITH_ATTRIBUTES}) [ ] [\w-]{{1,30}} = [^\[\]\n]{{0,300}} \]
    | \[ (?P<cut_open>quote) =
    | \[/ (?P<cut_close>quote) \b
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
MARKING = ("bold", "vote", "unvote")
ZERO_WIDTH = "\u00ad\u200b\u2060\ufeff"
_UNSEEN = re.compile(rf"\[[\w/{ZERO_WIDTH}]{{2,12}}\]|[{ZERO_WIDTH}]")
_ANY_ZERO_WIDTH = re.compile(f"[{ZERO_WIDTH}]")
_WITHOUT_ZERO_WIDTH = str.maketrans("", "", ZERO_WIDTH)


@dataclass(eq=False)
class Tag:
    kind: str
    closes: bool
    value: str
    start: int
    end: int
    escaped: bool
    """A zero-width character keeps the forum from obeying it, so that it can be shown as an example."""
    partner: "Tag | None" = None


def without_zero_width(text: str) -> str:
    """One is left in a tag that it escapes, for `find_tags`."""

    if not _ANY_ZERO_WIDTH.search(text):
        return text

    def visible(found: re.Match[str]) -> str:
        seen = found[0].translate(_WITHOUT_ZERO_WIDTH)
        return "[\u200b" + seen[1:] if seen != found[0] and TAG.fullmatch(seen) else seen

    return _UNSEEN.sub(visible, text)


def find_tags(text: str) -> list[Tag]:
    tags = [_tag(found) for found in islice(TAG.finditer(text), MAX_TAGS + 1)]
    check_tag_count(len(tags))
    # Tags inside code are only text, so code is paired first.
    _pair([tag for tag in tags if tag.kind == "code"])
    tags = list(_outside_code(tags))
    _pair([tag for tag in tags if tag.kind != "code"])
    _pair_openers(text, [tag for tag in tags if tag.kind in MARKING and not tag.partner])
    depths = accumulate(-1 if tag.closes else 1 for tag in tags if tag.partner)
    check_nesting(max(depths, default=0))
    return tags


def _tag(found: re.Match[str]) -> Tag:
    name = found["name"] or found["attributed"] or found["cut_open"] or found["cut_close"]
    closes = bool(found["closes"] or found["cut_close"])
    value = (found["value"] or "").strip("\"' ")
    return Tag(KIND_OF[name.lower()], closes, value, *found.span(), escaped=bool(found["escaped"]))


def _pair(tags: list[Tag]) -> None:
    opened: dict[str, list[Tag]] = defaultdict(list)
    for tag in tags:
        if not tag.closes:
            opened[tag.kind].append(tag)
        elif opened[tag.kind]:
            tag.partner = opened[tag.kind].pop()
            tag.partner.partner = tag


def _pair_openers(text: str, tags: list[Tag]) -> None:
    """The second tag in "[vote]Mira[vote]" has lost its slash."""
    for first, second in pairwise(tags):
        if first.kind == second.kind and not (first.partner or first.closes or second.closes):
            between = text[first.end : second.start]
            if between[-1:].isalnum() and "\n" not in between:
                first.partner, second.partner, second.closes = second, first, True


def _outside_code(tags: list[Tag]) -> Iterator[Tag]:
    code_ends = 0
    for tag in tags:
        if tag.start >= code_ends:
            yield tag
            if tag.partner and not tag.closes:
                code_ends = tag.partner.start
