import hashlib
from itertools import count

import pytest

from pbp.desk import serving
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import NAME, World
from pbp.texts import Texts
from tests.pbp.desk.visitor import signed_in
from tests.players import PLAYERS

TEXTS = Texts()


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        numbers = count()
        world.referee.texts = TEXTS
        world.referee.new_secret = lambda: hashlib.sha256(b"desk %d" % next(numbers)).digest()
        yield world


@pytest.fixture
def link(world):
    with serving(world.config, world.referee) as link:
        yield link


@pytest.fixture
def gm(link):
    visitor = signed_in(link)
    with visitor.session:
        yield visitor


@pytest.fixture
def start(world):
    """Starts Trekongedommer, in the thread."""

    def start(**rules):
        world.create(Plan(NAME, "trekongedommer", rules=rules), PLAYERS)
        world.pass_time(minutes=10)
        return world

    return start


@pytest.fixture
def day(start):
    return start()


@pytest.fixture
def doubt(day):
    """Hugo's vote fits both Milo and Mira."""
    day.board.post_as("Hugo", "That settles it.\n[b]Vote: Mi[/b]")
    day.pass_time(minutes=1)
    return day
