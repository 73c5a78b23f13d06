"""One verb, with the values that were found for its slots and the tokens that were left over."""

from dataclasses import dataclass, field
from itertools import product

from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.lexicon import Mention
from parsers.orders.order import Order, Orders, Value, names_in
from parsers.orders.values import Found

FREE_TEXT = (Takes.PHRASE, Takes.MESSAGE)


@dataclass(slots=True, eq=False)
class Frame:
    verb: Verb
    mention: Mention | None
    """None where the verb is left unsaid."""
    start: int
    end: int
    found: dict[str, Found] = field(default_factory=dict)
    cues: set[str] = field(default_factory=set)
    excluded: list[str] = field(default_factory=list)
    """The names after "not" and "instead of"."""
    loose: list[int] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)
    """Those of the loose tokens that may change the order."""
    free_text: range = range(0)
    is_declined: bool = False
    """Its object is nobody: "Kill: none"."""

    @property
    def head(self) -> int:
        return self.mention.tokens[0] if self.mention else self.start

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.required and slot.name not in self.found]

    @property
    def objects(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.name in self.found and not slot.subject]

    @property
    def open(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.name not in self.found]

    @property
    def names(self) -> set[str]:
        return {name for found in self.found.values() for name in names_in(found.options[0])}

    @property
    def subject(self) -> Found | None:
        return next((self.found.get(slot.name) for slot in self.verb.slots if slot.subject), None)

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two frames for the same words, the lower is the better."""
        unsure = sum(found.why is not None for found in self.found.values())
        spelt = len(self.mention.tokens) if self.mention else 0
        flaws = len(self.missing) + unsure + bool(self.faults)
        return (
            flaws,
            len(self.missing),
            len(self.faults),
            2 * len(self.free_text) + len(self.loose),
            -spelt,
            not self.verb.examples,
        )

    def readings(self) -> list[Orders]:
        """One for each value of its first doubtful slot."""
        args = {slot.name: self.found[slot.name] for slot in self.verb.slots if slot.name in self.found}
        doubtful = next((found for found in args.values() if found.why), None)
        return [
            self._orders({name: value if one is doubtful else one.options[0] for name, one in args.items()})
            for value in (doubtful.options if doubtful else [""])
        ]

    def _orders(self, args: dict[str, Value]) -> Orders:
        each = {slot.name for slot in self.verb.slots if slot.each}
        lists = [list(one) if name in each and isinstance(one, list) else [one] for name, one in args.items()]
        cues = frozenset(self.cues)
        return tuple(
            Order(self.verb.name, dict(zip(args, one, strict=True)), cues) for one in product(*lists)
        )
