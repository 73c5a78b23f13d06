"""Simulated players, for the demo and for tests of random play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from engines.table import Table


@dataclass(frozen=True)
class Utterance:
    text: str
    in_thread: bool = False


class Cast(ABC):
    players: tuple[str, ...]
    phases: int | None = None
    """In a game with no end of its own, how many phases pass before the simulated GM ends it."""

    def entry(self, table: Table, player: str, chance: Random) -> list[Utterance]:
        """The messages in which a player sends their sheet."""
        return []

    @abstractmethod
    def speak(self, player: str, view: Mapping[str, Any], chance: Random) -> list[Utterance]:
        """What a player says this phase, from their own view alone, in words as untidy as real ones."""

    def rule(self, key: str, chance: Random) -> str | None:
        """What the simulated GM answers to the question with this key. None takes the suggestion."""
        return None
