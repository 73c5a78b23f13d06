from importlib.resources import files

import pytest

from engines.crown import ENGINE
from engines.table import BadSetup, Table

DEFAULT = (files("engines.crown") / "setup.toml").read_text()


def arena(*rows):
    return 'map = """\n' + "\n".join(rows) + '\n"""\n'


def test_the_default_arena_seats_two_to_four_contenders_or_teams():
    assert ENGINE.seat_counts(Table(setup=DEFAULT)) == [2, 3, 4]
    assert ENGINE.seat_counts(Table(setup=DEFAULT, rules={"the_king_and_i": True})) == [4, 6, 8]


def test_an_arena_with_two_hallows_seats_two():
    assert ENGINE.seat_counts(Table(setup=arena("1...*...2"))) == [2]


@pytest.mark.parametrize(
    ("setup", "rules", "message"),
    [
        (arena("1.......2"), {}, "one crown"),
        (arena("1...*...."), {}, "two to four Hallows"),
        (arena("1...*...3"), {}, "numbered from 1"),
        (arena("1...*...2", "...."), {}, "line 2 has 4 squares"),
        (arena("1...*.x.2"), {}, "line 1 has 'x'"),
        (arena("1...*...2" + "." * 18), {}, "at most 26"),
        (arena("1#...*....2"), {}, "cut Hallow 1 off"),
        (arena("1...*.2"), {}, "opposite Hallow 1"),
        (arena("1...*...2"), {"the_king_and_i": True}, "no room to start"),
        (arena("1...*...2"), {"guarded_hallows": True}, "elements"),
        (arena("1...*...2") + "[elements]\npit = { cost = 5 }", {}, "either `terrain` or `damage`"),
        (DEFAULT + "gale = 3", {}, "gale"),
        (DEFAULT, {"rounds": 0}, "rounds"),
        (DEFAULT, {"heroic_king": True, "king_slayer": True}, "choose one"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_wrong_setup_is_refused_with_its_cause(setup, rules, message):
    with pytest.raises(BadSetup, match=message):
        ENGINE.seat_counts(Table(setup=setup, rules=rules))
