"""Rolls that keep their working, so that a result can show every die and modifier."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from engines.dice import Dice, Key

DICE_PATTERN = r"[1-9][0-9]?[dD][1-9][0-9]{0,2}(?:[ ]?[+-][ ]?[0-9]{1,3}(?![0-9]*[dD][0-9]))?"


class Term(NamedTuple):
    source: str
    amount: int


@dataclass(frozen=True)
class Roll:
    sides: int
    faces: tuple[int, ...]
    terms: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + total(self.terms)

    def makes(self, needed: int) -> bool:
        """A natural 20 always does, and a natural 1 never."""
        return self.faces == (20,) or (self.faces != (1,) and self.total >= needed)


@dataclass(frozen=True)
class Handful:
    """Dice as players write them: 2d6+3."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*map(int, re.findall(r"[+-]?\d+", text.replace(" ", ""))))

    def roll(self, dice: Dice, *key: Key, terms: Iterable[Term] = ()) -> Roll:
        faces = tuple(dice.roll(self.sides, *key, f"die{number + 1}") for number in range(self.count))
        return Roll(self.sides, faces, (Term("base", self.bonus), *terms))


def d20(dice: Dice, terms: Iterable[Term], *key: Key) -> Roll:
    return Roll(20, (dice.roll(20, *key),), tuple(terms))


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)
