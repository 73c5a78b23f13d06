"""The inputs that a game is made of. With the seed, they replay to the same game."""

import msgspec

from engines.rulings import Ruling
from parsers.orders.order import Order


class Orders(msgspec.Struct, tag="orders", frozen=True):
    seat: str
    orders: tuple[Order, ...]
    link: str = ""


class Cancel(msgspec.Struct, tag="cancel", frozen=True):
    seat: str


class Remove(msgspec.Struct, tag="remove", frozen=True):
    seat: str


class Decree(msgspec.Struct, tag="decree", frozen=True):
    ruling: Ruling


class Answer(msgspec.Struct, tag="answer", frozen=True):
    """The GM's ruling on a question that the resolution asked."""

    key: str
    ruling: Ruling


Move = Orders | Cancel | Remove | Decree | Answer
