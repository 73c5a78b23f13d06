import shlex
from typing import NamedTuple

import pytest

from pbp import cli
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import World
from tests.players import PLAYERS


class Run(NamedTuple):
    failed: bool
    said: str


@pytest.fixture
def world(tmp_path, monkeypatch):
    """Its config and a roster are in the current folder, and commands keep its time."""
    monkeypatch.chdir(tmp_path)
    roster = "".join(f"{name},{address_of(name)},{name}\n" for name in PLAYERS)
    (tmp_path / "players.csv").write_text(roster, encoding="utf-8")
    with World(tmp_path) as world:
        monkeypatch.setattr("pbp.cli.common.system_clock", world.clock)
        yield world


@pytest.fixture
def pbp(monkeypatch, capsys):
    """Runs a command line. An exception that would have been a traceback fails the test."""

    def run(line):
        monkeypatch.setattr("sys.argv", ["pbp", *shlex.split(line)])
        with pytest.raises(SystemExit) as leaving:
            cli.main()
        code = leaving.value.code
        return Run(bool(code), "".join(capsys.readouterr()) + (code if isinstance(code, str) else ""))

    return run
