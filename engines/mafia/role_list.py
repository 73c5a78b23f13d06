"""Reads the lines of a role list, as one host would write it for another."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from engines.mafia.catalog import Side
from engines.mafia.role_names import NUMBERS, Is, nearest, read_role, terms_in
from engines.mafia.roles import Role
from engines.table import BadSetup

MOST_PLAYERS = 100

_MARKUP = re.compile(r"\[/?(?:b|i|u|colou?r|size|list|li|\*)(?:=[^\]]*)?\]|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-–—•·*>]+|\d+[.)])\s*")
_COLON = re.compile(r"""(?:["“][^"“”]*["”]|\([^()]*\)|[^:=])*?(:|=|\s[-–—]\s|\t)""")
_FLAVOUR = re.compile(r'["“]([^"“”]*)["”]')
_BETWEEN_ROLES = re.compile(r"(?:[,;+&]|\band\b|\bvs\b\.?)(?![^()]*\))", re.IGNORECASE)
_EITHER = re.compile(r"(?:/|\bor\b)(?![^()]*\))", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"^(?:[x×]\s*(\d+)|(\d+|{'|'.join(NUMBERS)}|an?)(?:\s*×|\s*x\b|(?=\s)))(?![\s-]*shots?\b)", re.IGNORECASE
)
_COUNT_AFTER = re.compile(r"(?:\(\s*[x×]?\s*(\d+)\s*[x×]?\s*\)|(?:\bx|×)\s*(\d+))$", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """One role of a setup."""

    role: Role
    player: str = ""
    """Set where the GM deals it by hand."""


def tidy(line: str) -> str:
    """Without a forum's markup, a bullet or a remark."""
    line = _MARKUP.sub("", line).strip()
    return "" if line.startswith("#") else _BULLET.sub("", re.sub(r"\s#\s.*", "", line)).strip()


def heading_side(line: str) -> Side | None:
    """The alignment of a line that has nothing else: "Mafia (2):"."""
    terms = terms_in(_COUNT_AFTER.sub("", line.removesuffix(":").strip()))
    return terms[0].value if [term.part for term in terms] == [Is.SIDE] else None


def read_line(line: str, side: Side = Side.TOWN, players: Collection[str] = ()) -> list[Place]:
    """`Cop, 2x Goon`, or `Mafia: Goon, Goon`, or `PLAYER: ROLE "FLAVOUR NAME": TEXT`, parts optional."""
    left, right = _split(line)
    seated = {name.casefold() for name in players}
    if right and left.casefold() in seated:
        return dealt_to(left, read_line(right, side))
    if right.casefold() in seated:
        return dealt_to(right, read_line(left, side))
    if right.isdecimal():
        return read_line(f"{right}x {left}", side)
    if right and (heading := heading_side(left)) and _starts_a_role(right):
        return read_line(right, heading)
    if right and not _FLAVOUR.search(left) and _starts_a_role(right, wholly=_has_a_role(left)):
        return dealt_to(left, read_line(right, side))
    flavour = _FLAVOUR.search(left)
    left = _FLAVOUR.sub(" ", left)
    if _EITHER.search(left):
        raise BadSetup('for the dice to choose, write each setup in full, with a line "or" between them.')
    parts = [part for part in _BETWEEN_ROLES.split(left) if part.strip()] or [left]
    if len(parts) > 1 and (flavour or right):
        raise BadSetup("a role with a flavour name or a text needs a line of its own.")
    return [place for part in parts for place in places(part, side, flavour[1] if flavour else "", right)]


def places(words: str, side: Side, flavour: str = "", text: str = "") -> list[Place]:
    """A role, and how many there are of it."""
    words, count = words.strip(" .\t"), 1
    if found := _COUNT_BEFORE.search(words) or _COUNT_AFTER.search(words):
        typed = (found[1] or found[2]).lower()
        count = int(typed[:9]) if typed.isdecimal() else NUMBERS.get(typed, 1)
        words = words[: found.start()] + words[found.end() :]
    if count > MOST_PLAYERS:
        raise BadSetup(f"a game has at most {MOST_PLAYERS} players.")
    role = read_role(words, side, described=bool(text))
    return [Place(replace(role, flavour=flavour.strip(), text=text.strip()))] * count


def dealt_to(player: str, dealt: list[Place]) -> list[Place]:
    if player and len(dealt) != 1:
        raise BadSetup(f"{player} can have only one role.")
    return [replace(place, player=player.strip()) for place in dealt]


def _split(line: str) -> tuple[str, str]:
    colon = _COLON.match(line)
    return (line[: colon.start(1)].strip(), line[colon.end() :].strip()) if colon else (line, "")


def _has_a_role(words: str) -> bool:
    named = any(term.part in (Is.SIDE, Is.KIND, Is.PLAIN, Is.JACK) for term in terms_in(words))
    return named or "custom" in words.lower().split()


def _starts_a_role(words: str, *, wholly: bool = False) -> bool:
    """As against a sentence of the GM's. Unless `wholly`, it may end in the name of a role of their own."""
    first = _BETWEEN_ROLES.split(_FLAVOUR.sub(" ", _split(words)[0]))[0]
    terms = terms_in(_COUNT_AFTER.sub("", _COUNT_BEFORE.sub("", first.strip())))
    unknown = [term for term in terms if term.part is Is.UNKNOWN and not nearest(term.name)]
    return bool(terms) and len(unknown) <= (0 if wholly else 2) and terms[0] not in unknown
