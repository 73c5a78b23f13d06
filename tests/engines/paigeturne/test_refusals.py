"""Setups and rulings that cannot stand."""

from random import Random

import pytest

from engines.events import Refused
from engines.paigeturne import ENGINE
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Table
from parsers.orders.order import Order
from tests.engines.random_play import dice_for, table_for

DICE = dice_for(1)
VALE = '[regions]\nVale = { kind = "realm" }\n'


def table_where_all_claim(region):
    table = table_for(ENGINE, Random(1))
    for texts in table.entries.values():
        texts.append(f"Court: {region}")
    return table


def decree(*effects):
    state = ENGINE.start(table_where_all_claim("Saltmere"), DICE, Rulings()).state
    return ENGINE.decree(state, Ruling(effects=effects), DICE)


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        (VALE + 'Bog = { kind = "swamp" }', "regions.Bog"),
        (VALE + 'Bog = { kind = "realm", borders = [] }', "borders"),
        (VALE + 'Bog = { kind = "realm", adjoins = ["Veil"] }', "regions.Bog.adjoins: Veil"),
        (VALE + 'Bog = { kind = "realm" }', "regions.Bog: no way leads there"),
        (VALE + "Bog = {", "line 3|end of document"),
        (VALE.replace("realm", "wilderness"), "no Court"),
        ("prices = 1\n" + VALE, "prices"),
    ],
)
def test_a_wrong_setup_names_its_key(setup, named):
    with pytest.raises(BadSetup, match=named):
        ENGINE.seat_counts(Table(setup=setup))


@pytest.mark.parametrize(("rule", "value"), [("turn_hours", 0), ("knight_wounds", -1)])
def test_a_house_rule_out_of_range_is_named(rule, value):
    with pytest.raises(BadSetup, match=rule):
        ENGINE.seat_counts(Table(setup=VALE, rules={rule: value}))


@pytest.mark.parametrize(
    ("key", "refusal"), [("claim Saltmere", "still_contested"), ("capital", "no_capital")]
)
def test_the_game_does_not_start_until_the_claims_are_settled(key, refusal):
    table, first_run = table_where_all_claim("Saltmere"), Rulings()
    ENGINE.start(table, DICE, first_run)
    answers = {question.key: question.suggested for question in first_run.unanswered}
    with pytest.raises(Refused, match=refusal):
        ENGINE.start(table, DICE, Rulings(answers | {key: Ruling("Words alone.")}))


@pytest.mark.parametrize(
    ("verb", "args", "refusal"),
    [
        ("lose", {"seat": "Ada", "goods": {"Food": 1}}, "holds_too_little"),
        ("gain", {"seat": "Ada", "goods": {"Food": -1}}, "say_how_many"),
        ("heal", {"who": "Ada's Wren", "wounds": -1}, "say_how_many"),
        ("wound", {"who": "Bram's Baron Ulric", "wounds": 4}, "ruler_cannot_die"),
        ("move", {"who": "Bram's Baron Ulric", "region": "Fens"}, "ruler_stays"),
        ("modify", {"who": "Ada's Wren", "attribute": "Industry", "amount": 1, "turns": 1}, "no_such"),
        ("create", {"seat": "Ada", "kind": "Magician"}, "which_specialization"),
        ("court", {"seat": "Bram", "region": "Fens"}, "court_in_wilderness"),
        ("court", {"seat": "Bram", "region": "Saltmere"}, "still_contested"),
    ],
)
def test_an_effect_that_cannot_apply_is_refused(verb, args, refusal):
    with pytest.raises(Refused, match=refusal):
        decree(Order(verb, args))


def test_an_effect_on_someone_who_has_just_died_is_reported_to_the_gm():
    step = decree(Order("kill", {"who": "Ada's Wren"}), Order("wound", {"who": "Ada's Wren"}))
    assert "unit_gone" in [note.macro for event in step.events for note in event.note.facts["items"]]
