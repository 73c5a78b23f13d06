"""The sender's orders as a message changes them: those that stood before it, and then its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, product

from parsers.orders.grammar import Grammar, Slot, Verb
from parsers.orders.order import START_OVER, Order, Orders, Value
from parsers.orders.reading import Doubt, Why
from parsers.orders.values import Filled, Found
from parsers.words import Span

_DOUBTS_VARIED = 3
"""Readings differ in this many doubtful steps at most. Any others are read in their likeliest way."""
_MOST_READINGS = 40
_WITHIN_REACH = 30
"""How many orders back a clause may correct or repeat one."""

UNREAD = Verb("", ())
"""The verb of a step that stands for words that were not understood."""


@dataclass(slots=True, eq=False)
class Step(Filled):
    """An order in the making, which later clauses may still add to."""

    span: Span = (0, 0)
    marked: bool = False
    old: bool = False
    """It stood before this message."""
    place: int = 0
    """Where it goes among the orders, which for a correction is where the mistake was."""
    doubted: tuple[Why, Span] | None = None
    others: list[Orders] = field(default_factory=list)
    """More ways to read it. The empty one is that it is no order."""

    def __post_init__(self) -> None:
        self.place = self.span[0] - self.old

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.required and slot.name not in self.found]

    @property
    def question(self) -> tuple[Why, Span] | None:
        """Why it is unsure, and of which words."""
        if self.missing:
            return Why.MISSING_PART, self.span
        return next(((found.why, found.span) for found in self.found.values() if found.why), self.doubted)

    @property
    def options(self) -> list[Orders]:
        """The ways to read it, likeliest first: one for each value of its first doubtful slot."""
        if self.missing or self.verb is UNREAD:
            return self.others
        args = {slot.name: self.found[slot.name] for slot in self.verb.slots if slot.name in self.found}
        doubtful = next((found for found in args.values() if found.why), None)
        return [
            self._orders({name: value if one is doubtful else one.value for name, one in args.items()})
            for value in (doubtful.options if doubtful else [""])
        ] + self.others

    def _orders(self, args: dict[str, Value]) -> Orders:
        each = {slot.name for slot in self.verb.slots if slot.each}
        lists = [list(one) if name in each and isinstance(one, list) else [one] for name, one in args.items()]
        cues = frozenset(self.cues)
        return tuple(
            Order(self.verb.name, dict(zip(args, one, strict=True)), cues, self.marked)
            for one in product(*lists)
        )

    @property
    def orders(self) -> Orders:
        return next(iter(self.options), ())

    def is_of(self, verb: Verb) -> bool:
        return self.verb.name == verb.name

    def says_again(self, other: "Step") -> bool:
        """It is the same order, perhaps with more or less detail."""
        shared = self.found.keys() & other.found.keys() - {slot.name for slot in (*self.open, *other.open)}
        is_same = all(_folded(self.found[name].value) == _folded(other.found[name].value) for name in shared)
        return self.is_of(other.verb) and is_same and self.doers == other.doers

    def again(self, span: Span, found: dict[str, Found]) -> "Step":
        """The same order with some other values."""
        return replace(
            self, span=span, found=self.found | found, cues=set(self.cues), old=False, doubted=None, others=[]
        )

    def doubt(self, why: Why, span: Span | None = None, instead: Iterable[Orders] = ((),)) -> None:
        self.doubted = self.doubted or (why, span or self.span)
        self.others += [orders for orders in instead if orders not in self.others]


def _folded(value: Value) -> Value:
    return value.casefold() if isinstance(value, str) else value


def unread(span: Span, readings: Iterable[Orders], why: Why = Why.UNREAD) -> Step:
    return Step(UNREAD, span=span, doubted=(why, span), others=list(readings))


def verb_of(order: Order, grammar: Grammar) -> Verb | None:
    """Of verbs with one name, the first whose slots fit the order."""
    verbs = [verb for verb in (*grammar.verbs, grammar.fallback) if verb and verb.name == order.verb]

    def fit(verb: Verb) -> tuple[bool, bool]:
        has_all = order.args.keys() <= {slot.name for slot in verb.slots}
        return has_all, all(slot.name in order.args for slot in verb.slots if slot.required)

    return max(verbs, key=fit, default=None)


def steps_of(
    orders: Iterable[Order], grammar: Grammar, span: Span | None = None, *, in_thread: bool = False
) -> list[Step]:
    """Without a span in this message, they are old. The thread is never told of a secret order."""
    steps = []
    for order in orders:
        if (verb := verb_of(order, grammar)) and (verb.in_thread or not in_thread):
            each = {slot.name for slot in verb.slots if slot.each}
            found = {
                name: Found([[str(value)] if name in each else value]) for name, value in order.args.items()
            }
            steps.append(Step(verb, found, set(order.cues), span or (0, 0), order.marked, old=not span))
    return steps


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

    def remove(self, steps: Iterable[Step]) -> None:
        for step in list(steps):
            (self.old if step.old else self.new).remove(step)
            self.starts_over |= step.old

    def replace(self, steps: list[Step], step: Step) -> None:
        step.place = steps[0].place if steps else step.place
        self.remove(steps)
        self.new.append(step)

    def outcome(self) -> tuple[Orders, Doubt | None]:
        steps = sorted([*self.old, *self.new] if self.starts_over else self.new, key=lambda step: step.place)
        opening, likeliest = (START_OVER,) if self.starts_over else (), {step: step.orders for step in steps}
        doubtful = {step: question for step in steps if (question := step.question)}
        if not doubtful:
            return (*opening, *chain.from_iterable(likeliest.values())), None
        readings = (
            (*opening, *chain.from_iterable((likeliest | {varied: option}).values()))
            for varied in islice(doubtful, _DOUBTS_VARIED)
            for option in varied.options or [()]
        )
        distinct: list[Orders] = []
        for orders in islice(filter(None, readings), _MOST_READINGS):
            distinct += [] if orders in distinct else [orders]
        return (), Doubt(*next(iter(doubtful.values())), tuple(distinct))
