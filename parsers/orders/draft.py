"""The sender's orders as a message changes them: those that stood before it, and then its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from parsers.orders.grammar import Grammar, Verb
from parsers.orders.order import START_OVER, Order, Orders, names_in
from parsers.orders.reading import Doubt, Why
from parsers.words import Span

_DOUBTS_VARIED = 3
"""Readings differ in this many doubtful steps at most. Any others are read in their likeliest way."""
_MOST_READINGS = 40
_WITHIN_REACH = 30
"""How many orders back a clause may correct or repeat one."""


@dataclass(slots=True, eq=False)
class Step:
    """A clause's orders, or the ways to read it, likeliest first. It has none if a part is missing."""

    options: list[Orders]
    span: Span
    verb: Verb | None = None
    why: Why | None = None
    doubtful: Span | None = None
    old: bool = False
    """It stood before this message."""
    place: int = 0
    """Where it goes among the orders, which for a correction is where the mistake was."""

    def __post_init__(self) -> None:
        self.place = self.span[0] - self.old

    @property
    def orders(self) -> Orders:
        return self.options[0] if self.options else ()

    @property
    def names(self) -> set[str]:
        return {name for order in self.orders for value in order.args.values() for name in names_in(value)}

    @property
    def doers(self) -> set[str]:
        slots = [slot.name for slot in self.verb.slots if slot.subject] if self.verb else []
        return {
            name for order in self.orders for slot in slots for name in names_in(order.args.get(slot, []))
        }

    def is_of(self, verb: Verb | None) -> bool:
        return bool(self.verb and verb and self.verb.name == verb.name)

    def says_again(self, other: "Step") -> bool:
        """It is the same order, perhaps with more or less detail."""
        is_alike = self.is_of(other.verb) and bool(self.orders and other.orders) and self.doers == other.doers
        return is_alike and (self.names <= other.names or other.names <= self.names)

    def doubt(self, why: Why, span: Span | None = None) -> None:
        if not self.why:
            self.why, self.doubtful = why, span
        if self.options and () not in self.options:
            self.options.append(())


def verb_of(order: Order, grammar: Grammar) -> Verb | None:
    """Of verbs with one name, the first that has all of the order's slots."""
    verbs = [verb for verb in (*grammar.verbs, grammar.fallback) if verb and verb.name == order.verb]
    return max(verbs, key=lambda verb: order.args.keys() <= {slot.name for slot in verb.slots}, default=None)


def steps_of(
    orders: Iterable[Order], grammar: Grammar, span: Span | None = None, *, in_thread: bool = False
) -> list[Step]:
    """Without a span in this message, they are old. The thread is never told of a secret order."""
    steps = [Step([(order,)], span or (0, 0), verb_of(order, grammar), old=not span) for order in orders]
    return [step for step in steps if step.verb and (step.verb.in_thread or not in_thread)]


class Draft:
    def __init__(self, standing: Callable[[], list[Step]]) -> None:
        self._standing = standing
        self.new: list[Step] = []
        self.starts_over = False
        """The message edits what stood, so all that should now stand is given again."""

    @cached_property
    def old(self) -> list[Step]:
        """Asked for only when the words refer back, since the referee has to look them up."""
        return self._standing()

    @property
    def recalled(self) -> list[Step]:
        """The old steps, if the message has had need of them."""
        return self.old if "old" in vars(self) else []

    @property
    def recent(self) -> list[Step]:
        return self.new[-_WITHIN_REACH:]

    def remove(self, steps: list[Step]) -> None:
        for step in list(steps):
            (self.old if step.old else self.new).remove(step)
            self.starts_over |= step.old

    def replace(self, steps: list[Step], step: Step) -> None:
        step.place = steps[0].place
        self.remove(steps)
        self.new.append(step)

    def outcome(self) -> tuple[Orders, Doubt | None]:
        steps = sorted([*self.old, *self.new] if self.starts_over else self.new, key=lambda step: step.place)
        opening = (START_OVER,) if self.starts_over else ()
        doubtful = [step for step in steps if step.why]
        if not doubtful:
            return (*opening, *chain.from_iterable(step.orders for step in steps)), None
        readings = (
            (*opening, *chain.from_iterable(option if step is varied else step.orders for step in steps))
            for varied in doubtful[:_DOUBTS_VARIED]
            for option in varied.options or [()]
        )
        distinct: list[Orders] = []
        for orders in islice(filter(None, readings), _MOST_READINGS):
            distinct += [] if orders in distinct else [orders]
        first = doubtful[0]
        return (), Doubt(first.why or Why.UNCLEAR, first.doubtful or first.span, tuple(distinct))
