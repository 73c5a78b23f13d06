"""Dice as players write them: 2d6+1, 4d6kh3, d%, 3d6!, 4dF, d20+5 with advantage.

It is part of the rules: an export verifies only as long as the same words ask for the same dice.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from engines.dice import Dice, Key
from engines.events import Refused

MOST_DICE, MOST_SIDES, MOST_TERMS, MOST_EXPLOSIONS, LARGEST_NUMBER = 100, 1000, 10, 20, 1_000_000

_DIE = r"\d*d(?:\d+|%|f\b)"
_LOOSE_TERM = r"(?:\w|%|!(?!\s+(?-i:[A-Z]))|[<>=/^*×.](?=[\d(]))*"
NOTATION = (
    rf"(?:\d+ ?\+ ?)?{_DIE}{_LOOSE_TERM}(?: ?[-+−*×] ?(?:{_DIE}|\d){_LOOSE_TERM})*"
    r"(?:,? (?:with |at )?(?:dis)?adv(?:antage)?\b)?"
)
"""Wider than what can be rolled, so that "3d6r1" is refused whole and never rolled as 3d6."""

_TERM = re.compile(
    r"(?P<sign>^|[-+])(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%|f)(?P<explodes>!?)"
    r"(?:(?P<choice>k[hl]?|d[hl])(?P<chosen>\d{0,9}))?|(?P<number>\d{1,9}))(?:[*x](?P<times>\d{1,9}))?"
)
_EDGE = re.compile(r",? (?:with |at )?(dis)?adv(?:antage)?$")


@dataclass(frozen=True)
class Die:
    value: int
    """With its explosions."""
    kept: bool = True


@dataclass(frozen=True)
class Roll:
    notation: str
    dice: tuple[Die, ...]
    total: int


@dataclass(frozen=True)
class _Term:
    factor: int
    count: int = 0
    sides: int = 0
    fudge: bool = False
    explodes: bool = False
    keep: int = 0
    lowest: bool = False


def spelt(notation: str) -> str:
    """One spelling for all that mean the same. Raises `Refused` for what cannot be rolled."""
    typed = " ".join(notation.lower().replace("−", "-").replace("×", "*").split())
    edge = _EDGE.search(typed)
    body = _EDGE.sub("", typed).replace(" ", "")
    _terms(body)
    body = re.sub(r"(?<![^-+])d", "1d", body).replace("df", "dF")
    return f"{body} with {edge[1] or ''}advantage" if edge else body


def roll(notation: str, dice: Dice, *key: Key) -> Roll:
    """With advantage, the first group of dice is rolled twice. Raises `Refused` for what cannot be rolled."""
    notation, numbers = spelt(notation), count(1)
    body, _, edge = notation.lower().partition(" with ")
    thrown, total = list[Die](), 0

    def faces(sides: int) -> Iterator[int]:
        while True:
            yield dice.roll(sides, *key, notation, next(numbers))

    for term in _terms(body):
        if not term.count:
            total += term.factor
            continue
        tries = [_throw(term, faces(term.sides)) for _ in range(2 if edge and not thrown else 1)]
        best = (min if edge == "disadvantage" else max)(tries, key=_sum)
        thrown += [Die(die.value, die.kept and one is best) for one in tries for die in one]
        total += term.factor * _sum(best)
    return Roll(notation, tuple(thrown), total)


def _sum(dice: list[Die]) -> int:
    return sum(die.value for die in dice if die.kept)


def _throw(term: _Term, faces: Iterator[int]) -> list[Die]:
    values = []
    for _ in range(term.count):
        chain = [next(faces)]
        while term.explodes and chain[-1] == term.sides and len(chain) <= MOST_EXPLOSIONS:
            chain.append(next(faces))
        values.append(sum(chain) - 2 * term.fudge)
    kept = sorted(range(term.count), key=values.__getitem__, reverse=not term.lowest)[: term.keep]
    return [Die(value, place in kept) for place, value in enumerate(values)]


def _terms(body: str) -> list[_Term]:
    found = list(_TERM.finditer(body))
    if "".join(match[0] for match in found) != body or not any(match["sides"] for match in found):
        raise Refused("dice_unknown", notation=body)
    terms = [_term(match) for match in found]
    if (
        len(terms) > MOST_TERMS
        or sum(term.count for term in terms) > MOST_DICE
        or any(term.sides > MOST_SIDES or abs(term.factor) > LARGEST_NUMBER for term in terms)
    ):
        limits = {"dice": MOST_DICE, "sides": MOST_SIDES, "terms": MOST_TERMS, "largest": LARGEST_NUMBER}
        raise Refused("dice_too_many", notation=body, **limits)
    return terms


def _term(match: re.Match[str]) -> _Term:
    factor = int(match["times"] or 1) * (-1 if match["sign"] == "-" else 1)
    if match["number"]:
        return _Term(factor * int(match["number"]))
    number, fudge, choice = int(match["count"] or 1), match["sides"] == "f", match["choice"] or ""
    sides = int({"%": 100, "f": 3}.get(match["sides"], match["sides"]))
    chosen = int(match["chosen"] or 1) if choice else number
    keep = number - chosen if choice.startswith("d") else chosen
    if sides < 2 or not 1 <= keep <= number or (fudge and match["explodes"]):
        raise Refused("dice_unknown", notation=match.string)
    return _Term(factor, number, sides, fudge, bool(match["explodes"]), keep, lowest=choice in ("kl", "dh"))
