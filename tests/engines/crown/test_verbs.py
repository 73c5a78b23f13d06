import pytest

from engines.crown import ENGINE
from engines.dice import Dice
from parsers.orders.reader import read_orders
from parsers.orders.wording import wording
from parsers.words import OwnWords
from tests.engines.crown.matches import decree, new_match

MATCH = decree(new_match(b"verbs"), Dice(b""), 'amend Cy: "Name: Thorin"').state
GRAMMAR = ENGINE.grammar(MATCH, "Ada")


def read_post(text):
    return read_orders(OwnWords(text), GRAMMAR, in_thread=True)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "5-foot step to D4, full attack on Bo, then shove him north",
            "5-foot step to D4; full attack Bo; push Bo north",
        ),
        ("Ada takes a 5-foot step to D4 and attacks Bo", "5-foot step to D4; attack Bo"),
        ("I run to the crown and pick it up!", "move to the crown; pick up the crown"),
        ("move next to Di and attack her", "move to Di; attack Di"),
        ("I make a full attack on Thorin with my glaive", "full attack Cy with glaive"),
        ("I make Bo kneel and walk past him to G7", "order Bo to kneel; move to G7"),
        ("I use Drain Life on Bo", "drain life from Bo"),
        ("Standard: attack Bo. Move: to F7. Swift: push Cy west.", "attack Bo; move to F7; push Cy west"),
        ("run toward the king at F7", "move toward the king at F7"),
        ("go toward my hallow, then go 10 feet north", "move toward my Hallow; move 10 feet north"),
        ("attack Bo with my bow", "attack Bo with longbow"),
        ("tumble to F7 and stab Bo", "tumble to F7; attack Bo"),
        ("shoot H8", "shoot at H8"),
        ("no AoOs please", "hold my attacks of opportunity"),
    ],
)
def test_orders_are_read_as_d20_players_write_them(text, meaning):
    assert "; ".join(wording(order, GRAMMAR) for order in read_post(text).orders) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "Good luck, may the best king win!",
        "Nice hit, Bo. That one hurt.",
        "attack Zork",
        "I attack",
        "Go Bo!",
    ],
)
def test_talk_and_half_an_order_do_not_spend_a_turn(text):
    assert read_post(text).orders == ()
