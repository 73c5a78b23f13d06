"""A second opinion on what each word is doing. It is learnt from examples, apart from the tables."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

import msgspec

from parsers.orders.network import Network, Weights
from parsers.orders.parts import W
from parsers.orders.tokens import Token

WEIGHTS = "tagger.msgpack"


class Odds(NamedTuple):
    """How likely some words are to have each role. The three add up to 1."""

    talk: float
    """They change no order."""
    order: float
    """They give, change or cancel one."""
    doubt: float
    """They take back, hedge, put off or only quote one that is beside them."""

    # The bars were set on batches that the tagger had not learnt from.

    @property
    def may_be_talk(self) -> bool:
        return self.talk > 0.6

    @property
    def is_talk(self) -> bool:
        return self.talk > 0.9

    @property
    def is_surely_talk(self) -> bool:
        return self.talk > 0.98

    @property
    def is_no_order(self) -> bool:
        return self.order < 0.2

    @property
    def may_be_order(self) -> bool:
        return self.order > 0.4

    @property
    def is_order(self) -> bool:
        return self.order > 0.8

    @property
    def has_some_doubt(self) -> bool:
        return self.doubt > 0.2

    @property
    def may_be_doubt(self) -> bool:
        return self.doubt > 0.45

    @property
    def is_likely_doubt(self) -> bool:
        return self.doubt > 0.65

    @property
    def is_doubt(self) -> bool:
        return self.doubt > 0.85


def features(token: Token) -> frozenset[str]:
    """The parts that it can play, and its word unless that is a name or a number. So it suits any game."""
    return token.tags - {token.word} if W.NAME in token.tags or token.word.isdigit() else token.tags


def odds_of(tokens: Sequence[Token]) -> list[Odds]:
    powers = ([*map(exp, scores)] for scores in _network().scores([*map(features, tokens)]))
    return [Odds(*(one / sum(each) for one in each)) for each in powers]


def has_met(word: str) -> bool:
    return word in _network().features


def average(odds: Sequence[Odds]) -> Odds:
    return Odds(*(sum(role) / len(odds) for role in zip(*odds, strict=True)))


@cache
def _network() -> Network:
    return Network(msgspec.msgpack.decode((files(__package__) / WEIGHTS).read_bytes(), type=Weights))
