"""Dice that anyone can check once the seed is revealed."""

import hashlib
import hmac
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

T = TypeVar("T")
Key = str | int


def seed_hash(seed: bytes) -> str:
    """What is published at the start, to bind the GM to the seed."""
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True)
class Dice:
    """Each roll is keyed by what it decides, so asking twice gives the same number, in any order.

    Two rolls in one phase need different keys: `dice.roll(20, "attack", "Ada", "Bo", 1)`.
    """

    seed: bytes
    phase: int = 0

    def for_phase(self, number: int) -> Self:
        return replace(self, phase=number)

    def roll(self, sides: int, *key: Key) -> int:
        return self._draw(sides, *key) % sides + 1

    def choice(self, options: Sequence[T], *key: Key) -> T:
        return options[self.roll(len(options), *key) - 1]

    def shuffled(self, options: Sequence[T], *key: Key) -> list[T]:
        places = sorted(range(len(options)), key=lambda place: self._draw("shuffle", place, *key))
        return [options[place] for place in places]

    def _draw(self, *key: Key) -> int:
        """A 256-bit number, so that the bias of taking a remainder is out of reach."""
        question = json.dumps([self.phase, *key]).encode()
        return int.from_bytes(hmac.digest(self.seed, question, "sha256"))
