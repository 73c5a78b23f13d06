"""Reads lieutenants: "Grik the Scout and Vex (Necromancer)", one to a line, or under labels of their own."""

import re
from collections.abc import Sequence

from engines.echo_deep.sheet import LIEUTENANTS, LieutenantSheet
from engines.echo_deep.sheet_phrases import name_in, split_name
from parsers.sheets import Field

_NEXT_IN_LINE = re.compile(r"(?:;|,? and|,? &|(?<=\)),) (?=[A-Z])|, (?=[A-Z]\S+ (?:the |\())")
_TITLE_START = re.compile(r",? (?:the|is (?:an?|my|the)|titled) ")
_INTRODUCTION = re.compile(rf"[A-Z]\S+(?:{_TITLE_START.pattern}| \()[A-Z]")
_PROSE_START = re.compile(r"(?:he|she|they|it|his|her|their|both|each|why|i|serves?)\b", re.IGNORECASE)


def add_lieutenants(earlier: list[LieutenantSheet], fields: Sequence[Field]) -> list[LieutenantSheet]:
    """A full list with a new name in it replaces the earlier one. Anything less corrects it or adds to it."""
    written: list[LieutenantSheet] = []
    for field, following in zip(fields, [*(field.label for field in fields[1:]), ""], strict=False):
        if field.label != "title":
            written += [found for line in field.value.splitlines() for found in _in_line(line)]
            continue
        untitled = [lieutenant for lieutenant in earlier if not lieutenant.title]
        for lieutenant in written[-1:] or untitled[:1]:
            lieutenant.title = name_in(field.first_line)
        # The next one may follow on the same line: "Grik, Title: Scout. Vex, Title: Spy".
        further = re.split(r"[.;] ", field.first_line)[1:][-1:] if following == "title" else []
        lines = field.value.splitlines()[1:] or further
        written += [found for line in lines for found in _in_line(line)]
    by_name = {lieutenant.name.casefold(): lieutenant for lieutenant in earlier}
    if len(written) >= min(LIEUTENANTS) and any(new.name.casefold() not in by_name for new in written):
        by_name = {}
    for new in written:
        by_name.setdefault(new.name.casefold(), new)
    # Backwards, so that the first mention wins: "Grik is a coward" may follow "Grik the Scout".
    for name, title in reversed([(each.name.casefold(), each.title) for each in written if each.title]):
        by_name[name].title = title
    return list(by_name.values())


def _in_line(line: str) -> list[LieutenantSheet]:
    """After a line's first sentence, only a capitalised title marks a new lieutenant out from description."""
    first, *later = re.split(r"(?<=\w{3}\.) ", line)
    opening = [] if _PROSE_START.match(first) else map(_lieutenant, _NEXT_IN_LINE.split(first))
    found = [each for each in opening if each.title or each.name.istitle()]
    return found + [_lieutenant(sentence) for sentence in later if _introduces(sentence)]


def _introduces(sentence: str) -> bool:
    return bool(_INTRODUCTION.match(sentence)) and not _PROSE_START.match(sentence)


def _lieutenant(words: str) -> LieutenantSheet:
    name, rest = split_name(_TITLE_START.sub(", ", words, count=1))
    rest = rest.replace(")", ".").removeprefix("my ")
    return LieutenantSheet(name, "" if _PROSE_START.match(rest) or not name else name_in(rest))
