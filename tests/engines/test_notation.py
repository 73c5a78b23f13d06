import re
from collections import Counter

import pytest

from engines.dice import Dice
from engines.events import Refused
from engines.notation import NOTATION, roll


class Loaded:
    def __init__(self, *faces):
        self.faces, self.sides = list(faces), []

    def roll(self, sides, *key):
        self.sides.append(sides)
        return self.faces.pop(0)


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+1", (3, 5), 9),
        ("D20 − 2", (11,), 9),
        ("4d6kh3", (2, 6, 1, 4), 12),
        ("4d6k3", (2, 6, 1, 4), 12),
        ("4d6dl1", (2, 6, 1, 4), 12),
        ("4d6dh1", (2, 6, 1, 4), 7),
        ("2d20kl", (17, 4), 4),
        ("d20+5 with advantage", (4, 17), 22),
        ("d20+1d4, disadvantage", (4, 17, 3), 7),
        ("2d6 adv", (1, 6, 4, 4), 8),
        ("2d6!", (6, 6, 2, 3), 17),
        ("4dF+1", (1, 1, 2, 3), 0),
        ("3d6x10", (1, 2, 3), 60),
        ("1d8-1d4", (2, 4), -2),
        ("d%", (100,), 100),
    ],
)
def test_the_usual_notation_adds_up(notation, faces, total):
    dice = Loaded(*faces)
    assert re.fullmatch(NOTATION, notation, re.IGNORECASE)
    assert (roll(notation, dice).total, dice.faces) == (total, [])


def test_percentile_dice_have_a_hundred_sides():
    roll("d%", dice := Loaded(1))
    assert dice.sides == [100]


def test_a_die_explodes_twenty_times_at_most():
    assert roll("d2!", Loaded(*[2] * 50)).total == 42


@pytest.mark.parametrize(
    "notation",
    [
        "3d6r1",
        "5d10>7",
        "2d6/2",
        "0d6",
        "d0",
        "d1!",
        "2d6kh3",
        "2d6dl2",
        "101d6",
        "d1001",
        "60d6+60d6",
        "d6+1000001",
        "d6" + "+1" * 10,
        "9" * 5000 + "d6",
    ],
    ids=lambda notation: notation[:20],
)
def test_what_is_unknown_or_past_a_limit_is_refused_whole(notation):
    assert re.fullmatch(NOTATION, notation)
    with pytest.raises(Refused):
        roll(notation, Loaded())


def test_each_die_has_its_own_key_and_one_spelling_stands_for_all():
    dice = Dice(b"seed")
    assert roll("d6 + 1", dice, "wall") == roll("1D6+1", dice, "wall")
    faces = Counter(die.value for key in range(30) for die in roll("100d6", dice, key).dice)
    assert all(420 < faces[face] < 580 for face in range(1, 7))
