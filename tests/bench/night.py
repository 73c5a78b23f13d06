"""A night of Mafia in which each of 30 players has a power role and uses it."""

import time
from random import Random

import msgspec

from engines.mafia import ENGINE
from engines.rulings import Rulings
from pbp.texts import Texts
from tests.engines.mafia.towns import DICE, MEDDLERS, POWERS, random_orders, start

PLAYERS, MAFIA, NIGHTS = 30, 7, 100


def measure():
    """The slowest of many nights. In every other one, each action is one that changes others."""
    words = Texts().game(ENGINE)
    return {
        "night_of_30_s": max(_night(Random(n), MEDDLERS if n % 2 else POWERS, words) for n in range(NIGHTS))
    }


def _night(chance, powers, words):
    town = start(
        [f"{'Mafia' if seat < MAFIA else 'Town'} {chance.choice(powers)}" for seat in range(PLAYERS)]
    ).state
    for message in random_orders(town, chance):
        ENGINE.submit(town, message)
    stored, began = msgspec.json.encode(town), time.process_time()
    step = ENGINE.resolve(msgspec.json.decode(stored, type=ENGINE.state_type), DICE, Rulings())
    for event in step.events:
        words.say(event.note)
    return time.process_time() - began
