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
from typing import Any, Generic, TypeVar

from parsers.orders.parts import PART_NAMES, Tags
from parsers.orders.tokens import Token, tags_in

T = TypeVar("T")
_Element = tuple[Tags, bool, str]
"""What a token may be, whether that is denied, and how many times."""
_TERM = re.compile(r"(?=\S)(!?)([\w.]*)(?::(\S+)|\[(.*?)\](?!\S))?")


class Table(Generic[T]):
    def __init__(self, verdicts: Mapping[str, T], default: T, rows: str) -> None:
        self._verdicts, self._default, self.text = verdicts, default, rows

    @property
    def rows(self) -> list[tuple[str, list[re.Match[str]]]]:
        lines = (line.partition(" # ")[0].strip() for line in self.text.splitlines())
        rows = [line.partition(" ") for line in lines if line]
        return [(verdict, [*_TERM.finditer(terms)]) for verdict, _, terms in rows]

    @cached_property
    def _decide(self) -> Callable[[object], T]:
        """The rows as one function, which asks for each attribute once at most. That is twice as fast."""
        source = _Source()
        tests = [source.row(terms, self._verdicts[verdict]) for verdict, terms in self.rows]
        lines = [" = ".join([*source.kept.values(), "..."]), *tests, f"return {source.name(self._default)}"]
        exec("\n    ".join(["def decide(judged):", *lines]), source.values)
        decide: Callable[[object], T] = source.values["decide"]
        return decide

    def __call__(self, judged: object) -> T:
        return self._decide(judged)


def rule(rows: str) -> Table[bool]:
    """Its verdicts are yes and no. Where no row holds, it is no."""
    return Table({"yes": True, "no": False}, False, rows)


class _Source:
    """Writes the terms of one table as Python."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {"fits": _fits, "tags_in": tags_in}
        self.kept: dict[str, str] = {}

    def name(self, value: object) -> str:
        self.values[name := f"value{len(self.values)}"] = value
        return name

    def row(self, terms: list[re.Match[str]], verdict: object) -> str:
        return f"if {' and '.join(map(self._test, terms)) or True}: return {self.name(verdict)}"

    def _once(self, expression: str) -> str:
        kept = self.kept.setdefault(expression, f"kept{len(self.kept)}")
        return f"({kept} if {kept} is not ... else ({kept} := {expression}))"

    def _test(self, term: re.Match[str]) -> str:
        denial, path, names, pattern = term.groups()
        test = found = self._once(f"judged.{path or 'tokens'}")
        if names:
            test = f"not {self.name(_tags(names))}.isdisjoint(getattr(one := {found}, 'tags', one))"
        elif pattern:
            elements = [*map(_element, pattern.split())]
            # Most patterns fail for want of some word, which is quicker to find out than where it stands.
            needed = [self.name(tags) for tags, is_denied, times in elements if not (is_denied or times)]
            has = "".join(f"not {one}.isdisjoint({self._once(f'tags_in({found})')}) and " for one in needed)
            test = f"({has}fits({self.name(elements)}, {found}))"
        return f"not {test}" if denial else test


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
