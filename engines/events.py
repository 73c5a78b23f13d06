"""What an engine has to say, and to whom. The words themselves are in the game's templates."""

from dataclasses import dataclass
from enum import Enum

from parsers.orders.order import Order


class Onlooker(Enum):
    PUBLIC = "public"
    GM = "gm"


PUBLIC = Onlooker.PUBLIC
GM = Onlooker.GM

Audience = str | Onlooker
"""A seat's name, the public or the GM."""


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
    to: Audience
    note: Note
    answer: Order | None = None
    """If set, the event gets its own mail, and a reply to it is this order, with its words as `message`."""


class Refused(Exception):
    """The orders or the ruling break a rule. Nothing changes, and the sender is told why."""

    def __init__(self, macro: str, /, **facts: object) -> None:
        super().__init__(macro)
        self.note = Note(macro, **facts)
