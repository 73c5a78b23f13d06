"""Whatever players order and the GM decrees, under any rules, the match stays sound."""

from random import Random

import pytest

from engines.crown import ENGINE
from engines.crown.squares import DIRECTIONS
from engines.dice import Dice
from engines.events import PUBLIC, Refused
from tests.engines.crown.matches import PLAYERS, VOICE, decree, in_words, new_match, resolve, submit
from tests.engines.random_play import play_randomly

RULES = [
    {},
    {"heroic_king": True},
    {"king_slayer": True, "radiance": True},
    {"the_king_and_i": True, "cries_of_the_gods": True},
    {"burdened": True, "guarded_hallows": True},
]
ORDERS = (
    "move to {square}",
    "fly toward {name}",
    "move {direction}",
    "move 10 feet {direction}",
    "withdraw toward my Hallow",
    "5-foot step {direction}",
    "move to the crown, pick up the crown",
    "move next to the king, attack the king",
    "full attack on {name}",
    "shoot {square}",
    "shoot the king",
    "push {name} {direction}",
    "drain {name}",
    "kneel {name}",
    "move toward {square}, send a decoy {direction}",
    "cast scorching ray at {name} for 4d6",
    "trip {name}",
    "place spikes at {square}",
)
EFFECTS = (
    "wound {name} 9 by {other}",
    "heal {name} 12",
    "kill {name}",
    "crown {name}",
    "move {name} to {square}",
    "teleport {name} to {square}",
    "strike {name} by {other}",
    "create wall at {square}",
    "modify {name} speed -10 for 1 round",
    "dispel the decoy",
)


def assert_sound(match):
    crown, squares = match.crown, [figure.square for figure in match.figures()]
    assert (crown.wearer is None) != (crown.square is None)
    assert crown.wearer is None or not match.king.fallen
    assert crown.decoy is None or crown.wearer
    assert len(squares) == len(set(squares))
    assert not {*squares, crown.square} & set(match.board.wall)
    assert all(0 <= each.hp <= each.block.numbers["HP"] for each in match.standing())


def any_of(phrases, chance):
    return chance.choice(phrases).format(
        name=chance.choice(PLAYERS),
        other=chance.choice(PLAYERS),
        square=f"{chance.choice('BDFGHIJLP')}{chance.randint(2, 13)}",
        direction=chance.choice(list(DIRECTIONS)),
    )


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_the_cast_plays_to_an_end_with_one_crown_throughout(rules, seed):
    for moment in play_randomly(ENGINE, seed, rules | {"rounds": 4}):
        assert_sound(moment.after)
    assert moment.after.over


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_wild_orders_and_decrees_never_make_a_second_crown(rules, seed):
    chance, dice = Random(seed), Dice(bytes([seed]))
    match = new_match(dice.seed, rounds=3, **rules)
    for number in range(250):
        try:
            if ENGINE.phase(match).complete or chance.random() < 0.05:
                step = resolve(match, dice.for_phase(number))
            elif chance.random() < 0.1:
                step = decree(match, dice.for_phase(number), any_of(EFFECTS, chance))
            else:
                seat = chance.choice([match.actor.name] * 9 + PLAYERS)
                step = submit(
                    match, seat, ", ".join(any_of(ORDERS, chance) for _ in range(chance.randint(1, 2)))
                )
        except Refused as refusal:
            assert VOICE.say(refusal.note).endswith(".")
            continue
        assert all(words for _, words in in_words(step.events))
        assert_sound(step.state)
        if match.king and step.state.crown.wearer != match.crown.wearer:
            assert (PUBLIC, "falls", match.king.name) in [
                (event.to, event.note.macro, event.note.facts.get("name")) for event in step.events
            ]
        match = step.state
        if match.over:
            break
