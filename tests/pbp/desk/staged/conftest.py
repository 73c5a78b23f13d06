"""The desk over a stage, with no server between. Dagny is Dod."""

import pytest

from pbp.desk.app import create_app
from pbp.desk.context import Desk
from pbp.desk.link import sign_in_link
from pbp.rehearsal.world import World
from tests.pbp.desk.conftest import TEXTS
from tests.pbp.desk.visitor import signed_in
from tests.pbp.referee.conftest import Table
from tests.players import PLAYERS


@pytest.fixture(scope="session")
def config(tmp_path_factory):
    with World(tmp_path_factory.mktemp("config")) as world:
        return world.config


@pytest.fixture
def stage():
    return Table(TEXTS)


@pytest.fixture
def gm(stage, config):
    app = create_app(Desk(config, stage.referee, list))
    return signed_in(sign_in_link(config.desk, stage.referee.store), app)


@pytest.fixture
def start(stage):
    def start(**rules):
        stage.start("trekongedommer", PLAYERS, rules, None)
        return stage

    return start


@pytest.fixture
def day(start):
    return start()


@pytest.fixture
def night(start):
    return start(first_phase="night")


@pytest.fixture
def doubt(day):
    """Hugo's vote fits both Milo and Mira."""
    day.post("Hugo", "That settles it.\n[b]Vote: Mi[/b]")
    return day
