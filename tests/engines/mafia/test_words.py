"""Night orders in players' usual words."""

import pytest

from engines.contract import Submission
from engines.mafia import ENGINE
from parsers.orders.context import Context
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from tests.engines.mafia.towns import play_night, start

NAMES = ["Anna", "Boris", "Clara", "Dmitri", "Elif", "Hiro", "Ines"]


def ordered(role, text):
    """Anna's own action and the Mafia's kill, once she has sent this."""
    town = start([role, "Goon", "5x VT"], NAMES).state
    orders = read_orders(OwnWords(text), ENGINE.grammar(town, "Anna")).orders
    facts = ENGINE.facts(play_night(town, [Submission("Anna", orders)]).state)
    return [facts[name] for name in ("Anna.action", "kill") if facts[name] != "none"]


@pytest.mark.parametrize(
    ("role", "text", "meant"),
    [
        ("Cop", "N0: cop Ines", ["cop Ines"]),
        ("Cop", "I am the cop. Check Ines", ["cop Ines"]),
        ("Doctor", "doc on Ines", ["protect Ines"]),
        ("Jailkeeper", "jk Ines pls", ["jail Ines"]),
        ("Tracker", "I want to see where Ines goes", ["track Ines"]),
        ("Vigilante", "Taking my shot: Ines", ["shoot Ines"]),
        ("Bus Driver", "switch Ines with Hiro", ["swap Ines and Hiro"]),
        ("Redirector", "make Ines target Hiro", ["redirect Ines to Hiro"]),
        ("Goon", "nk Ines", ["Anna kills Ines"]),
        ("Goon", "eliminate Ines", ["Anna kills Ines"]),
        ("Goon", "Kill: Ines, carried by Boris", ["Boris kills Ines"]),
        ("Goon", "Kill Ines. Boris carries the kill.", ["Boris kills Ines"]),
        ("Mafia Roleblocker", "Boris kills Ines and I rb Hiro", ["block Hiro", "Boris kills Ines"]),
        ("Cop", "I'd like to learn Ines's alignment", ["cop Ines"]),
        ("Doctor", "Tonight's patient is Ines", ["protect Ines"]),
        ("Doctor", "Put me on Ines", ["protect Ines"]),
        ("Bus Driver", "Target 1: Ines\nTarget 2: Hiro", ["swap Ines and Hiro"]),
        ("Goon", "We're killing Ines, and Boris will carry it out", ["Boris kills Ines"]),
        ("Goon", "Mafia kill: Ines\nCarried out by: Boris", ["Boris kills Ines"]),
        ("Cop", "Is Ines town? That's my check.", ["cop Ines"]),
        ("Goon", "We talked and agreed on Ines. Boris does the kill.", ["Boris kills Ines"]),
        ("Goon", "At first we agreed on Ines.", []),
        ("Bus Driver", "Action: Swap\nTargets: Ines, Hiro", ["swap Ines and Hiro"]),
        ("Bus Driver", "swap ines/hiro", ["swap Ines and Hiro"]),
        ("Goon", "Mafia kill: Ines (Boris performing)", ["Boris kills Ines"]),
        ("Goon", "My partner does the kill, on Ines", ["Boris kills Ines"]),
        ("Goon", "Ines has to go. Boris will make the kill on her.", ["Boris kills Ines"]),
        ("Mafia Roleblocker", "Kill Ines (me), block Hiro", ["block Hiro", "Anna kills Ines"]),
        ("Mafia Roleblocker", "I block Hiro, Boris shoots Ines", ["block Hiro", "Boris kills Ines"]),
        ("Bus Driver", "Swap Ines and Hiro. No, wait, Ines and Elif.", ["swap Ines and Elif"]),
    ],
)
def test_an_order_means_what_a_host_would_take_it_for(role, text, meant):
    assert ordered(role, text) == meant


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Make the kill Hiro instead. The block on Clara is fine where it is.", {"Hiro", "Clara"}),
        ("REVISED N0\nKill - Hiro\nRB - Elif", {"Hiro", "Elif"}),
        ("Make the kill Hiro, and shift the block over to Elif.", {"Hiro", "Elif"}),
    ],
)
def test_a_new_order_takes_the_place_of_its_like_and_of_no_other(text, targets):
    grammar = ENGINE.grammar(start(["Mafia Roleblocker", "Goon", "5x VT"], NAMES).state, "Anna")
    context = Context([read_orders(OwnWords("kill Ines and block Clara"), grammar).orders])
    orders = read_orders(OwnWords(text), grammar, context=context).orders
    assert {order.text("target") for order in orders[1:]} == targets


def test_a_heading_on_the_line_above_leaves_a_message_to_the_team_as_it_is():
    grammar = ENGINE.grammar(start(["Goon", "Goon", "5x VT"], NAMES).state, "Anna")
    (order,) = read_orders(OwnWords("Orders\nteam: are you there?"), grammar).orders
    assert order.args == {"message": "are you there?"}


@pytest.mark.parametrize(
    "text", ["kill Ines or Boris", "Kill: Ines (Boris again)", "For the team: Boris kills Ines"]
)
def test_a_partners_name_beside_the_kill_is_never_passed_over(text):
    town = start(["Goon", "Goon", "5x VT"], NAMES).state
    reading = read_orders(OwnWords(text), ENGINE.grammar(town, "Anna"))
    assert reading.doubt or any("Boris" in order.args.values() for order in reading.orders)
