import io
from importlib.resources import files

import pytest
from PIL import Image

from engines.dice import Dice
from engines.events import PUBLIC
from engines.rulings import Rulings
from engines.table import BadSetup, Table
from engines.underdark import ENGINE

SETUP = (files("engines.underdark") / "setup.toml").read_text()


def test_the_default_setup_seats_two_to_ten():
    assert list(ENGINE.seat_counts(Table(setup=SETUP))) == [2, 3, 4, 5, 6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("walls = 20", "wals = 20", "wals"),
        ("walls = 20", "walls = -1", "prices.walls"),
        ("walls = 20", "walls = ", "line 5"),
        ("kingdoms.Drow", "kingdoms.Orc", "kingdoms.Orc"),
        ('Mosshollow = ["Sunless Sea"]', 'Mosshollow = ["Sunlit Sea"]', "areas.Mosshollow: Sunlit Sea"),
        ('"Great Rift" = []', '"Great Rift" = []\nIsland = []', "areas.Island"),
        ('areas = ["Webspire", ', 'areas = ["Nowhere", ', "kingdoms.Drow.areas: Nowhere"),
        ('areas = ["Webspire", ', 'areas = ["Stillwatch", ', "Stillwatch is already in kingdoms.Beholder"),
        ('"Great Rift" = { monsters', "Webspire = { monsters", "garrisons: Webspire"),
        ("fighting_men = 46", "archers = 46", "archers"),
    ],
)
def test_a_wrong_setup_is_refused_by_its_line_or_key(right, wrong, named):
    with pytest.raises(BadSetup, match=named):
        ENGINE.seat_counts(Table(setup=SETUP.replace(right, wrong)))


def test_a_turn_must_have_some_length():
    with pytest.raises(BadSetup, match="turn_hours"):
        ENGINE.seat_counts(Table(rules={"turn_hours": 0}, setup=SETUP))


def test_the_picture_is_a_png_that_follows_the_map():
    table = Table(["Ada", "Bors"], {"Ada": ["Drow"], "Bors": ["Duergar"]}, setup=SETUP)
    war = ENGINE.start(table, Dice(b"seed"), Rulings()).state
    before = ENGINE.picture(ENGINE.view(war, PUBLIC))
    war.areas["Webspire"].holder = "Bors"
    assert Image.open(io.BytesIO(before)).format == "PNG"
    assert ENGINE.picture(ENGINE.view(war, PUBLIC)) != before
