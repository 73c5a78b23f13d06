"""Reads names with their amounts: "20 warriors and both clerics", "everything except the wizards"."""

from dataclasses import replace

from parsers.orders.english import ARTICLES, BOUNDARIES, words
from parsers.orders.found import Found
from parsers.orders.grammar import Slot
from parsers.orders.lists import Item, joined, read_item, read_list
from parsers.orders.naming import read_name
from parsers.orders.numbers import read_number
from parsers.orders.order import ALL, HALF, Amounts
from parsers.orders.passage import Passage
from parsers.orders.phrases import listed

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
_EXCEPT = listed("except, except for, but, but not, excluding, minus, bar, apart from, other than")


def read_amounts(passage: Passage, slot: Slot, at: int, *, expected: bool, subject: bool) -> Found | None:
    items = read_list(passage, slot.among, at, _counted, expected, subject)
    if len(items) == 1 and not subject and passage.words[at + 1] == ":" and items[0].name.end == at + 1:
        items = read_list(passage, slot.among, at + 2, _counted, False, False) or items  # "Troops: 20 men"
    if slot.exceptions and len(items) == 1 and items[0].amount == ALL:
        items += _excepted(passage, slot.among, items[0].name.end)

    def amounts(names: list[str]) -> Amounts:
        total: Amounts = {}
        for name, (_, amount) in zip(names, items, strict=True):
            before = total.get(name, 0)
            total[name] = before + amount if isinstance(before, int) and isinstance(amount, int) else amount
        return total

    return joined(items, at, amounts)


def _excepted(passage: Passage, among: str, at: int) -> list[Item]:
    """Whole kinds only: "all but 5 warriors" is left for somebody to work out."""
    at = _EXCEPT.end(passage.tokens, at + (passage.words[at] == ","))
    items = read_list(passage, among, at, _counted, False, False) if at else []
    whole = all(item.amount == ALL for item in items)
    return [Item(item.name, 0) for item in items] if whole else []


def _counted(passage: Passage, among: str, at: int, expected: bool) -> Item | None:
    tokens, word = passage.tokens, passage.words[at]
    if word not in ARTICLES and not word.isdigit() and _amount(passage, at):  # "All Saints", "Two Blades"
        match, end = passage.match(among, at)
        if match.sure and match.exact:
            return Item(Found([match.sure], at, end))
    at += word in ("my", "our", "the") and _amount(passage, at + 1) is not None
    if amount := _amount(passage, at):
        count, start = amount
        start = tokens.skip(start, _COUNTED, passage.words[start + 1] == "of")
        for place in range(start, tokens.skip(start, _BEFORE_A_NAME) + 1):
            if name := read_name(passage, among, place, expected=expected or isinstance(count, int)):
                return Item(replace(name, end=tokens.skip(name.end, _COUNTED, 1)), count)
        return None
    if not (item := read_item(passage, among, at, expected)):
        return None
    end = tokens.skip(item.name.end, _COUNTED, 1)
    count, end = _amount_after(passage, among, end) or (ALL, end)
    return Item(replace(item.name, end=end), count)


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
