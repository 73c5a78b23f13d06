import pytest

from engines.contract import Submission
from engines.events import Refused
from engines.freeform import ENGINE
from engines.freeform.state import Campaign, Player, Rules

GAME = Campaign(
    Rules(), {name: Player() for name in ("Ada", "Boris", "Mira", "Milo", "Ash and Elm", "Zone 2")}
)
LONG = "I have thought about your offer for a long while, and I"


def read(text):
    return [
        (order.verb, *order.args.values()) for order in ENGINE.read(GAME, Submission("Ada", (), text=text))
    ]


@pytest.mark.parametrize(
    ("text", "to", "words"),
    [
        ("message Boris: hi", ["Boris"], "hi"),
        ("Message to Borris & mira : hi", ["Boris", "Mira"], "hi"),
        ("- message Ash and Elm: hi", ["Ash and Elm"], "hi"),
        ("message Boris:\n\nhi there", ["Boris"], "hi there"),
        ("message Boris: “One.\n\nTwo.”", ["Boris"], "One.\n\nTwo."),
        ('message Boris: "Peace" is a big word', ["Boris"], '"Peace" is a big word'),
        ("message all: hi", ["Boris", "Mira", "Milo", "Ash and Elm", "Zone 2"], "hi"),
        ("Hi,\nmessage Boris: hi\nThanks,\nAda", ["Boris"], "hi"),
        (f"message Boris: {LONG}\nmust say no.", ["Boris"], f"{LONG}\nmust say no."),
    ],
)
def test_a_message_is_found_as_people_type_it(text, to, words):
    assert read(text) == [("message", to, words)]


@pytest.mark.parametrize(
    "below", ["Attack Boris at dawn", "army: attack", "- attack", "2. attack", "A Par - Bur"]
)
def test_a_long_line_with_no_full_stop_does_not_take_the_orders_below_it(below):
    assert read(f"message Boris: {LONG}\n{below}") == [("orders", below), ("message", ["Boris"], LONG)]


def test_a_quotation_that_is_never_closed_does_not_run_on_to_the_next_one():
    text = 'message Boris: "Peace?\nAttack Boris.\nName the ship "Revenge".'
    assert read(text)[-1] == ("message", ["Boris"], '"Peace?')


@pytest.mark.parametrize(
    "text",
    [
        "If he attacks, message Boris: help",
        "Message to the troops: hold the line",
        "We roll over them with 3 divisions",
        "Enroll 2d6 recruits",
        "  A Par - Bur\n\n\tF Bre  -  MAO",
    ],
)
def test_all_else_is_kept_as_it_was_written(text):
    assert read(text) == [("orders", text)]


def test_a_name_that_fits_two_players_fits_neither():
    assert read("message Mi: hi") == [("misaddressed", "Mi", "hi")]


def test_a_roll_among_orders_leaves_them_whole():
    text = "Climb. Then I roll a d20 + 2 to hit, and roll 2d6 for damage. Run."
    assert read(text) == [("orders", text), ("roll", "d20 + 2", "to hit"), ("roll", "2d6", "for damage")]


@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        ("Gain boris 1,000 Gold Coins", ("gain", {"who": "Boris", "amount": 1000, "thing": "gold coins"})),
        ("lose Zone 2 3 ships", ("lose", {"who": "Zone 2", "amount": 3, "thing": "ships"})),
        ("set Ada's war weariness to -2", ("set", {"who": "Ada", "amount": -2, "thing": "war weariness"})),
        ("set stability = 4", ("set", {"amount": 4, "thing": "stability"})),
        ("remove Ash and Elm", ("remove", {"who": "Ash and Elm"})),
        ("end the game", ("end", {})),
    ],
)
def test_an_effect_is_read_as_a_gm_types_it(typed, effect):
    ruling = ENGINE.read_ruling(GAME, f"So. [{typed}]")
    assert (ruling.narration, [(one.verb, one.args) for one in ruling.effects]) == ("So.", [effect])


@pytest.mark.parametrize(
    "typed",
    [
        "gain Zed 3 gold",
        "gain Mi 3 gold",
        "gain Ada 2.5 gold",
        "gain Ada three gold",
        "set Zed stability 4",
        "roll 3d6r1",
    ],
)
def test_a_near_miss_is_refused_rather_than_sent_as_text(typed):
    with pytest.raises(Refused):
        ENGINE.read_ruling(GAME, f"[{typed}]")
