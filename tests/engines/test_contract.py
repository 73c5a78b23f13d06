"""What every game owes the referee."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import msgspec
import pytest

from engines.contract import Submission
from engines.events import GM, PUBLIC, Note, addressed
from engines.rulings import Rulings
from engines.table import Table
from parsers.orders.order import CARRIED
from parsers.orders.reader import read_effect, read_orders
from parsers.orders.wording import examples, wording
from parsers.words import OwnWords
from pbp.catalog import find_engine, game_ids
from pbp.chronicle.rerun import NotedDice
from pbp.texts import Texts
from tests.engines.random_play import copy_of, dice_for, play_randomly, table_for

pytestmark = pytest.mark.parametrize("game", game_ids())
SEEDS = (1, 2)


@cache
def played(game, seed):
    return list(play_randomly(find_engine(game), seed))


def moments(game):
    return [moment for seed in SEEDS for moment in played(game, seed)]


def sure_orders(engine, state, seat, text):
    if engine.verbatim:
        return tuple(engine.read(state, Submission(seat, (), text=text)))
    return read_orders(OwnWords(text), engine.grammar(state, seat)).orders


def sure_effects(engine, state, text):
    own = engine.read_ruling(state, f"[{text}]")
    return own.effects if own else read_effect(text, engine.effects(state))


def test_a_state_survives_being_stored(game):
    engine = find_engine(game)
    for moment in moments(game):
        assert copy_of(engine, moment.after) == moment.after


def test_the_same_orders_and_dice_replay_to_the_same_game(game):
    engine = find_engine(game)
    for seed in SEEDS:
        start, *rest = played(game, seed)
        state, number = copy_of(engine, start.after), 1
        for moment in rest:
            if moment.submission:
                state = engine.submit(state, moment.submission).state
            else:
                state = engine.resolve(state, dice_for(seed).for_phase(number), Rulings()).state
                number += 1
            assert msgspec.json.encode(state) == msgspec.json.encode(moment.after)


def test_looking_at_a_state_does_not_change_it(game):
    engine = find_engine(game)
    for moment in islice(moments(game), 0, None, 5):
        state = copy_of(engine, moment.after)
        engine.phase(state), engine.facts(state), engine.effects(state)
        for player in engine.cast.players:
            engine.view(state, player), engine.grammar(state, player)
        assert state == moment.after


def test_every_event_and_view_has_words(game):
    engine = find_engine(game)
    voice = Texts().game(engine)
    for moment in moments(game):
        for event in addressed(moment.events):
            assert event.to in (PUBLIC, GM, *engine.cast.players)
            assert "Note(" not in voice.say(event.note)
    for moment in [*islice(moments(game), 0, None, 7), moments(game)[-1]]:
        for player in engine.cast.players:
            assert voice.say(Note("status", view=engine.view(moment.after, player)))
            voice.say(Note("standing", view=engine.view(moment.after, player)))
        voice.say(Note("bulletin", view=engine.view(moment.after, PUBLIC)))
        assert voice.say(Note("overview", view=engine.view(moment.after, GM)))
    for view in None, engine.view(moments(game)[0].after, PUBLIC):
        assert voice.say(Note("rules", rules=Table().read_rules(engine.rules_type), view=view))


def test_every_roll_has_a_name_for_the_chronicle(game):
    engine, dice = find_engine(game), NotedDice(b"chronicle")
    macros = Texts().game(engine)
    engine.start(table_for(engine, Random(1)), dice, Rulings())
    for moment in moments(game):
        if moment.before and not moment.submission:
            engine.resolve(copy_of(engine, moment.before), dice, Rulings())
    for key in {roll.key for roll in dice.noted}:
        assert not macros.knows("rolled_for") or macros.say(Note("rolled_for", key=key))


def test_each_example_in_the_help_reads_as_sure(game):
    engine = find_engine(game)
    for moment in islice(moments(game), 0, None, 15):
        for player in engine.cast.players[:4]:
            for example in examples(engine.grammar(moment.after, player)):
                assert sure_orders(engine, moment.after, player, example), example
        for example in examples(engine.effects(moment.after)):
            assert sure_effects(engine, moment.after, example), example


def test_the_gm_is_shown_an_example_of_every_effect(game):
    engine, state = find_engine(game), moments(game)[0].after
    grammar = engine.effects(state)
    readings = [sure_effects(engine, state, example) for example in examples(grammar)]
    assert {order.verb for orders in readings for order in orders} == {verb.name for verb in grammar.verbs}


def test_an_order_as_a_receipt_words_it_reads_back_as_that_order(game):
    engine = find_engine(game)
    for moment in moments(game):
        if moment.submission:
            grammar = engine.grammar(moment.before, moment.submission.seat)
            for order in moment.submission.orders:
                if order.verb != getattr(grammar.fallback, "name", None):
                    alone = replace(order, cues=order.cues - {CARRIED})
                    words = wording(alone, grammar)
                    assert sure_orders(engine, moment.before, moment.submission.seat, words) == (alone,), (
                        words
                    )


def test_the_gm_can_end_a_game_or_remove_a_player_at_any_point(game):
    engine = find_engine(game)
    voice = Texts().game(engine)
    running = [moment.after for moment in played(game, SEEDS[0]) if engine.phase(moment.after)]
    for state in running[::10]:
        ended = engine.end(copy_of(engine, state))
        assert any(event.to is PUBLIC and voice.say(event.note) for event in ended.events)
    removed = engine.remove(copy_of(engine, running[0]), engine.cast.players[0], dice_for(0))
    phase = engine.phase(removed.state)
    assert phase is None or engine.cast.players[0] not in phase.waiting_for
