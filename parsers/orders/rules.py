"""The reader's judgements are tables. Each row is a verdict, the terms that must all hold, and an example:

    TALK   mood:LATER|AGO !frame.faults [WE will]   # "I will scan Ada next week"

The first row that holds decides. A term is about an attribute of what is being judged, and `!` denies it.

    `path`            holds if the attribute is true
    `path:A|b`        holds if it has any of those parts or words. An underscore is a space
    `path[pattern]`   holds if that list of tokens begins so. With no path, it is `tokens`

A pattern's elements each take one token, by its parts or words. `!` takes any other token, `_` any at all,
and `$` is the end. `?` makes an element optional, and `*` repeats it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, TypeVar

from parsers.orders.parts import PART_NAMES, Tags
from parsers.orders.tokens import Token

T = TypeVar("T")
_Element = tuple[Tags, bool, str]
"""What a token may be, whether that is denied, and how many times."""
_Term = tuple[Callable[[Any], Any], Tags | None, list[_Element], bool]
"""What it is about, the tags or else the pattern that it asks for, and whether it is denied."""
_TERM = re.compile(r"(?=\S)(!?)([\w.]*)(?::(\S+)|\[(.*?)\](?!\S))?")


class Table(Generic[T]):
    def __init__(self, verdicts: Mapping[str, T], default: T, rows: str) -> None:
        self._verdicts, self._default, self.text = verdicts, default, rows

    @cached_property
    def rows(self) -> list[tuple[T, list[_Term]]]:
        lines = (line.partition(" # ")[0].strip() for line in self.text.splitlines())
        rows = [line.partition(" ") for line in lines if line]
        return [(self._verdicts[verdict], [*map(_term, _TERM.findall(terms))]) for verdict, _, terms in rows]

    def __call__(self, judged: object) -> T:
        for verdict, terms in self.rows:
            for get, tags, pattern, is_denied in terms:
                found = get(judged)
                if pattern:
                    found = _fits(pattern, found)
                elif tags and isinstance(found, str):
                    found = found in tags
                elif tags:
                    found = not tags.isdisjoint(found.tags if hasattr(found, "tags") else found)
                if (not found) is not is_denied:
                    break
            else:
                return verdict
        return self._default


def rule(rows: str) -> Table[bool]:
    """Its verdicts are yes and no. Where no row holds, it is no."""
    return Table({"yes": True, "no": False}, False, rows)


def _term(written: tuple[str, str, str, str]) -> _Term:
    denial, path, names, pattern = written
    tags = _tags(names) if names else None
    return attrgetter(path or "tokens"), tags, [*map(_element, pattern.split())], bool(denial)


def _tags(names: str) -> Tags:
    if unknown := {name for name in names.split("|") if name.isupper()} - PART_NAMES:
        raise ValueError(f"no such part: {unknown}")
    return frozenset(name if name.isupper() else name.replace("_", " ") for name in names.split("|"))


def _element(text: str) -> _Element:
    times = text[-1] if text[-1] in "?*$" else ""
    return _tags(text.removeprefix("!").removesuffix(times)), text[0] in "!_", times


def _fits(elements: list[_Element], tokens: Sequence[Token]) -> bool:
    """Follows every way through at once, so the work is in line with the length."""
    places, size = {0}, len(tokens)
    for tags, is_denied, times in elements:
        if times == "$":
            return size in places
        reached = set(places) if times else set()
        for at in places:
            while at < size and tags.isdisjoint(tokens[at].tags) == is_denied:
                at += 1
                is_done = times != "*" or at in reached
                reached.add(at)
                if is_done:
                    break
        if not (places := reached):
            return False
    return True
