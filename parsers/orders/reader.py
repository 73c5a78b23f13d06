"""Reads the orders in what a player wrote."""

from collections.abc import Sequence
from itertools import chain, islice

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.found import Orders, Step
from parsers.orders.grammar import Grammar
from parsers.orders.passage import Language, Passage
from parsers.orders.posts import read_post
from parsers.orders.prose import read_prose
from parsers.orders.reading import Doubt, Reading, Why
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span

_DOUBTS_VARIED = 3
"""Readings differ in this many doubtful clauses at most. Any others are read in their likeliest way."""


def read_orders(words: OwnWords, grammar: Grammar, *, in_thread: bool = False) -> Reading:
    """Raises `Unreadable` if the text is over the limit."""
    if len(words.text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    language = Language(grammar, in_thread=in_thread)
    steps = read_post(words, language) if in_thread else read_prose(Passage(Tokens(words.text), language), [])
    _doubt_within(steps, words.hidden, Why.HIDDEN_TEXT)
    _doubt_within(steps, words.maybe_quoted, Why.BROKEN_QUOTE)
    for step in steps:
        if step.why:
            return Reading(doubt=Doubt(step.why, step.doubtful or step.span, _readings(steps)))
    return Reading(tuple([order for step in steps for order in step.orders]))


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
