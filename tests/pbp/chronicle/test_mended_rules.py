"""An engine is mended while its games are being played."""

import lzma
from pathlib import Path

import pytest

from engines.trekongedommer import ENGINE
from pbp.chronicle.record import from_json
from pbp.chronicle.verify import Unchecked, verify
from pbp.problem import Problem
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.rollback import roll_back
from pbp.referee.gm.powers.timing import resume
from tests.pbp.chronicle.games import Game, pbp
from tests.players import PLAYERS, fact

RELEASED = sorted(Path(__file__).with_name("released").glob("*.json.xz"))


def ignoring_orders_of(monkeypatch, name):
    """The bug that the next version mends."""
    submit = ENGINE.submit
    monkeypatch.setattr(
        ENGINE,
        "submit",
        lambda state, sent: ENGINE.cancel(state, name) if sent.seat == name else submit(state, sent),
    )


def mend(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(ENGINE, "version", ENGINE.version + 1)


@pytest.fixture
def game(monkeypatch):
    """Under the old rules, Hugo's kill in Night 0 was lost."""
    ignoring_orders_of(monkeypatch, "Hugo")
    game = Game("trekongedommer", PLAYERS, first_phase="night")
    game.mail("Hugo", "kill Mira")
    game.mail("Hans", "ping Erik: meet me at the mill")
    game.close_phase()
    assert fact(game, "Mira.alive") == "yes"
    return game


def test_only_the_phase_that_the_mend_changes_goes_unchecked(game, monkeypatch, tmp_path):
    mend(monkeypatch)
    game.play_to(4)
    game.use(end_game)
    files = game.export(tmp_path)
    assert verify(files.record) == Unchecked(phases=["Night 0"])
    assert files.record.result["Mira.alive"] == fact(game, "Mira.alive")


def test_a_stated_result_holds_no_private_message(monkeypatch, tmp_path):
    ignoring_orders_of(monkeypatch, "Hugo")
    game = Game("trekongedommer", PLAYERS, first_phase="night")
    game.mail("Hans", "ping Erik: meet me at the mill")
    game.mail("Hugo", "kill Mira")
    game.use(end_game)
    mend(monkeypatch)
    files = game.export(tmp_path)
    assert verify(files.record).phases == ["Night 0"]
    assert "at the mill" not in files.json + files.page


def test_the_open_phase_is_played_again_under_the_new_rules(game, monkeypatch):
    game.post("Hugo", "[b]vote Mira[/b]")
    assert fact(game, "Hugo.vote") == "none"
    mend(monkeypatch)
    game.settle()
    assert fact(game, "Hugo.vote") == "Mira"


def test_the_engine_upgrades_each_stored_state_once(game, monkeypatch):
    old, calls = ENGINE.version, []
    mend(monkeypatch)
    monkeypatch.setattr(
        ENGINE, "upgrade", lambda state, version: calls.append((type(state), version)) or state
    )
    game.settle()
    game.settle()
    assert calls == [(dict, old)] * 2  # the opening and the present state
    game.use(roll_back, "Night 0")
    game.use(resume)
    game.close_phase()
    assert (len(calls), fact(game, "Mira.alive")) == (4, "no")


def test_a_file_from_before_the_mend_is_replayed_as_far_as_it_goes(game, monkeypatch, tmp_path):
    game.use(end_game)
    record = game.export(tmp_path).record
    mend(monkeypatch)
    unchecked = verify(record)
    assert (unchecked.digests, unchecked.phases[-1]) == (True, "the result")


def test_no_result_may_be_stated_under_the_rules_of_the_record(game, monkeypatch, tmp_path):
    old = ENGINE.version
    mend(monkeypatch)
    game.use(end_game)
    text = game.export(tmp_path).json.replace(f'"rules_version": {old},', f'"rules_version": {old + 1},')
    with pytest.raises(Problem, match="only stated"):
        verify(from_json(text))


def test_a_game_from_newer_rules_is_refused(game, monkeypatch, tmp_path):
    game.use(end_game)
    monkeypatch.setattr(ENGINE, "version", ENGINE.version - 1)
    with pytest.raises(Problem, match="Install the newer one again"):
        game.export(tmp_path)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.name)
def test_what_an_earlier_release_exported_still_passes(path):
    record = from_json(lzma.decompress(path.read_bytes()).decode())
    unchecked = verify(record, record.game.seed_hash)
    assert unchecked.digests or not unchecked.phases


def test_the_command_names_what_it_could_not_check(game, tmp_path):
    """Its process has the engine as it is installed."""
    for phase in game.referee.store.phases.all():
        game.referee.store.phases.update(phase, version=0)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(ENGINE, "submit")
        game.use(end_game)
        files = game.export(tmp_path)
    assert "Not checked: that the orders gave what is recorded for: Night 0." in pbp(
        tmp_path, "verify", files.path
    )
