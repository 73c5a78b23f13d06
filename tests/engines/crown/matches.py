"""Matches and orders for the property tests."""

from hypothesis import strategies as st

from engines.contract import Submission
from engines.crown import ENGINE
from engines.crown.squares import DIRECTIONS
from engines.dice import Dice
from engines.rulings import Ruling, Rulings
from engines.table import Table
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from pbp.catalog import default_setup
from pbp.texts import Texts
from tests.engines.random_play import copy_of

PLAYERS = ["Ada", "Bo", "Cy", "Di"]
STAT_BLOCK = (
    "HP 14, AC 18, Init +2, Speed 30, fly 30, Fort +5 Ref +3 Will +1, "
    "longsword +9/+4 (1d8+4/19-20), glaive +8 (1d10+6/x3), longbow +7 (1d8/x3)"
)
VOICE = Texts().game(ENGINE)

squares = st.builds("{}{}".format, st.sampled_from("EFGHIJKL"), st.integers(5, 12))
directions = st.sampled_from(list(DIRECTIONS))


def new_match(seed, **rules):
    table = Table(PLAYERS, {name: [STAT_BLOCK] for name in PLAYERS}, rules, default_setup(ENGINE))
    return ENGINE.start(table, Dice(seed), Rulings()).state


def read(text, grammar):
    orders = read_orders(OwnWords(text), grammar).orders
    assert orders, text
    return orders


def submit(match, seat, text):
    orders = read(text, ENGINE.grammar(match, seat))
    return ENGINE.submit(copy_of(ENGINE, match), Submission(seat, orders))


def resolve(match, dice):
    return ENGINE.resolve(copy_of(ENGINE, match), dice, Rulings())


def decree(match, dice, *effects):
    orders = tuple(order for effect in effects for order in read(effect, ENGINE.effects(match)))
    return ENGINE.decree(copy_of(ENGINE, match), Ruling(effects=orders), dice)


def in_words(events):
    return [(event.to, VOICE.say(event.note)) for event in events]
