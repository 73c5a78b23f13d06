"""Reads the orders in what a player wrote."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.context import Context
from parsers.orders.found import Orders, Step
from parsers.orders.grammar import Grammar
from parsers.orders.passage import Language, Passage
from parsers.orders.posts import read_post
from parsers.orders.prose import read_prose
from parsers.orders.reading import Doubt, Kind, Reading, Stretch, Why
from parsers.orders.tokens import Tokens
from parsers.requests import Ask, is_for_gm, read_requests, sentences
from parsers.words import OwnWords, Span

_DOUBTS_VARIED = 3
"""Readings differ in this many doubtful clauses at most. Any others are read in their likeliest way."""


def read_orders(
    words: OwnWords, grammar: Grammar, *, in_thread: bool = False, context: Context | None = None
) -> Reading:
    """Raises `Unreadable` if the text is over the limit."""
    if len(words.text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    language = Language(grammar, in_thread=in_thread)
    steps = read_post(words, language) if in_thread else read_prose(Passage(Tokens(words.text), language), [])
    _doubt_within(steps, words.hidden, Why.HIDDEN_TEXT)
    _doubt_within(steps, words.maybe_quoted, Why.BROKEN_QUOTE)
    stretches = _stretches(words.text, steps)
    for step in steps:
        if step.why:
            return Reading((), Doubt(step.why, step.doubtful or step.span, _readings(steps)), stretches)
    return Reading(tuple([order for step in steps for order in step.orders]), None, stretches)


def _stretches(text: str, steps: list[Step]) -> tuple[Stretch, ...]:
    ordered = {at for step in steps for at in range(*step.span)}
    found = []
    for span in sentences(text):
        words = text[slice(*span)]
        if not ordered.isdisjoint(range(*span)):
            found.append(Stretch(Kind.ORDER, span))
        elif asked := read_requests(words):
            kind = Kind.ABSENCE if asked[0].ask is Ask.AWAY else Kind.REQUEST
            found.append(Stretch(kind, span, replace(asked[0], span=span)))
        else:
            found.append(Stretch(Kind.LETTER if is_for_gm(words) else Kind.TALK, span))
    return tuple(found)


def _doubt_within(steps: list[Step], spans: Sequence[Span], why: Why) -> None:
    remaining = sorted(spans, reverse=True)
    for step in steps:
        while remaining and remaining[-1][1] <= step.span[0]:
            remaining.pop()
        if remaining and remaining[-1][0] < step.span[1]:
            step.doubt(why)


def _readings(steps: list[Step]) -> tuple[Orders, ...]:
    readings: list[Orders] = []
    for varied in islice((step for step in steps if step.why), _DOUBTS_VARIED):
        for option in varied.options or [()]:
            orders = tuple(chain.from_iterable(option if step is varied else step.orders for step in steps))
            if orders and orders not in readings:
                readings.append(orders)
    return tuple(readings)
