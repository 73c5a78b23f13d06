import pytest

from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import NAME, World
from tests.players import PLAYERS


@pytest.fixture
def world(tmp_path):
    """Servers and a daemon, with no game yet."""
    with World(tmp_path) as world:
        yield world


@pytest.fixture
def day_one(world):
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.clock.now = world.clock.now.replace(minute=10)
    return world
