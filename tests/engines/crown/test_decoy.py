"""Two matches that differ only in which king is real look the same to everyone else, until one is hit."""

from pathlib import Path

from click.testing import CliRunner
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from engines.crown import ENGINE
from engines.dice import Dice
from engines.events import GM, PUBLIC, Note, Refused
from pbp.cli.play import play
from tests.engines.crown.matches import (
    VOICE,
    decree,
    directions,
    in_words,
    new_match,
    resolve,
    squares,
    submit,
)

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "crown"
PROBES = (
    "attack the king",
    "shoot the king at {king}",
    "full attack on {king}",
    "move next to the king at {king}, attack the king at {king}",
    "attack the king at {king}, push {other} north",
    "shoot the king at {king}, move to {king}",
    "move to {king}",
    "move toward {king}",
    "move toward the crown",
    "move to {square} via {king}",
    "move to {square}",
    "5-foot step to {king}",
    "pick up the crown",
    "cast daze on the king at {king}",
)


def examples(count):
    return settings(
        max_examples=count, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )


@st.composite
def twin_turns(draw):
    """The king's turn in two matches: in the second, he and his decoy have changed places."""
    dice = Dice(draw(st.binary(min_size=2, max_size=2)))
    match = new_match(dice.seed, the_king_and_i=draw(st.booleans()))
    king, verb = match.actor.name, draw(st.sampled_from(["move", "fly", "withdraw"]))
    try:
        # His AC makes hits rare, since a hit does tell them apart.
        effects = [f"move {king} to {draw(squares)}", f"crown {king}", f"modify {king} AC +30"]
        match = decree(match, dice, *effects).state
        orders = f"{verb} toward {draw(squares)}, send a decoy {draw(directions)}"
        one = resolve(submit(match, king, orders).state, dice)
    except Refused:
        assume(False)
    assume(not any_hit(one))
    swapped = f"{verb} to {one.state.crown.decoy}, send a decoy to {one.state.king.square}"
    other = resolve(submit(match, king, swapped).state, dice)
    assert (other.state.king.square, other.state.crown.decoy) == (
        one.state.crown.decoy,
        one.state.king.square,
    )
    return one, other, dice


def any_hit(step):
    return any(event.note.macro == "blow" and event.note.facts["blow"].hit for event in step.events)


def subjects(match):
    return [name for name in match.contenders if name != match.crown.wearer]


def outcome(match, orders, dice):
    """The refusal, or else the receipt and the post. None if a blow lands."""
    seat = match.actor.name
    try:
        taken = submit(match, seat, orders)
    except Refused as refusal:
        return VOICE.say(refusal.note)
    receipt = in_words(taken.events), VOICE.say(Note("standing", view=ENGINE.view(taken.state, seat)))
    played = resolve(taken.state, dice.for_phase(2))
    return None if any_hit(played) else (receipt, in_words(played.events))


@examples(25)
@given(twin_turns())
def test_posts_views_and_grammars_do_not_tell_the_decoy_from_the_king(twins):
    one, other, _ = twins
    assert in_words(one.events) == in_words(other.events)
    assert ENGINE.phase(one.state) == ENGINE.phase(other.state)
    for audience in (PUBLIC, *subjects(one.state)):
        assert ENGINE.view(one.state, audience) == ENGINE.view(other.state, audience)
    for seat in subjects(one.state):
        assert ENGINE.grammar(one.state, seat) == ENGINE.grammar(other.state, seat)
    for audience in (GM, one.state.crown.wearer):
        assert ENGINE.view(one.state, audience) != ENGINE.view(other.state, audience)


@examples(5)
@given(twin_turns())
def test_pictures_do_not_tell_the_decoy_from_the_king(twins):
    one, other = (ENGINE.picture(ENGINE.view(step.state, PUBLIC)) for step in twins[:2])
    assert one == other


@examples(12)
@given(twin_turns(), squares, st.sampled_from([min, max]))
def test_refusals_receipts_and_misses_do_not_tell_the_decoy_from_the_king(twins, square, pick):
    one, other, dice = twins
    king = pick(one.state.king.square, one.state.crown.decoy)
    for probe in PROBES:
        orders = probe.format(king=king, square=square, other=subjects(one.state)[-1])
        assert outcome(one.state, orders, dice) == outcome(other.state, orders, dice)


def test_a_subject_gets_the_same_mail_and_posts_whichever_king_is_real(tmp_path):
    def seen_by(player, real, decoy):
        scenario = tmp_path / "twin.txt"
        scenario.write_text(
            f"include {SCENARIOS}/table.inc\ninclude {SCENARIOS}/three.inc\n"
            "gm decrees: [move Ada to H5] [crown Ada] [move Bo to I6]\n"
            f"Ada mails: move to {real} and send a decoy to {decoy}\n"
            "Bo mails: status\nBo mails: attack the king\nBo posts: move to H8\n"
            "Bo mails: shoot the king at H8\nBo mails: history\nexpect turn = Cy\n"
        )
        result = CliRunner().invoke(play, [str(scenario), "--as", player])
        assert result.exit_code == 0, result.output
        return result.output

    assert seen_by("Bo", "H8", "K5") == seen_by("Bo", "K5", "H8")
    assert seen_by("Ada", "H8", "K5") != seen_by("Ada", "K5", "H8")
