"""What each BBCode tag does to the text around it, whether or not it has its partner."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from parsers.markup.look import Look
from parsers.markup.runs import Style
from parsers.markup.tags import MARKING, Tag

NOT_OWN = ("quote", "code", "struck", "picture")
SEPARATORS = {
    "quote": "\n",
    "code": "\n",
    "block": "\n",
    "fold": "\n",
    "cell": " ",
    "vote": " ",
    "unvote": " ",
}


class Effect(NamedTuple):
    start: int
    end: int
    style: Style


def effects(text: str, tags: list[Tag], page: Look, *, rendered: bool) -> Iterator[Effect]:
    breaks = [-1, *(found.start() for found in re.finditer("\n", text)), len(text)]
    words_end = len(text.rstrip())
    quote_ended = 0
    for tag in tags:
        line = bisect_left(breaks, tag.start)
        line_start, line_end = breaks[line - 1] + 1, breaks[line]
        if tag.partner:
            # Every forum that has BBCode obeys a whole [b], so one that is left in its page was escaped.
            if not tag.closes and not (rendered and tag.kind == "bold" and _style(tag, page) is Style.MARKED):
                yield Effect(
                    tag.start if tag.kind in MARKING else tag.end, tag.partner.start, _style(tag, page)
                )
        elif tag.kind in MARKING:
            start, end = (line_start, tag.start) if tag.closes else (tag.start, line_end)
            yield Effect(start, end, _style(tag, page))
        elif tag.kind == "quote" and not tag.closes:
            yield Effect(tag.end, len(text), Style.MAYBE_QUOTED)
        elif tag.kind == "quote":
            yield Effect(quote_ended, tag.start, Style.MAYBE_QUOTED)
            # Where the quote began is unknown. But its last line, with an answer below, is plainly another's.
            if tag.end < words_end:
                yield Effect(line_start, tag.start, Style.LEFT_OUT)
            quote_ended = tag.end


def stand_in(tag: Tag) -> str:
    """The text that takes the tag's place."""
    if tag.kind in ("vote", "unvote") and not tag.closes:
        is_empty = tag.partner is not None and tag.partner.start == tag.end
        return f"{tag.kind.upper()}: {tag.value}" if tag.value or not is_empty else tag.kind.upper()
    if tag.kind == "fold" and tag.value:
        return f"\n{tag.value}\n"
    return SEPARATORS.get(tag.kind, "")


def _style(tag: Tag, page: Look) -> Style:
    if tag.kind in NOT_OWN:
        return Style.LEFT_OUT
    if tag.kind in MARKING:
        return Style.LEFT_OUT if tag.escaped or (tag.partner and tag.partner.escaped) else Style.MARKED
    if tag.kind == "color":
        return page.restyled({"color": tag.value.lower()}).style
    # A bare number is a step from 1 to 7 on some forums and a percentage on others, so it tells nothing.
    if tag.kind == "size" and not tag.value.lstrip("0").isdigit():
        return page.restyled({"font-size": tag.value.lower()}).style
    return Style.PLAIN
