from random import Random

import pytest

from engines.rulings import Rulings
from engines.trekongedommer import ENGINE
from parsers.markup import words_of_bbcode
from parsers.orders.reader import read_orders
from tests.engines.random_play import dice_for, play_randomly, table_for


@pytest.mark.parametrize("seed", range(5))
def test_somebody_needs_a_review_on_day_one(seed):
    chance = Random(seed)
    contest = ENGINE.start(table_for(ENGINE, chance), dice_for(seed), Rulings()).state
    readings = [
        read_orders(words_of_bbcode(said.text), ENGINE.grammar(contest, player), in_thread=said.in_thread)
        for player in ENGINE.cast.players
        for said in ENGINE.cast.speak(player, ENGINE.view(contest, player), chance)
    ]
    assert any(reading.doubt for reading in readings)


def test_the_cast_reaches_a_winner_who_varies_with_the_seed():
    winners = {list(play_randomly(ENGINE, seed))[-1].after.winner for seed in range(12)}
    assert None not in winners
    assert len(winners) > 2
