"""What goes to a board's private messages, and what comes back."""

from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from parsers.forums import PrivateMessage


@dataclass(frozen=True)
class Picture:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Outgoing:
    to: str
    """A user id."""
    subject: str
    part: str
    pictures: tuple[Picture, ...] = ()
    conversation: str = ""
    """It goes on in this one, if that is open and nobody else can read it."""
    name: str = ""
    """The user's name as last seen, for a board that won't tell it from the id."""


@dataclass(frozen=True)
class Sent:
    id: str
    conversation: str
    link: str


@dataclass(frozen=True)
class InboxRead:
    messages: list[PrivateMessage]
    """Others' new messages, oldest first."""
    cursor: str
    again: list[PrivateMessage] = field(default_factory=list)
    """The messages that were to be checked again, as they now stand."""
    withdrawn: list[str] = field(default_factory=list)
    """The ids of those that are gone."""
    warning: str = ""
    complete: bool = True
    """If not, the board holds more back until these are stored and a further read has made room."""


class Cursor(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a read of the inbox ended."""

    last: int = 0
    origin: int = 0
    """Messages up to this one were there before pbp, and are never deleted."""
    read_at: datetime | None = None
    """By the board's clock. With conversations it stays at the first read, and older ones are ignored."""
    seen: dict[str, int] = {}
    """How far each conversation has been read."""

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        return msgspec.json.decode(text or "{}", type=cls)

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()
