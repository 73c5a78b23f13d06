"""One game never harms another."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from parsers.roster import Entrant
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME, World
from tests.players import PLAYERS, fact, texts

OTHERS = [Entrant(name, address_of(f"other {name}")) for name in PLAYERS]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET rules = 'not json' WHERE id = 1",
        "UPDATE games SET engine = 'uninstalled' WHERE id = 1",
        "UPDATE phases SET deadline = '0000' WHERE game_id = 1",
        "UPDATE phases SET state = X'7B' WHERE game_id = 1",
        "UPDATE seats SET missed = '{' WHERE game_id = 1",
        "UPDATE reviews SET told = 0, readings = '{' WHERE game_id = 1",
    ],
)
def test_a_damaged_game_is_held_alone_and_the_gm_is_told_once(damage, tmp_path):
    with World(tmp_path) as world:
        world.create(Plan("Broken", "trekongedommer", OTHERS), in_thread=False)
        world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
        world.mail("other Hugo", "vote Mira or Mona")
        world.pass_time(minutes=1)
        with closing(sqlite3.connect(world.config.database)) as db, db:
            db.execute(damage)
        world.mail("other Erik", "vote Mira")
        world.mail("Hugo", "vote Mira")
        world.mail("Erik", "vote Mira or Mona")
        world.pass_time(minutes=10)
        assert any("vote Mira or Mona" in mail and "Erik" in mail for mail in texts(world, GM))
        assert fact(world, "Hugo.vote") == "Mira"
        world.clock.now = world.game().phase.deadline + timedelta(minutes=1)
        for _ in range(3):
            world.pass_time(hours=13)
        assert fact(world, "phase") == "Night 1"
        assert any("Night 1 has begun" in mail for mail in texts(world, "Hugo"))
        assert sum("[Broken]" in mail and "A fault" in mail for mail in texts(world, GM)) == 1


def test_a_resolution_is_worked_out_before_the_write_lock_is_taken(night, monkeypatch):
    engine, locked = night.game.engine, []
    resolve, connection = engine.resolve, night.referee.store._connection()
    monkeypatch.setattr(
        engine, "resolve", lambda *given: locked.append(connection.in_transaction) or resolve(*given)
    )
    night.run_to_deadline()
    assert (fact(night, "phase"), locked) == ("Day 1", [False])
