"""Dice that a scenario can set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from engines.dice import Dice, Key

T = TypeVar("T")


@dataclass(frozen=True)
class FixedDice(Dice):
    set_rolls: list[tuple[set[str], int]] = field(default_factory=list)
    """The words that a roll's key must have, and what it then gives. The latest match wins."""

    def roll(self, sides: int, *key: Key) -> int:
        words = set(" ".join(map(str, key)).casefold().split())
        for wanted, number in reversed(self.set_rolls):
            if wanted <= words:
                return min(number, sides)
        return super().roll(sides, *key)

    def shuffled(self, options: Sequence[T], *key: Key) -> list[T]:
        return list(options)
