"""Reads the value of one slot at one place: a name, a list, amounts, a number or a pattern."""

import re
from dataclasses import dataclass, replace

from parsers.names import NameMatch
from parsers.names.english import FUNCTION_WORDS
from parsers.orders.english import W
from parsers.orders.grammar import Slot, Takes
from parsers.orders.inflection import Form
from parsers.orders.numbers import ORDINALS, read_number
from parsers.orders.order import ALL, HALF, Amounts, Value
from parsers.orders.passage import LONGEST_NAME, Passage
from parsers.orders.reading import Why
from parsers.words import Span

_SHARES: dict[str, int | str] = {"all": ALL, "every": ALL, "half": HALF, "both": 2}
_SHARES |= dict.fromkeys(("a", "an", "another"), 1)
_BEFORE_A_NAME = frozenset({"of", "x", "more", "remaining", "other", "available", "new", "unit", "units"})
_SEPARATORS = frozenset({",", "and", "plus", "+", "-", "\n", "both"})
_NUMBERED = re.compile(r"(.+ )(\d{1,9})")
_PRONOUN_REACH = 60
_MOST_IN_A_SERIES = 50


@dataclass(slots=True)
class Found:
    """A slot's value, or the values that it may have, likeliest first."""

    options: list[Value]
    start: int
    end: int
    exact: bool = True
    why: Why | None = None
    span: Span = (0, 0)
    """The text that `why` is about."""
    amount: int | str | None = None


def read_value(passage: Passage, slot: Slot, at: int, limit: int, *, expected: bool) -> Found | None:
    """Where no value is `expected`, only one that is plainly there is taken. An `each` slot's is a list."""
    if slot.takes is Takes.NUMBER:
        return _number(passage, at, slot.after)
    if slot.takes is Takes.NAME and not slot.each:
        return read_name(passage, slot.among, at, expected=expected)
    if slot.takes is Takes.PATTERN and not slot.each:
        return _pattern(passage, slot.pattern, at)
    items = _items(passage, slot, at, limit, expected)
    if not items:
        return None
    found = Found([_joined(slot, items)], at, items[-1].end, all(item.exact for item in items))
    if doubtful := next((item for item in items if item.why), None):
        found.why, found.span = doubtful.why, doubtful.span
        found.options = [
            _joined(slot, [replace(item, options=[name]) if item is doubtful else item for item in items])
            for name in doubtful.options
        ]
    elif any(_is_miscounted(slot, item) for item in items):
        found.why, found.span = Why.MISSING_PART, passage.span(at, found.end)
    return found


def _is_miscounted(slot: Slot, item: Found) -> bool:
    return slot.counted if item.amount is None else item.amount == 1 and item.options[0] in slot.individuals


def read_name(passage: Passage, kind: str, at: int, *, expected: bool) -> Found | None:
    named = passage.named.get(at)
    if named and named.values.get(kind) and not _may_go_on(passage, named.end):
        return Found([named.values[kind]], at, named.end)
    is_described = (
        at + 1 in passage.named and kind in passage.named[at + 1].values and not passage.is_capitalised(at)
    )
    is_typed = (
        kind in named.values if named else expected and not is_described and _may_be_a_name(passage, kind, at)
    )
    return (_typed_name(passage, kind, at) if is_typed else None) or _stand_in(passage, kind, at, expected)


def _may_go_on(passage: Passage, at: int) -> bool:
    return passage.is_unknown(at) or passage.has(at, W.NUMBER)


def _may_be_a_name(passage: Passage, kind: str, at: int) -> bool:
    word, parts = passage.words[at], passage.parts[at]
    if passage.continues(at):
        return False
    if W.QUOTE in parts or word in passage.language.names[kind]:
        return True
    if parts:
        return passage.is_capitalised(at) and not passage.has(at - 1, W.STOP) and word not in FUNCTION_WORDS
    return at not in passage.mentions


def _typed_name(passage: Passage, kind: str, at: int) -> Found | None:
    word, is_english = passage.words[at], bool(passage.parts[at] - {W.QUOTE})
    match, end = passage.match(kind, at - (passage.words[at - 1] == "the"))
    end = max(end, at + 1)
    if match.sure and (match.exact or not is_english or end > at + 1 or passage.is_capitalised(at)):
        return Found([match.sure], at, end, match.exact) if end >= passage.phrase_ends.get(at, 0) else None
    if passage.words[end] == "of":  # "the tunnel of west"
        turned = passage.language.match(f"{passage.words[end + 1]} {word}", kind)
        if turned.sure and turned.exact:
            return Found([turned.sure], at, end + 2)
    return unsure_name(passage, kind, at) if match.fits and not is_english else None


def _stand_in(passage: Passage, kind: str, at: int, expected: bool) -> Found | None:
    word, parts, before = passage.words[at], passage.parts[at], passage.words[at - 1]
    if (W.ME in parts and word != "us") or word in ("himself", "herself") or (before, word) == ("and", "i"):
        me = passage.language.me_among(kind)
        return Found([me], at, passage.phrase_ends.get(at, at + 1)) if me else None
    is_possessive = word == "her" and (
        passage.is_content(at + 1)
        or passage.has(at + 1, W.ARTICLE)
        or (at + 1 in passage.mentions and passage.mentions[at + 1][0].form is Form.NOUN)
    )
    is_pronoun = (
        W.HIM in parts and not passage.has(at + 1, W.AUXILIARY) and not is_possessive and before != "with"
    )
    return antecedent(passage, kind, at) if is_pronoun and (expected or word in ("him", "her")) else None


def unsure_name(passage: Passage, kind: str, at: int) -> Found:
    match, end = passage.match(kind, at)
    why, names = candidates(match)
    return Found(list(names), at, end, False, why, passage.span(at, end))


