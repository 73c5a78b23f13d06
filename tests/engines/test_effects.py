import pytest

from engines.effects import END_THE_GAME, NOBODY_WINS, apply_effects, end_for_one
from engines.events import PUBLIC, Event, Note
from engines.rulings import Ruling
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar
from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.words import OwnWords


def said(ruling):
    events = apply_effects(
        ruling,
        lambda effect: [Event(PUBLIC, Note(effect.verb))],
        end=lambda winners: [Event(PUBLIC, Note(f"won by {winners}"))],
    )
    return [event.note.macro for event in events]


def test_effects_apply_in_the_order_typed_and_the_ending_last():
    ruling = Ruling(effects=(Order("wound"), *NOBODY_WINS.effects, Order("heal"), Order("wound")))
    assert said(ruling) == ["wound", "heal", "wound", "won by []"]


@pytest.mark.parametrize(
    ("verb", "typed", "winners"),
    [
        (END_THE_GAME, "end the game", []),
        (END_THE_GAME, "end the game won by Ada and Bo", ["Ada", "Bo"]),
        (end_for_one("winner", among="side"), "end the game for Town", ["Town"]),
    ],
)
def test_the_ending_is_given_the_winners_that_the_gm_named(verb, typed, winners):
    grammar = Grammar([verb], {PLAYERS: [Name("Ada"), Name("Bo")], "side": [Name("Town")]})
    assert said(Ruling(effects=read_orders(OwnWords(typed), grammar).orders)) == [f"won by {winners}"]
