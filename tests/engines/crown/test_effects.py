import pytest

from engines.crown import ENGINE
from engines.dice import Dice
from engines.events import Refused
from engines.rulings import Ruling, Rulings
from engines.table import Table
from pbp.catalog import default_setup
from tests.engines.crown.matches import STAT_BLOCK, VOICE, decree, new_match, read, submit

DICE = Dice(b"effects")
WALLED_CORNER = ("create wall at A2", "create wall at B1")


@pytest.mark.parametrize(
    ("effects", "reason"),
    [
        (["teleport Ada to B2"], "can't be teleported"),
        ([*WALLED_CORNER, "move Ada to A1"], "no path leads to"),
        (["crown Bo"], "comes off only when the king falls"),
        (["modify Ada concealment 20"], "no concealment"),
        (["move Bo to C3"], "C3 is a wall"),
        (["move Bo to B2", "move Cy to B2"], "B2 is taken"),
        (["move Bo to B2", "create wall at B2"], "B2 is taken"),
        (["wound Bo -3"], "can be negative"),
        (["modify Bo AC 2 for 0 rounds"], "at least 1 round"),
        (["give the turn back"], "only in answer to its first order"),
        (["strike Bo"], "Say who strikes"),
        (['amend Bo: "taller"'], "changes nothing"),
        (['amend Bo: "HP 0"'], "HP must be at least 1"),
    ],
)
def test_a_ruling_that_breaks_a_rule_is_refused(effects, reason):
    with pytest.raises(Refused) as refused:
        decree(new_match(DICE.seed), DICE, "crown Ada", *effects)
    assert reason in VOICE.say(refused.value.note).unescape()


def test_a_barred_contender_is_not_healed_back_into_the_match():
    assert decree(new_match(DICE.seed), DICE, "bar Bo", "heal Bo 5").state.contenders["Bo"].fallen


def test_a_bad_answer_goes_back_to_the_gm_and_does_not_cost_the_player_their_order():
    match = new_match(DICE.seed)
    king = match.actor.name
    match = submit(decree(match, DICE, f"crown {king}").state, king, "cast dimension door").state
    answer = Ruling(effects=read(f"teleport {king} to B2", ENGINE.effects(match)))
    with pytest.raises(Refused, match="king_is_anchored"):
        ENGINE.resolve(match, DICE, Rulings({f"check {king} 1": answer}))


@pytest.mark.parametrize(("effect", "fault"), [("bar Ada", "too_few_approved"), ("crown Ada", "not_before")])
def test_an_approval_can_neither_leave_one_side_nor_start_the_fight(effect, fault):
    table = Table(["Ada", "Bo"], {"Ada": [STAT_BLOCK], "Bo": [STAT_BLOCK]}, setup=default_setup(ENGINE))
    answer = Ruling(effects=read(effect, ENGINE.effects(new_match(DICE.seed))))
    with pytest.raises(Refused, match=fault):
        ENGINE.start(table, DICE, Rulings({"approve Ada": answer}))
