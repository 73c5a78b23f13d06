"""Reads several names: "Ada, Bo and Cy", "Goblins 1-3"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from parsers.names import match_name
from parsers.orders.english import (
    BOUNDARIES,
    COMMON_WORDS,
    HELPING_VERBS,
    LINKING_VERBS,
    NEW_LINE,
    words,
)
from parsers.orders.found import Found
from parsers.orders.naming import read_name, unsure_name
from parsers.orders.order import ALL, Value
from parsers.orders.passage import Passage

SEPARATORS = words(", and plus +")
_LONGEST_LIST = 50
_NUMBERED = re.compile(r"(.+ )(\d{1,9})")
_RANGE_END = re.compile(r"[-–](\d\d?)\b")


class Item(NamedTuple):
    name: Found
    amount: int | str = ALL


ItemReader = Callable[[Passage, str, int, bool], Item | None]


def read_names(passage: Passage, among: str, at: int, *, expected: bool, subject: bool) -> Found | None:
    items = read_list(passage, among, at, read_item, expected, subject)
    return joined(items, at, lambda names: list(dict.fromkeys(names)))


def read_list(
    passage: Passage, among: str, at: int, read: ItemReader, expected: bool, subject: bool
) -> list[Item]:
    items: list[Item] = []
    counted = read is not read_item
    bulleted = passage.words[at - 1] == "-" or counted
    item = read(passage, among, at, expected)
    while item and len(items) < _LONGEST_LIST:
        items += [item, *_rest_of_range(passage, among, item)]
        item = items[-1]
        at = _after_separator(passage, item.name.end, bulleted=bulleted, counted=counted)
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


def _unknown_name(passage: Passage, among: str, at: int, read: ItemReader) -> Item | None:
    """The second name in "scan Ada and Zed" is asked about, not dropped."""
    is_name = read is read_item and passage.is_capitalised(at) and not passage.mentions(at)
    known = passage.words[at] in COMMON_WORDS or not passage.grammar.vocabulary.get(among)
    return Item(unsure_name(passage, among, at)) if is_name and not known else None


def _after_separator(passage: Passage, at: int, *, bulleted: bool, counted: bool) -> int:
    word, following = passage.words[at : at + 2]
    if word == NEW_LINE and following == "-" and bulleted:
        return at + 2
    if word == NEW_LINE and following == "and" and passage.words[at + 2].isdigit():
        return at + 2
    if word.isdigit() and following.isalpha() and counted:  # "25 warriors 3 wizards"
        return at
    if word == NEW_LINE and following.isdigit() and passage.words[at + 2].isalpha():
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


def _rest_of_range(passage: Passage, among: str, first: Item) -> list[Item]:
    """The second and third names in "Goblins 1-3"."""
    at, series = first.name.end, _NUMBERED.fullmatch(str(first.name.options[0]))
    last = _RANGE_END.match(passage.tokens.text, passage.tokens.ends[at - 1])
    if not series or not last:
        return []
    names = [f"{series[1]}{number}" for number in range(int(series[2]) + 1, int(last[1]) + 1)]
    if not {name.value for name in passage.grammar.vocabulary[among]}.issuperset(names):
        return []
    return [Item(Found([name], at, passage.tokens.index_at(last.end(), at))) for name in names]


def _next_in_series(passage: Passage, among: str, at: int, last: Item) -> Item | None:
    """The second name in "Goblins 1 and 2"."""
    series = _NUMBERED.fullmatch(str(last.name.options[0]))
    if not series or not passage.words[at].isdigit() or read_name(passage, among, at + 1, expected=False):
        return None
    match = match_name(series[1] + passage.words[at], passage.grammar.vocabulary[among])
    whole = match.sure and match.sure.endswith(passage.words[at])
    return Item(Found([str(match.sure)], at, at + 1)) if whole else None


def read_item(passage: Passage, among: str, at: int, expected: bool) -> Item | None:
    name = _speaker(passage, among, at) or read_name(passage, among, at, expected=expected)
    return Item(name) if name else None


def _speaker(passage: Passage, among: str, at: int) -> Found | None:
    """The last name in "Grik and I"."""
    joined = passage.words[at] == "i" and passage.words[at - 1] == "and"
    return Found([passage.grammar.me], at, at + 1) if joined and passage.has_me(among) else None


def joined(items: list[Item], at: int, value: Callable[[list[str]], Value]) -> Found | None:
    if not items:
        return None
    names = [str(item.name.options[0]) for item in items]
    found = Found([value(names)], at, items[-1].name.end, all(item.name.exact for item in items))
    for place, (name, _) in enumerate(items):
        if name.why and not found.why:
            found.why, found.span = name.why, name.span
            found.options = [value([*names[:place], str(one), *names[place + 1 :]]) for one in name.options]
    return found
