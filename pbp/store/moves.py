"""The inputs that a game is made of. With the seed, they replay to the same game."""

import msgspec

from engines.attachments import Attachment
from engines.rulings import Ruling
from parsers.orders.order import Order


class Written(msgspec.Struct, frozen=True):
    """A message as its sender wrote it, for an engine that is verbatim."""

    text: str
    attachments: tuple[Attachment, ...] = ()
    in_thread: bool = False


class Orders(msgspec.Struct, tag="orders", frozen=True):
    seat: str
    orders: tuple[Order, ...]
    link: str = ""
    written: Written | msgspec.UnsetType = msgspec.UNSET
    """Left out of the JSON where there is none, so that the seals of older exports hold."""


class Cancel(msgspec.Struct, tag="cancel", frozen=True):
    seat: str


class Remove(msgspec.Struct, tag="remove", frozen=True):
    seat: str


class Decree(msgspec.Struct, tag="decree", frozen=True):
    ruling: Ruling


class Answer(msgspec.Struct, tag="answer", frozen=True, omit_defaults=True):
    """The GM's ruling on a question that the resolution asked."""

    key: str
    ruling: Ruling
    attachments: tuple[Attachment, ...] = ()


Move = Orders | Cancel | Remove | Decree | Answer
