"""What an engine says that orders decide must agree with what playing them shows."""

from itertools import islice
from random import Random

import pytest

from engines.contract import Engine, Submission
from engines.events import Refused
from parsers.markup import words_of_bbcode
from parsers.orders.order import Order
from pbp.catalog import find_engine, game_ids
from tests.engines.random_play import copy_of, dice_for, orders_in, play_randomly

GAMES = [game for game in game_ids() if type(find_engine(game)).concerns is not Engine.concerns]


def view_after(engine, state, seat, *messages):
    state = copy_of(engine, state)
    for orders in filter(None, messages):
        state = engine.submit(state, Submission(seat, tuple(orders), dice=dice_for(1))).state
    return engine.view(state, seat)


def second_thoughts(engine):
    """A state and a seat, with two messages that it might send there."""
    chance = Random(1)
    for moment in play_randomly(engine, 1):
        if moment.submission:
            state, seat = moment.before, moment.submission.seat
            for said in engine.cast.speak(seat, engine.view(state, seat), chance):
                second = orders_in(engine, state, seat, words_of_bbcode(said.text), said.in_thread)
                yield state, seat, moment.submission.orders, second


@pytest.mark.parametrize("game", GAMES)
def test_an_order_makes_a_difference_until_all_that_it_concerns_is_decided_anew(game):
    engine, replaced = find_engine(game), 0
    for state, seat, first, second in islice(second_thoughts(engine), 60):
        earlier, later = engine.concerns(state, seat, first, ()), engine.concerns(state, seat, second, first)
        if not (second and all(earlier) and all(later)):
            continue
        try:
            whole = view_after(engine, state, seat, first, second)
        except Refused:
            continue
        anew = set().union(*later)
        standing = [order for order, concerns in zip(first, earlier, strict=True) if concerns - anew]
        assert view_after(engine, state, seat, standing, second) == whole
        if standing and view_after(engine, state, seat, standing) != view_after(engine, state, seat):
            assert view_after(engine, state, seat, second) != whole
        replaced += len(standing) < len(first)
    assert replaced


def test_a_pursuit_that_may_be_short_for_an_earlier_one_is_left_to_a_trial():
    engine = find_engine("echo-deep")
    state, seat = next(play_randomly(engine, 1)).after, engine.cast.players[0]
    standing = (Order("build", {"what": "a pit trap"}),)
    assert not any(engine.concerns(state, seat, (Order("build", {"what": "the trap"}),), standing))
    assert all(engine.concerns(state, seat, (Order("build", {"what": "a bridge"}),), standing))
