"""Any order that the grammar allows, with any decree, either is refused or leaves a sound game."""

from random import Random

import pytest

from engines.contract import Submission
from engines.echo_deep import ENGINE
from engines.echo_deep.state import Rank
from engines.events import GM, Note, Refused
from engines.rulings import Ruling, Rulings
from parsers.orders.grammar import Takes
from parsers.orders.order import ALL, HALF, Order
from pbp.texts import Texts
from tests.engines.random_play import copy_of, dice_for, table_for

VOICE = Texts().game(ENGINE)


def any_order(grammar, chance):
    verb = chance.choice([verb for verb in grammar.verbs if verb.name != "end the game"])
    slots = [slot for slot in verb.slots if slot.required or slot.subject or chance.random() < 0.4]
    return Order(
        verb.name,
        {slot.name: any_value(grammar, slot, chance) for slot in slots},
        frozenset(cue for cue in verb.cues if chance.random() < 0.3),
    )


def any_value(grammar, slot, chance):
    if slot.takes is Takes.NUMBER:
        return chance.randint(-1, 3)
    if slot.takes in (Takes.PHRASE, Takes.PATTERN, Takes.MESSAGE):
        return chance.choice(["a trap", "runes", "Bats"])
    name = chance.choice(grammar.vocabulary[slot.among]).value
    return {name: chance.choice([ALL, ALL, HALF, 1, 2])} if slot.takes is Takes.AMOUNTS else name


def tried(state, method, *inputs):
    try:
        step = method(copy_of(ENGINE, state), *inputs)
    except Refused as refusal:
        assert VOICE.say(refusal.note)
        return state
    assert all(VOICE.say(event.note) for event in step.events)
    return step.state


def assert_sound(state):
    names = [figure.full_name for figure in state.figures]
    assert len(set(names)) == len(names)
    assert not any(figure.fallen for figure in state.figures if figure.rank is not Rank.LORD)
    for zone in state.zones.values():
        assert zone.bodies >= 0
        assert all(zone.name in state.zones[beyond].exits.values() for beyond in zone.exits.values())
    for lord in state.lords.values():
        forces = state.forces(lord.seat)
        assert [figure.rank for figure in forces].count(Rank.LORD) == (not lord.out)
        assert all(figure.zone in lord.known for figure in forces)
        assert VOICE.say(Note("status", view=ENGINE.view(state, lord.seat)))
    assert VOICE.say(Note("overview", view=ENGINE.view(state, GM)))


@pytest.mark.parametrize("seed", range(12))
def test_wild_orders_and_decrees_leave_a_sound_game(seed):
    chance, dice = Random(seed), dice_for(seed)
    rules = {"remote_commands": seed % 2 == 0, "battle_rounds": seed % 3 + 1}
    state = ENGINE.start(table_for(ENGINE, chance, rules), dice, Rulings()).state
    while ENGINE.phase(state) and state.day <= 12:
        for lord in state.playing * 6:
            orders = [
                any_order(ENGINE.grammar(state, lord.seat), chance) for _ in range(chance.randint(1, 3))
            ]
            state = tried(state, ENGINE.submit, Submission(lord.seat, tuple(orders)))
        decree = Ruling("So be it.", tuple(any_order(ENGINE.effects(state), chance) for _ in range(2)))
        state = tried(state, ENGINE.decree, decree, dice)
        assert_sound(state)
        step = ENGINE.resolve(state, dice.for_phase(state.day), rulings := Rulings())
        assert all(VOICE.say(told.note) for told in [*step.events, *rulings.unanswered])
        assert len({question.key for question in rulings.unanswered}) == len(rulings.unanswered)
        assert_sound(state := step.state)