def candidates(match: NameMatch) -> tuple[Why, tuple[str, ...]]:
    return (Why.SEVERAL_NAMES, match.fits) if len(match.fits) > 1 else (Why.NO_NAME, match.ranked)


def antecedent(passage: Passage, kind: str, at: int) -> Found | None:
    """The names in the nearest sentence that has any. Nobody calls themself "him"."""
    names: dict[Value, None] = {}
    for before in range(at - 1, max(-1, at - _PRONOUN_REACH), -1):
        if names and passage.has(before, W.STOP):
            break
        is_name = (
            before in passage.named and not passage.is_me(before) and passage.words[before - 1] != "than"
        )
        if is_name and (name := read_name(passage, kind, before, expected=False)):
            names |= dict.fromkeys(name.options)
    why = Why.SEVERAL_NAMES if len(names) > 1 else None
    return Found(list(names), at, at + 1, False, why, passage.span(at, at + 1)) if names else None


def _number(passage: Passage, at: int, nouns: tuple[str, ...]) -> Found | None:
    words = passage.words
    if words[at] in ORDINALS and words[at + 1] in ("one", *nouns):
        return Found([ORDINALS.index(words[at]) + 1], at, at + 2)
    signed = words[at] in ("-", "+") and passage.ends[at] == passage.starts[at + 1]
    number = read_number(words, at + signed)
    return number and Found([-number[0] if words[at] == "-" else number[0]], at, number[1])


def _pattern(passage: Passage, pattern: str, at: int) -> Found | None:
    start = passage.starts[at]
    match = re.match(rf"(?:{pattern})(?!\w)", passage.text[start : start + LONGEST_NAME], re.IGNORECASE)
    return Found([match[0]], at, passage.index_at(start + match.end(), at)) if match and match[0] else None


def _items(passage: Passage, slot: Slot, at: int, limit: int, expected: bool) -> list[Found]:
    items: list[Found] = []
    while at < limit and (found := _series(passage, slot, at, items) or _item(passage, slot, at, expected)):
        items += found
        at = start = found[-1].end
        while at < limit and passage.words[at] in _SEPARATORS - ({"both"} if at == start else set()):
            at += 1
        at -= passage.words[at - 1] == "both"
        between = passage.words[start:at]
        is_counted = passage.has(at, W.NUMBER) and (slot.takes is Takes.AMOUNTS or not between)
        is_bulleted = between[-1:] == ["-"] and (
            slot.takes is Takes.AMOUNTS or passage.words[items[0].start - 1] == "-"
        )
        if not is_counted and not is_bulleted and (not between or between[-1] in "-\n"):
            break
        if between == [","] and passage.is_me(at):  # a signature
            break
        expected = True
    return items


def _item(passage: Passage, slot: Slot, at: int, expected: bool) -> list[Found]:
    words = passage.words
    if slot.takes is Takes.PATTERN:
        return [found] if (found := _pattern(passage, slot.pattern, at)) else []
    amount = None
    if slot.takes is Takes.AMOUNTS and at not in passage.named:
        at += words[at] in ("my", "our", "the") and passage.has(at + 1, W.NUMBER)
        if number := read_number(words, at) or (words[at] in _SHARES and (_SHARES[words[at]], at + 1)):
            amount, at, expected = number[0], number[1], True
    for place in range(at, at + 5):
        if name := read_name(passage, slot.among, place, expected=expected):
            if words[name.end] == "of" and amount is not None and words[place] in _BEFORE_A_NAME:
                continue  # "two units of goblins"
            if slot.takes is not Takes.AMOUNTS:
                return [name]
            name.end += words[name.end] in ("unit", "units")
            name.amount = amount
            return [name if amount is not None else _counted_after(passage, name)]
        is_adjective = amount is not None and passage.is_unknown(place) and place + 1 in passage.named
        is_count = amount == ALL and passage.has(place, W.NUMBER)  # "all three heroes"
        is_small = (words[place] in _BEFORE_A_NAME or passage.has(place, W.FILLER)) and amount is not None
        if not (is_adjective or is_count or is_small or passage.has(place, W.ARTICLE)):
            break
    return []


def _counted_after(passage: Passage, name: Found) -> Found:
    """As in "warriors x20", "warriors: 20" and "warriors (20)"."""
    opener = passage.words[name.end]
    number = read_number(passage.words, name.end + (opener in ("x", ":", "(")))
    if number and opener[0] in "x:(" and not passage.words[number[1]].isalpha():
        name.amount, name.end = number
    return name


def _series(passage: Passage, slot: Slot, at: int, items: list[Found]) -> list[Found]:
    """The later names in "Goblins 1 and 2" and "Goblins 1-3"."""
    series = _NUMBERED.fullmatch(str(items[-1].options[0])) if items else None
    number = read_number(passage.words, at)
    if not series or not number or number[1] in passage.named:
        return []
    first = int(series[2]) + 1 if items[-1].end == at else number[0]
    names = [f"{series[1]}{each}" for each in range(first, min(number[0] + 1, first + _MOST_IN_A_SERIES))]
    known = {name.value for name in passage.language.grammar.vocabulary[slot.among]}
    return [Found([name], at, number[1]) for name in names] if known.issuperset(names) else []


def _joined(slot: Slot, items: list[Found]) -> Value:
    if slot.takes is not Takes.AMOUNTS:
        return list(dict.fromkeys(str(item.options[0]) for item in items))
    total: Amounts = {}
    for item in items:
        name, amount = str(item.options[0]), ALL if item.amount is None else item.amount
        before = total.get(name, 0)
        total[name] = before + amount if isinstance(before, int) and isinstance(amount, int) else amount
    return total
