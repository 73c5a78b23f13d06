"""Rolls that players and the GM ask for.

A player's roll is keyed by its words, so the same words in the same turn always give the same dice.
"""

import re
from collections import Counter
from collections.abc import Iterator

from engines import notation
from engines.contract import Submission
from engines.dice import Dice
from engines.events import Note, Refused
from engines.freeform.state import Player, Throw
from engines.freeform.verbs import ROLL
from parsers.orders.order import Order

MOST_A_TURN = 100
BY_THE_GM = "gm"


def roll_for_player(player: Player, submission: Submission) -> Iterator[Note]:
    """The same roll twice in one message is two rolls."""
    name, asked = submission.seat, Counter[tuple[str, str]]()
    orders = [order for order in submission.orders if order.verb == ROLL.name]
    for place, order in enumerate(orders):
        if len(player.throws) >= MOST_A_TURN or place >= MOST_A_TURN:
            yield Note("too_many_rolls", name=name, most=MOST_A_TURN)
            return
        assert submission.dice
        try:
            asked[words := _words(order)] += 1
        except Refused as refusal:
            yield Note("not_rolled", name=name, why=refusal.note)
            continue
        throw = _throw(
            order, submission.dice, (ROLL.name, name, words[1], asked[words]), submission.in_thread
        )
        again = any(_is_same(throw, earlier) for earlier in player.throws)
        if not again:
            player.throws.append(throw)
        yield Note("rolled", name=name, throw=throw, again=again)


def roll_for_gm(order: Order, dice: Dice, occasion: str, earlier: list[Throw]) -> Throw:
    """Each time that the GM asks is a new roll. It is added to those `earlier` on this occasion."""
    spelt, purpose = _words(order)
    about = BY_THE_GM, occasion, purpose
    number = 1 + sum(one.key[:-1] == about and one.roll.notation == spelt for one in earlier)
    earlier.append(_throw(order, dice, (*about, number), posted=False))
    return earlier[-1]


def _words(order: Order) -> tuple[str, str]:
    return notation.spelt(order.text("dice")), " ".join(re.findall(r"\w+", order.text("purpose").casefold()))


def _throw(order: Order, dice: Dice, key: tuple[str | int, ...], posted: bool) -> Throw:
    return Throw(notation.roll(order.text("dice"), dice, *key), order.text("purpose"), key, posted)


def _is_same(one: Throw, other: Throw) -> bool:
    return (one.key, one.roll.notation) == (other.key, other.roll.notation)
