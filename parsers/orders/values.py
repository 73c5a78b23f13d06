"""What a token is worth to a slot: a name, a list, amounts or a number."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from parsers.names import NameMatch
from parsers.orders.grammar import PLAYERS, Slot, Takes, Verb
from parsers.orders.numbers import ORDINALS
from parsers.orders.order import ALL, Amounts, Value, names_in
from parsers.orders.parts import Tags, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.tokens import EDGE, Item, Token
from parsers.words import Span

_PRONOUN_REACH = 60
_UNLIKE = {("her", "his"), ("him", "herself"), ("her", "himself")}
"""After "Bo can have his swing", "her" is somebody else."""
FREE_TEXT = (Takes.PHRASE, Takes.MESSAGE)


@dataclass(slots=True)
class Found:
    """A slot's value, or the values that it may have, likeliest first. An `each` slot's is a list."""

    options: list[Value]
    token: Token = EDGE
    why: Why | None = None
    span: Span = (0, 0)
    """The text that `why` is about."""

    @property
    def value(self) -> Value:
        return self.options[0]

    @property
    def names(self) -> set[str]:
        return {name.casefold() for name in names_in(self.value)}

    @property
    def amounts(self) -> Amounts:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def is_plain(self) -> bool:
        """It was named outright, and not by a pronoun or in free words."""
        return bool(self.token.items) and W.GUESSED not in self.token.tags and not self.why

    @property
    def is_anothers_name(self) -> bool:
        return self.token.has(W.NAME, W.HIM) and W.SELF not in self.token.tags

    @property
    def is_stand_in(self) -> bool:
        """Some everyday word only stood where a name might: "recruit a hero"."""
        return self.why is Why.NO_NAME and W.TITLE not in self.token.tags


@dataclass(slots=True, eq=False)
class Filled:
    """A verb, with the values that have been found for its slots."""

    verb: Verb
    found: dict[str, Found] = field(default_factory=dict)
    cues: set[str] = field(default_factory=set)

    @property
    def open(self) -> list[Slot]:
        return [
            slot
            for slot in self.verb.slots
            if slot.name not in self.found or self.found[slot.name].is_stand_in
        ]

    @property
    def objects(self) -> list[Found]:
        return [self.found[one.name] for one in self.verb.slots if one.name in self.found and not one.subject]

    @property
    def values(self) -> list[Token]:
        return [found.token for found in self.objects]

    @property
    def subject(self) -> Found | None:
        return next((self.found.get(slot.name) for slot in self.verb.slots if slot.subject), None)

    @property
    def names(self) -> set[str]:
        return set().union(*(found.names for found in self.found.values()))

    @property
    def doers(self) -> set[str]:
        return subject.names if (subject := self.subject) else set()

    @property
    def takes(self) -> set[str]:
        return traits(self.verb.slots)


def kind_of(slot: Slot) -> str:
    return slot.pattern or slot.among


def traits(slots: Iterable[Slot]) -> set[str]:
    """What the tables know of slots: what they take, their lead words, and the like."""
    return set().union(*map(traits_of, slots))


def traits_of(slot: Slot) -> Tags:
    return _traits(
        slot.takes, slot.after, slot.required, slot.subject, slot.among == PLAYERS and not slot.pattern
    )


@lru_cache(maxsize=1024)
def _traits(takes: Takes, after: tuple[str, ...], required: bool, subject: bool, of_players: bool) -> Tags:
    facts = {
        "required": required,
        "subject": subject,
        "led": after,
        "free": takes is Takes.PHRASE and not after,
    }
    facts |= {"player": of_players and takes in (Takes.NAME, Takes.NAMES), "shared": of_players and subject}
    return frozenset({takes.name.lower(), *after, *(fact for fact, holds in facts.items() if holds)})


def quotation(passage: Passage, token: Token) -> Found | None:
    words = passage.typed(token.span)[1:-1].strip() if W.QUOTE in token.tags else ""
    return Found([words], token) if words else None


def value_of(token: Token, slot: Slot) -> Found | None:
    if slot.takes is Takes.NUMBER:
        return _number(token)
    kind, items = kind_of(slot), token.items
    if not items or any(kind not in item.values for item in items):
        return None
    names = [item.values[kind][0] for item in items]
    for place, item in enumerate(items):
        if item.why or len(item.values[kind]) > 1:
            others = ([*names[:place], name, *names[place + 1 :]] for name in item.values[kind])
            options = [_joined(slot, token, each) for each in others]
            return Found(options, token, item.why or Why.SEVERAL_NAMES, item.span)
    if len(items) > 1 and slot.takes in (Takes.NAME, Takes.PATTERN) and not slot.each:
        return Found(list(names), token, Why.EITHER_OR, token.span)
    is_miscounted = slot.takes is Takes.AMOUNTS and any(
        (slot.counted and item.amount is None) or (name in slot.individuals and _is_one(token, item))
        for item, name in zip(items, names, strict=True)
    )
    why = Why.MISSING_PART if is_miscounted else None
    return Found([_joined(slot, token, names)], token, why, token.span)


def _is_one(token: Token, item: Item) -> bool:
    return item.amount == 1 or (item.amount is None and len(token.items) == 1 and token.word[-1] != "s")


def _joined(slot: Slot, token: Token, names: list[str]) -> Value:
    if slot.takes is not Takes.AMOUNTS:
        return list(dict.fromkeys(names)) if slot.each or slot.takes is Takes.NAMES else names[0]
    total: Amounts = {}
    for item, name in zip(token.items, names, strict=True):
        amount, before = ALL if item.amount is None else item.amount, total.get(name, 0)
        total[name] = before + amount if isinstance(before, int) and isinstance(amount, int) else amount
    return total


def _number(token: Token) -> Found | None:
    sign = token.before
    if token.word in ORDINALS and token.after.has("one", W.ORDER):
        return Found([ORDINALS.index(token.word) + 1], token)
    if token.number is None or (sign.has(W.MEASURE) and not sign.has(W.ORDER, W.NAME)):
        return None
    is_negative = sign.word == "-" and sign.span[1] == token.span[0]
    return Found([-token.number if is_negative else token.number], token)


def antecedent(pronoun: Token, slot: Slot) -> Found | None:
    """The names in the nearest sentence that has any. Nobody calls themself "him"."""
    found, reaches_back = list[Found](), False
    is_idiom = (
        pronoun.word == "it" and pronoun.before.has(W.LIGHT) and pronoun.after.word != "up"
    )  # "make it so"
    for token in pronoun.backwards(_PRONOUN_REACH):
        if (found and token.has(W.STOP, W.BUT) and not reaches_back) or (is_idiom and token.has(W.STOP)):
            break
        # In "She knew Bo's rank", Bo is not the one who is talked of.
        is_owned = bool(found) and found[-1].token.after.word == "'s"
        reaches_back = is_owned and (reaches_back or token.has("he", "she"))
        is_candidate = token.items and not token.has(W.SELF, W.ME, W.GUESSED, W.ALL, W.OTHERS, W.NOBODY, W.WE)
        may_be_a_source = W.PLAYER not in token.tags or W.TOWARDS in pronoun.before.tags  # "from Ada to her"
        is_left = token.lead.has("than", "off", W.EXCEPT, *[W.SOURCE] * may_be_a_source)
        is_left |= any((pronoun.word, one.word) in _UNLIKE for one in token.onwards(3))
        if is_candidate and not is_left and (value := value_of(token, slot)):
            is_several = len(token.items) > 1 and pronoun.word in ("him", "her", "his")
            value.why = Why.SEVERAL_NAMES if is_several else value.why
            found += [value] if all(one.value != value.value for one in found) else []
    if not found:
        return None
    why = Why.SEVERAL_NAMES if len(found) > 1 else found[0].why
    return Found([value for one in found for value in one.options], pronoun, why, pronoun.span)


def the_two(pronoun: Token, slot: Slot) -> Found | None:
    """As in "swap those two", where just two have been named."""
    named = (value_of(token, slot) for token in pronoun.backwards(_PRONOUN_REACH) if W.PLAYER in token.tags)
    sure = [one for one in named if one and not one.why]
    names = list(dict.fromkeys(name for one in reversed(sure) for name in names_in(one.value)))
    return Found([names], pronoun) if len(names) == 2 else None


def unknown_name(passage: Passage, token: Token, slot: Slot) -> Found | None:
    """Where other words stand in a name's place, every name is offered."""
    match = passage.match(slot.among, token.span[0])
    why, names = candidates(match)
    span = token.span[0], token.span[0] + match.length if match.length else token.span[1]
    options: list[Value] = [[name] if slot.each else name for name in names]
    return Found(options, token, why, span) if options else None


def candidates(match: NameMatch) -> tuple[Why, tuple[str, ...]]:
    return (Why.SEVERAL_NAMES, match.fits) if len(match.fits) > 1 else (Why.NO_NAME, match.ranked)
