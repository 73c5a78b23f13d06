"""One order, as read."""

from dataclasses import dataclass, field

ALL = "all"
HALF = "half"

CARRIED = "carried"
"""The cue of an order that shares its subject with the one before. A verb asks for it by listing it."""

Amounts = dict[str, int | str]
Value = str | int | list[str] | Amounts


@dataclass(frozen=True)
class Order:
    verb: str
    args: dict[str, Value] = field(default_factory=dict)
    """By slot name. An optional slot that was left out is absent."""
    cues: frozenset[str] = frozenset()
    marked: bool = field(default=False, compare=False)
    """It is a vote that was posted in bold, in a tag or with `##`. It is the same order either way."""

    def text(self, slot: str) -> str:
        """A NAME, PATTERN, PHRASE or MESSAGE, or "" if it was left out."""
        value = self.args.get(slot, "")
        assert isinstance(value, str)
        return value

    def number(self, slot: str, default: int = 0) -> int:
        value = self.args.get(slot, default)
        assert isinstance(value, int)
        return value

    def names(self, slot: str) -> list[str]:
        value = self.args.get(slot, [])
        assert isinstance(value, list)
        return value

    def amounts(self, slot: str) -> Amounts:
        value = self.args.get(slot, {})
        assert isinstance(value, dict)
        return value


Orders = tuple[Order, ...]

START_OVER = Order("start over")
"""Stands first among orders that take the place of all that the sender has standing. No engine sees it: the
referee calls `cancel`, and then submits the rest, if there are any."""


def names_in(value: Value) -> list[str]:
    return list(value) if isinstance(value, list | dict) else [str(value)]
