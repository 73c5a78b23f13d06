"""What the parser made of one message: sure orders, a doubt, or just talk."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from parsers.orders.order import Order
from parsers.requests import Request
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
    UNREAD = auto()
    UNCLEAR = auto()


class Kind(StrEnum):
    """What a stretch of a message is."""

    ORDER = auto()
    WITHDRAWAL = auto()  # takes back an order: "cancel my kill", "scratch that"
    KEEPING = auto()  # leaves an order as it is: "the protect stays", "no changes"
    ANSWER = auto()  # settles the question in `Context.asked`
    REQUEST = auto()
    ABSENCE = auto()
    LETTER = auto()  # meant for the GM
    COURTESY = auto()  # a greeting, thanks, a signature or a disclaimer
    TALK = auto()  # a reason, story or table talk
    UNREAD = auto()  # not understood, and it may bear on the sender's orders


@dataclass(frozen=True)
class Stretch:
    kind: Kind
    span: Span
    request: Request | None = None
    """What a REQUEST or an ABSENCE asks for."""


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
    stretches: tuple[Stretch, ...] = field(default=(), compare=False)
    """In the sequence written. Every word of the text is in one."""

    @property
    def is_talk(self) -> bool:
        return not self.orders and self.doubt is None

    @property
    def requests(self) -> list[Request]:
        """The last of each kind."""
        return list({each.request.ask: each.request for each in self.stretches if each.request}.values())

    def spans(self, *kinds: Kind) -> list[Span]:
        return [stretch.span for stretch in self.stretches if stretch.kind in kinds]
