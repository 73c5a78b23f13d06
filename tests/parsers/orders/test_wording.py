"""Receipts and help are written from the grammar, and read back as what they say."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.wording import examples, wording
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of
from tests.parsers.orders.grammars import ARENA, DUNGEON, MAFIA, REALM, WAR


@pytest.mark.parametrize(
    ("grammar", "order", "words"),
    [
        (MAFIA, Order("kill", {"target": "Mona"}, frozenset({"stone"})), "kill Mona (with a stone)"),
        (
            MAFIA,
            Order("ping", {"target": "Mira", "message": "hi"}, frozenset({"adds"})),
            'ping Mira (also): "hi"',
        ),
        (MAFIA, Order("reply", {"ping": 2, "message": "no"}), 'reply to ping 2: "no"'),
        (REALM, Order("travel", {"who": "Wren", "to": "The Fens"}), "Wren: travel to The Fens"),
        (REALM, Order("forge", {"item": "sword and rule"}), 'work on "sword and rule"'),
        (REALM, Order("equip", {"hero": "Fox", "arms": ["Bows", "Pikes"]}), "equip Fox with Bows and Pikes"),
        (REALM, Order("attempt", {"who": "Fox", "what": "digs a well"}), 'Fox: attempt "digs a well"'),
        (DUNGEON, Order("return", {"who": {"Grik": "all", "Goblins": 2}}), "Grik and 2 Goblins: return"),
        (
            WAR,
            Order("attack", {"area": "Zone 3", "with": {"warriors": "half", "clerics": 1, "wizards": "all"}}),
            "attack Zone 3 with half warriors, 1 cleric and all wizards",
        ),
        (ARENA, Order("step", {"square": "D4"}), "5-foot step to D4"),
    ],
)
def test_an_order_is_put_in_plain_words_that_read_back(grammar, order, words):
    assert wording(order, grammar) == words
    assert read_orders(OwnWords(words), grammar).orders == (order,)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"\"'“”:,.\n ", "kill Mona", "it's", "no wait"]), min_size=1).map("".join))
def test_any_message_reads_back_from_its_wording(text):
    order = Order("ping", {"target": "Mira", "message": f"{text}.".strip()})
    assert read_orders(OwnWords(wording(order, MAFIA)), MAFIA).orders == (order,)


def test_examples_name_different_players_and_leave_out_what_has_no_names():
    assert examples(MAFIA) == ["vote Mira", "scan Mira and Milo"]


def test_a_receipt_says_all_of_troops_and_not_of_walls():
    grammar = grammar_of("underdark")
    texts = "Walls in Gate", "attack Blackwater with my wizards"
    said = [wording(read_orders(OwnWords(text), grammar).orders[0], grammar) for text in texts]
    assert said == ["build walls in Gate", "attack Blackwater with all wizards"]
