"""What a game starts from: its players, their sheets, the house rules and the setup."""

from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import lru_cache
from typing import TypeVar

import msgspec

from engines.events import Note

T = TypeVar("T")


class BadSetup(ValueError):
    """The setup or the house rules make no game. The message names the line or key."""


@dataclass
class Table:
    players: list[str] = field(default_factory=list)
    entries: dict[str, list[str]] = field(default_factory=dict)
    """What each player has sent of their sheet, oldest first. Later texts correct earlier ones."""
    rules: dict[str, bool | int | float | str] = field(default_factory=dict)
    """The house rules that differ from the engine's defaults."""
    setup: str = ""
    """TOML: the GM's file, or else `setup.toml` in the engine's package."""

    def read_rules(self, shape: type[T]) -> T:
        return msgspec.convert(self.rules, shape)

    def read_setup(self, shape: type[T]) -> T:
        try:
            parsed = deepcopy(_parsed(self.setup))
            return msgspec.convert(parsed, shape, builtin_types=(date, datetime, time), str_keys=True)
        except msgspec.DecodeError as fault:
            raise BadSetup(str(fault).replace("$.", "")) from None


@lru_cache(maxsize=16)
def _parsed(setup: str) -> object:
    """TOML is slow to parse, and every look at a sign-up reads the setup."""
    return msgspec.toml.decode(setup)


@dataclass(frozen=True)
class Entry:
    """A player's sheet, as far as it could be read."""

    understood: Note | None = None
    """What was read, or None if the texts hold no part of a sheet."""
    faults: tuple[Note, ...] = ()
    """All that keeps the player from a seat."""
