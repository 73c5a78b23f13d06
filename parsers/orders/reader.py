"""Reads the orders in what a player wrote."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.found import Step
from parsers.orders.grammar import Grammar
from parsers.orders.lexicon import lexicon_of
from parsers.orders.marked import marked_spans, read_marked
from parsers.orders.order import Order
from parsers.orders.passage import Passage
from parsers.orders.prose import ProseReader
from parsers.orders.reading import Doubt, Reading, Why
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span

_DOUBTS_VARIED = 3
"""Readings differ in this many doubtful clauses at most. Any others are read in their likeliest way."""


def read_orders(words: OwnWords, grammar: Grammar, *, in_thread: bool = False) -> Reading:
    """Raises `Unreadable` if the text is over the limit."""
    if len(words.text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    steps = list(_steps(words, grammar, in_thread=in_thread))
    _doubt_within(steps, words.hidden, Why.HIDDEN_TEXT)
    _doubt_within(steps, words.maybe_quoted, Why.BROKEN_QUOTE)
    for step in steps:
        if step.why:
            return Reading(doubt=Doubt(step.why, step.doubtful or step.span, _readings(steps)))
    return Reading(tuple([order for step in steps for order in step.orders]))


def _steps(words: OwnWords, grammar: Grammar, *, in_thread: bool) -> Iterator[Step]:
    text, lexicon = words.text, lexicon_of(grammar.verbs)

    def prose(start: int, end: int) -> list[Step]:
        return ProseReader(Passage(Tokens(text, (start, end)), grammar, lexicon, in_thread=in_thread)).read()

    read_to = 0
    if in_thread and any(verb.must_stand_out for verb in grammar.verbs):
        for start, end in marked_spans(words):
            if end > read_to and (marked := read_marked(text, (max(start, read_to), end), grammar, lexicon)):
                yield from prose(read_to, max(start, read_to))
                yield from marked
                read_to = max(end, marked[-1].span[1])
    yield from prose(read_to, len(text))


def _doubt_within(steps: list[Step], spans: Sequence[Span], why: Why) -> None:
    remaining = sorted(spans, reverse=True)
    for step in steps:
        while remaining and remaining[-1][1] <= step.span[0]:
            remaining.pop()
        if remaining and remaining[-1][0] < step.span[1]:
            step.doubt(why)


def _readings(steps: list[Step]) -> tuple[tuple[Order, ...], ...]:
    def reading(varied: Step, option: tuple[Order, ...]) -> tuple[Order, ...]:
        return tuple(chain.from_iterable(option if step is varied else step.orders for step in steps))

    readings: list[tuple[Order, ...]] = []
    for step in islice((step for step in steps if step.why), _DOUBTS_VARIED):
        for option in step.options or [()]:
            if (orders := reading(step, option)) and orders not in readings:
                readings.append(orders)
    return tuple(readings)
