"""Reads several names, with or without amounts: "Ada, Bo and Cy", "20 warriors and both clerics"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from parsers.names import match_name
from parsers.orders.english import (
    ARTICLES,
    BOUNDARIES,
    COMMON_WORDS,
    HELPING_VERBS,
    LINKING_VERBS,
    NEW_LINE,
    words,
)
from parsers.orders.found import Found
from parsers.orders.naming import read_name, unsure_name
from parsers.orders.numbers import read_number
from parsers.orders.order import ALL, HALF, Amounts, Value
from parsers.orders.passage import Passage

_SHARES: dict[str, int | str] = {
    "all": ALL,
    "every": ALL,
    "half": HALF,
    "both": 2,
    "a": 1,
    "an": 1,
    "another": 1,
}
_BEFORE_A_NAME = words("of x more remaining other available") | ARTICLES
_COUNTED = words("unit units")
SEPARATORS = words(", and plus")
_LONGEST_LIST = 50


class _Item(NamedTuple):
    name: Found
    amount: int | str = ALL


_ItemReader = Callable[[Passage, str, int, bool], _Item | None]


def read_names(passage: Passage, among: str, at: int, *, expected: bool, subject: bool) -> Found | None:
    items = _read_list(passage, among, at, _named, expected, subject)
    return _joined(items, at, lambda names: list(dict.fromkeys(names)))


def read_amounts(passage: Passage, among: str, at: int, *, expected: bool, subject: bool) -> Found | None:
    items = _read_list(passage, among, at, _counted, expected, subject)

    def amounts(names: list[str]) -> Amounts:
        total: Amounts = {}
        for name, (_, amount) in zip(names, items, strict=True):
            before = total.get(name, 0)
            total[name] = before + amount if isinstance(before, int) and isinstance(amount, int) else amount
        return total

    return _joined(items, at, amounts)


def _read_list(
    passage: Passage, among: str, at: int, read: _ItemReader, expected: bool, subject: bool
) -> list[_Item]:
    items: list[_Item] = []
    bulleted = passage.words[at - 1] == "-" or read is _counted
    item = read(passage, among, at, expected)
    while item and len(items) < _LONGEST_LIST:
        items.append(item)
        at = _after_separator(passage, item.name.end, bulleted=bulleted)
        if not at:
            break
        item = _next_in_series(passage, among, at, item) or read(passage, among, at, False)
        if not item and passage.words[at - 1] == "and":
            item = read(passage, among, at, True)
            item = item or _unknown_name(passage, among, at, read)
            item = item if item and passage.words[item.name.end] in BOUNDARIES else None
        if item and not subject and _starts_clause(passage, item.name):
            break
    return items


def _unknown_name(passage: Passage, among: str, at: int, read: _ItemReader) -> _Item | None:
    """The second name in "scan Ada and Zed" is asked about, not dropped."""
    is_name = read is _named and passage.is_capitalised(at) and not passage.mentions(at)
    known = passage.words[at] in COMMON_WORDS or not passage.grammar.vocabulary.get(among)
    return _Item(unsure_name(passage, among, at)) if is_name and not known else None


def _after_separator(passage: Passage, at: int, *, bulleted: bool) -> int:
    word, following = passage.words[at : at + 2]
    if word == NEW_LINE and following == "-" and bulleted:
        return at + 2
    if word in (NEW_LINE, "+") and following.isdigit() and passage.words[at + 2].isalpha():
        return at + 1
    after = passage.tokens.skip(at, SEPARATORS, 2)
    return after if after > at else 0


def _starts_clause(passage: Passage, name: Found) -> bool:
    """In "scan Ada, Bo is lying" and "attack Ada and Bo flees", Bo is not on the list."""
    word = passage.words[name.end]
    if passage.words[name.start] == "i":
        return True
    if word == ":":
        return passage.words[name.start - 1] != "and"
    helped = word in HELPING_VERBS and word != "to"
    return helped or word in LINKING_VERBS or bool(passage.mentions(name.end))


def _next_in_series(passage: Passage, among: str, at: int, last: _Item) -> _Item | None:
    """The second name in "Goblins 1 and 2"."""
    series = re.fullmatch(r"(.+ )\d+", str(last.name.options[0]))
    if not series or not passage.words[at].isdigit() or read_name(passage, among, at + 1, expected=False):
        return None
    match = match_name(series[1] + passage.words[at], passage.grammar.vocabulary[among])
    whole = match.sure and match.sure.endswith(passage.words[at])
    return _Item(Found([str(match.sure)], at, at + 1)) if whole else None


def _named(passage: Passage, among: str, at: int, expected: bool) -> _Item | None:
    name = _speaker(passage, among, at) or read_name(passage, among, at, expected=expected)
    return _Item(name) if name else None


def _speaker(passage: Passage, among: str, at: int) -> Found | None:
    """The last name in "Grik and I"."""
    joined = passage.words[at] == "i" and passage.words[at - 1] == "and"
    return Found([passage.grammar.me], at, at + 1) if joined and passage.has_me(among) else None


def _counted(passage: Passage, among: str, at: int, expected: bool) -> _Item | None:
    tokens, word = passage.tokens, passage.words[at]
    if word not in ARTICLES and not word.isdigit() and _amount(passage, at):  # "All Saints", "Two Blades"
        match, end = passage.match(among, at)
        if match.sure and match.exact:
            return _Item(Found([match.sure], at, end))
    at += word in ("my", "our", "the") and _amount(passage, at + 1) is not None
    if amount := _amount(passage, at):
        count, start = amount
        start = tokens.skip(start, _COUNTED, passage.words[start + 1] == "of")
        for place in range(start, tokens.skip(start, _BEFORE_A_NAME) + 1):
            if name := read_name(passage, among, place, expected=expected or isinstance(count, int)):
                return _Item(replace(name, end=tokens.skip(name.end, _COUNTED, 1)), count)
        return None
    if not (item := _named(passage, among, at, expected)):
        return None
    end = tokens.skip(item.name.end, _COUNTED, 1)
    count, end = _amount_after(passage, among, end) or (ALL, end)
    return _Item(replace(item.name, end=end), count)


def _amount(passage: Passage, at: int) -> tuple[int | str, int] | None:
    word = passage.words[at]
    return read_number(passage.tokens, at) or ((_SHARES[word], at + 1) if word in _SHARES else None)


def _amount_after(passage: Passage, among: str, at: int) -> tuple[int | str, int] | None:
    """As in "warriors x20", "warriors: 20" and "warriors (20)"."""
    opener = passage.words[at]
    number = read_number(passage.tokens, at + (opener in ("x", "×", ":", "(")))
    if not number or read_name(passage, among, number[1], expected=False):
        return None
    count, end = number
    if opener == "(":
        return (count, end + 1) if passage.words[end] == ")" else None
    return number if opener[0] in "x×" or passage.words[end] in BOUNDARIES else None


def _joined(items: list[_Item], at: int, value: Callable[[list[str]], Value]) -> Found | None:
    if not items:
        return None
    names = [str(item.name.options[0]) for item in items]
    found = Found([value(names)], at, items[-1].name.end, all(item.name.exact for item in items))
    for place, (name, _) in enumerate(items):
        if name.why and not found.why:
            found.why, found.span = name.why, name.span
            found.options = [value([*names[:place], str(one), *names[place + 1 :]]) for one in name.options]
    return found
