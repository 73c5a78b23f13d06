"""What the parser made of one message: sure orders, a doubt, or just talk."""

from dataclasses import dataclass
from enum import StrEnum, auto

from parsers.orders.order import Order
from parsers.words import Span


class Why(StrEnum):
    SEVERAL_NAMES = auto()
    NO_NAME = auto()
    MISSING_PART = auto()
    SEVERAL_VERBS = auto()
    CONDITION = auto()
    EITHER_OR = auto()
    HIDDEN_TEXT = auto()
    BROKEN_QUOTE = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Doubt:
    why: Why
    span: Span
    """The doubtful part of the text. For a name, just the name as typed."""
    readings: tuple[tuple[Order, ...], ...]
    """Each way to read the whole message, likeliest first. If no name fits, every name is a reading."""


@dataclass(frozen=True)
class Reading:
    """A message is sure or unsure as a whole: where there is a doubt, `orders` is empty."""

    orders: tuple[Order, ...] = ()
    doubt: Doubt | None = None

    @property
    def is_talk(self) -> bool:
        return not self.orders and self.doubt is None
