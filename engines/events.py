"""What an engine has to say, and to whom. The words themselves are in the game's templates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from engines.attachments import Attachment
from parsers.orders.order import Order


class Onlooker(Enum):
    PUBLIC = "public"
    GM = "gm"


PUBLIC = Onlooker.PUBLIC
GM = Onlooker.GM

Audience = str | Onlooker
"""A seat's name, the public or the GM."""


@dataclass(frozen=True)
class Team:
    """Players who are told the same thing, each in their own mail."""

    name: str
    members: tuple[str, ...]


@dataclass(init=False)
class Note:
    """Names a macro in the game's templates, with its arguments. An argument may be another note."""

    macro: str
    facts: dict[str, object]

    def __init__(self, macro: str, /, **facts: object) -> None:
        self.macro = macro
        self.facts = facts


@dataclass(frozen=True)
class Event:
    to: Audience | Team
    note: Note
    answer: Order | None = None
    """If set, the event gets its own mail, and a reply to it is this order, with its words as `message`."""
    attachments: tuple[Attachment, ...] = ()
    """Files that came with a submission or a ruling. The public's go to each player."""
    topic: str = ""
    """It says how that now stands, so it is not sent if a later order has an event with the same topic."""


def addressed(events: Iterable[Event]) -> list[Event]:
    """With each team's event as one for each member."""
    return [
        replace(event, to=to)
        for event in events
        for to in (event.to.members if isinstance(event.to, Team) else (event.to,))
    ]


class Refused(Exception):
    """The orders or the ruling break a rule. Nothing changes, and the sender is told why."""

    def __init__(self, macro: str, /, **facts: object) -> None:
        super().__init__(macro)
        self.note = Note(macro, **facts)
