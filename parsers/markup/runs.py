"""Runs of styled text, and how they join into own words."""

from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cache
from typing import NamedTuple

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.words import OwnWords, Span


class Style(IntFlag):
    PLAIN = 0
    MARKED = auto()
    HIDDEN = auto()
    MAYBE_QUOTED = auto()
    LEFT_OUT = auto()


class Run(NamedTuple):
    text: str
    style: Style = Style.PLAIN


def own_words(runs: Sequence[Run]) -> OwnWords:
    whole = "".join(run.text for run in runs)
    text = whole.strip()
    if len(text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    trimmed = len(whole) - len(whole.lstrip())
    used = _flags_in(frozenset([run.style for run in runs]))

    def spans(style: Style) -> tuple[Span, ...]:
        if style not in used:
            return ()
        return tuple((start - trimmed, end - trimmed) for start, end in _spans(runs, style))

    return OwnWords(text, spans(Style.MARKED), spans(Style.HIDDEN), spans(Style.MAYBE_QUOTED))


@cache
def _flags_in(styles: frozenset[Style]) -> frozenset[Style]:
    return frozenset(flag for style in styles for flag in style)


def _spans(runs: Sequence[Run], style: Style) -> list[Span]:
    """Where the style is on. A space neither starts nor ends a span, so "<b>a</b> <b>b</b>" is one."""
    spans: list[Span] = []
    at, unbroken = 0, False
    for run in runs:
        if run.text.strip():
            start, end = at + len(run.text) - len(run.text.lstrip()), at + len(run.text.rstrip())
            if style in run.style:
                spans.append((spans.pop()[0] if unbroken else start, end))
            unbroken = style in run.style
        elif "\n" in run.text and style not in run.style:
            unbroken = False
        at += len(run.text)
    return spans
