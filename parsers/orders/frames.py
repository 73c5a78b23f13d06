"""One verb in one clause, with the values found for its slots and the tokens left over."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parsers.orders.grammar import Slot, Verb
from parsers.orders.parts import W
from parsers.orders.reading import Why
from parsers.orders.tokens import EDGE, Token
from parsers.orders.values import Filled


@dataclass(slots=True, eq=False)
class Frame(Filled):
    head: Token = EDGE
    """`EDGE` where the verb is left unsaid."""
    form: W = W.EDGE
    excluded: set[str] = field(default_factory=set)
    """The names after "not" and "instead of"."""
    loose: list[Token] = field(default_factory=list)
    faults: list[Token] = field(default_factory=list)
    """Those of the tokens that may change the order."""
    free_text: list[Token] = field(default_factory=list)
    runs_to: int = 0
    """Where its message ends in the text, which may be past its clause."""
    is_declined: bool = False
    """Its object is nobody: "Kill: none"."""
    rivals: Sequence["Frame"] = ()
    """Frames of other verbs that fit as well."""

    def __bool__(self) -> bool:
        return self is not NO_FRAME

    @property
    def missing(self) -> list[Slot]:
        return [
            one for one in self.verb.slots if one.required and not one.subject and one.name not in self.found
        ]

    @property
    def is_whole(self) -> bool:
        return not (self.missing or self.faults or self.verb.idle)

    @property
    def asks_whether(self) -> bool:
        """As in "tell me if Ada is town"."""
        asks_whom = self.head.word.endswith(" who") and any(one.has("visits", "targets") for one in self.tail)
        return asks_whom or self.head.word.endswith((" if", " whether"))

    @property
    def is_aimed(self) -> bool:
        """One of its objects is named outright."""
        return any(found.is_plain for found in self.objects)

    @property
    def has_stand_in(self) -> bool:
        return any(one.is_stand_in and W.VAGUE not in one.token.tags for one in self.objects)

    @property
    def fronted(self) -> list[Token]:
        """The objects that stand before the verb."""
        return [token for token in self.values if token.first < self.head.first]

    @property
    def tail(self) -> list[Token]:
        """The loose tokens after the verb."""
        return [token for token in self.loose if token.first > self.head.first]

    @property
    def is_pointed(self) -> bool:
        """Its verb is used as one, and is one that has few other uses."""
        everyday = (W.LIGHT, W.MOTION, W.INTENT, W.REPORT, W.STATE, W.TELLING, W.GUESSED)
        return self.head.has(W.BASE, W.PRESENT, W.ONGOING) and not self.head.has(*everyday)

    @property
    def named(self) -> list[Token]:
        """The objects that are names or pronouns."""
        return [
            one.token
            for one in self.objects
            if one.why is not Why.NO_NAME and one.token.has(W.NAME, W.HIM, W.ME)
        ]

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two frames for the same words, the lower is the better."""
        missing, unsure = len(self.missing), sum(found.why is not None for found in self.found.values())
        left = 2 * len(self.free_text) + len(self.loose)
        return missing + unsure + bool(self.faults), missing, len(self.faults), left, not self.verb.examples


NO_FRAME = Frame(Verb("", ()))
