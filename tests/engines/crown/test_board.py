from itertools import combinations

import pytest

from engines.crown.board import Board
from engines.crown.paths import paths_from
from engines.crown.squares import distance


def board(*walls):
    return Board(7, 7, (), walls)


@pytest.mark.parametrize(
    ("square", "feet"), [("B1", 5), ("B2", 5), ("C3", 15), ("D4", 20), ("E5", 30), ("C2", 10), ("G3", 35)]
)
def test_every_second_diagonal_counts_10_feet(square, feet):
    assert distance("A1", square) == feet


@pytest.mark.parametrize(
    ("walls", "end", "seen"),
    [
        (["B1"], "C1", False),
        (["B2"], "C1", True),
        (["D1"], "C1", True),
        (["B2"], "C3", False),
        (["B1"], "B2", True),
        (["B1", "A2"], "B2", False),
        (["B1"], "C2", False),
    ],
)
def test_sight_may_graze_a_wall_but_not_cross_one_or_slip_between_two(walls, end, seen):
    assert board(*walls).in_sight("A1", end) is seen


def test_whoever_sees_is_seen():
    walled = board("C3", "D4", "E2", "B6")
    for one, other in combinations(walled.squares(), 2):
        assert walled.in_sight(one, other) == walled.in_sight(other, one)


def test_of_two_equal_paths_the_safer_is_taken():
    assert paths_from(board(), "A1", risky=["B1"])["C2"] == ["A1", "B2", "C2"]
    assert paths_from(board(), "A1", risky=["B2"])["C2"] == ["A1", "B1", "C2"]
