"""Plays an engine with its cast and no referee, for property tests."""

from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from engines.contract import Submission
from engines.dice import Dice
from engines.events import Refused
from engines.rulings import Rulings
from engines.table import Table
from parsers.markup import words_of_bbcode
from parsers.orders.reader import read_orders
from pbp.catalog import default_setup

MOST_PHASES = 400


@dataclass(frozen=True)
class Moment:
    """One step of a game. With no submission, it is the start or a resolution."""

    before: Any
    after: Any
    events: list
    submission: Submission | None = None


def copy_of(engine, state):
    return msgspec.json.decode(msgspec.json.encode(state), type=engine.state_type)


def table_for(engine, chance, rules=None):
    table = Table(list(engine.cast.players), rules=rules or {}, setup=default_setup(engine))
    for player in table.players:
        table.entries[player] = [said.text for said in engine.cast.entry(table, player, chance)]
    return table


def dice_for(seed):
    return Dice(f"random play {seed}".encode())


def play_randomly(engine, seed, rules=None):
    """Yields each `Moment`. The GM takes every suggested ruling and first reading."""
    chance, dice = Random(seed), dice_for(seed)
    step = engine.start(table_for(engine, chance, rules), dice, Rulings())
    state = step.state
    yield Moment(None, state, list(step.events))
    for number in range(1, (engine.cast.phases or MOST_PHASES) + 1):
        for moment in _orders_of_one_phase(engine, state, chance, dice.for_phase(number)):
            state = moment.after
            yield moment
        if engine.phase(state) is None:
            return
        step = engine.resolve(copy_of(engine, state), dice.for_phase(number), Rulings())
        yield Moment(state, step.state, list(step.events))
        state = step.state


def orders_in(engine, state, player, words, in_thread=False):
    if engine.verbatim:
        return tuple(engine.read(state, Submission(player, (), text=words.text, in_thread=in_thread)))
    reading = read_orders(words, engine.grammar(state, player), in_thread=in_thread)
    return reading.orders or next(iter(reading.doubt.readings if reading.doubt else ()), ())


def _orders_of_one_phase(engine, state, chance, dice):
    for player in engine.cast.players:
        if not _is_open(engine, state):
            return
        for said in engine.cast.speak(player, engine.view(state, player), chance):
            orders = orders_in(engine, state, player, words_of_bbcode(said.text), said.in_thread)
            if not orders or not _is_open(engine, state):
                continue
            submission = Submission(player, orders, in_thread=said.in_thread, dice=dice)
            try:
                step = engine.submit(copy_of(engine, state), submission)
            except Refused:
                continue
            yield Moment(state, step.state, list(step.events), submission)
            state = step.state


def _is_open(engine, state):
    phase = engine.phase(state)
    return phase is not None and not phase.complete
