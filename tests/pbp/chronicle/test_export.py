"""An export holds the game that was played."""

import hashlib
import hmac
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pbp.catalog import game_ids
from pbp.chronicle.verify import verify
from pbp.problem import Problem
from pbp.referee.game import log
from pbp.referee.gm.powers.orders import decree
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.rollback import roll_back
from pbp.referee.gm.powers.seats import remove_player, replace_player
from pbp.referee.gm.powers.timing import resume
from pbp.referee.orders import settling
from pbp.store import schema
from tests.pbp.chronicle.games import Game, pbp
from tests.players import PLAYERS


@pytest.fixture(autouse=True)
def few_pictures(monkeypatch):
    monkeypatch.setattr("pbp.chronicle.page.MOST_PICTURES", 2)


def published_hash(game):
    return next(found[1] for told in game.told if (found := re.search(r"SHA-256 is (\w{64})", told.text)))


def outline(files):
    return [(phase.number, phase.closed, bool(phase.rolled_back_at)) for phase in files.record.phases]


@pytest.mark.parametrize("kind", game_ids())
def test_a_whole_game_verifies_against_the_hash_in_its_first_notice(kind, tmp_path):
    game = Game(kind)
    game.finish(game.cast.phases or 400)
    files = game.export(tmp_path)
    assert "replays to its recorded end" in pbp(
        tmp_path, "verify", files.path, "--hash", published_hash(game)
    )
    record = files.record
    assert record.result == game.game.engine.facts(game.game.state)
    assert [phase.name for phase in record.phases] == [phase.name for phase in game.game.past_phases()]


@pytest.mark.parametrize("kind", game_ids())
def test_a_game_verifies_after_a_rollback_a_replacement_a_decree_and_a_removal(kind, tmp_path):
    game = Game(kind)
    game.play_to(2)
    game.use(roll_back, game.game.past_phases()[-1].name)
    seat = account = game.players[0]  # a stage posts under the seat's name
    game.use(replace_player, seat, "Zelda", "zelda@elsewhere.example", account, account)
    game.use(decree, "A comet passes.")
    game.use(resume)
    game.play_to(3)
    game.use(remove_player, game.players[-1])
    game.finish(most_phases=4)
    files = game.export(tmp_path)
    verify(files.record, published_hash(game))
    assert outline(files)[:4] == [
        (0, "resolved", False),
        (1, "resolved", True),
        (2, "abandoned", True),
        (1, "resolved", False),
    ]
    assert {"decree", "remove"} <= {
        one["move"]["type"] for p in files.fields["phases"] for one in p["inputs"]
    }


def test_an_ending_and_two_phases_before_it_can_be_rolled_back(tmp_path):
    game = Game("trekongedommer", PLAYERS)
    game.close_phase()
    game.use(end_game)
    game.use(roll_back, "Night 1")
    game.use(roll_back, "Day 1")
    game.use(end_game)
    files = game.export(tmp_path)
    verify(files.record)
    assert outline(files)[1:] == [
        (1, "resolved", True),
        (2, "ended", True),
        (2, "abandoned", True),
        (1, "ended", False),
    ]


def test_a_game_that_a_decree_ended_verifies(tmp_path):
    game = Game("trekongedommer", PLAYERS)
    game.use(decree, "The land sinks. [end the game]")
    files = game.export(tmp_path)
    verify(files.record)
    assert outline(files) == [(0, "resolved", False), (1, "resolved", False)]


def test_an_order_settled_late_stands_at_its_own_time_and_is_marked(eventful):
    _, files = eventful
    verify(files.record)
    assert [(one.move.seat, one.by, one.reviewed) for one in files.record.phases[1].inputs] == [
        ("Hakon", "player", False),
        ("Hakon", "player", False),
        ("Helga", "player", True),
        ("Hugo", "player", False),
        ("Hans", "player", False),
        ("Hans", "gm", False),
    ]


def test_an_order_keeps_the_mark_of_its_review_through_a_rollback(eventful):
    again = eventful[1].record.phases[3]
    assert [one.move.seat for one in again.inputs if one.reviewed] == ["Helga"]


def test_a_vote_that_turned_out_to_come_after_the_hammer_is_left_out(tmp_path):
    game = Game("trekongedommer", PLAYERS)
    for name in PLAYERS[:8]:
        game.post(name, "[b]vote Mira[/b]")
    game.post("Elsa", "[b]vote Mira or Mona[/b]")
    game.post("Espen", "[b]vote Milo[/b]")
    game.settle_reviews()
    game.use(end_game)
    record = game.export(tmp_path).record
    verify(record)
    assert [one.move.seat for one in record.phases[1].inputs] == PLAYERS[:9]
    assert record.result["Mira.alive"] == "no"


def test_every_use_of_a_power_stands_in_its_phase(eventful):
    assert [[act.power for act in phase.powers] for phase in eventful[1].record.phases] == [
        [],
        ["review", "cancel"],
        [],
        ["rollback", "order", "resume", "replace", "address", "announce"],
        ["remove", "decree"],
        ["end"],
    ]


def test_a_rejection_is_known_from_the_log_of_an_older_database_too(tmp_path):
    game = Game("trekongedommer", PLAYERS, tmp_path / "pbp.db")
    store = game.referee.store
    game.post("Hugo", "[b]vote Mi[/b]")
    settling.reject(game.referee, game.game.open_reviews()[0].id)
    for detail in "order 2 (Hans): rejected", "order 3 (Hans): vote Mira", "ruling 4: Her plea: rejected":
        log.record(game.game, "review", detail)
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript((Path(schema.__file__).parent / "82_kinds_of_settling.sql").read_text())
    game.use(end_game)
    powers = game.export(tmp_path).record.phases[1].powers
    assert [act.power for act in powers] == ["reject", "reject", "review", "end"]


def test_a_roll_can_be_checked_without_pbp_as_the_docs_say(ruled):
    seed = bytes.fromhex(ruled.fields["game"]["seed"])
    rolls = [(phase["number"], roll) for phase in ruled.fields["phases"] for roll in phase["rolls"]]
    assert rolls
    for number, roll in rolls:
        question = json.dumps([number, roll["sides"], *roll["key"]]).encode()
        assert int.from_bytes(hmac.digest(seed, question, "sha256")) % roll["sides"] + 1 == roll["result"]
    assert hashlib.sha256(seed).hexdigest() == ruled.fields["game"]["seed_hash"]


def test_a_running_game_is_refused(tmp_path):
    with pytest.raises(Problem, match="still being played"):
        Game("trekongedommer").export(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_game_called_off_in_its_signup_is_refused(tmp_path):
    game = Game("crown")
    game.use(end_game)
    with pytest.raises(Problem, match="called off"):
        game.export(tmp_path)


def test_a_game_whose_stored_orders_no_longer_give_its_results_is_refused(tmp_path):
    game = Game("trekongedommer")
    game.finish(most_phases=1)
    for entry in game.referee.store.inputs.all():
        game.referee.store.inputs.delete(entry)
    with pytest.raises(Problem, match="Day 1 does not replay to the result that was sent out"):
        game.export(tmp_path)
    assert not list(tmp_path.iterdir())
