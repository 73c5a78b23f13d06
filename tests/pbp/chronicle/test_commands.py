"""`pbp export` and `pbp verify`, as a GM and a player run them."""

import json
import sys

import pytest

from pbp.cli import main
from tests.pbp.chronicle.games import pbp

CONFIG = """
[pbp]
database = {database}
[mail]
address = game@pbp.example
gm_address = gm@pbp.example
[imap]
host = 127.0.0.1
[smtp]
host = 127.0.0.1
"""


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    """Returns the exit status or the error, and what was printed."""

    def run(content, *options):
        (tmp_path / "game.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["pbp", "verify", "game.json", *options])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().out

    return run


def test_a_gm_exports_and_a_player_with_no_config_verifies(eventful, tmp_path):
    game, files = eventful
    (tmp_path / "config.ini").write_text(CONFIG.format(database=game.referee.store.path))
    (tmp_path / "config.ini").chmod(0o600)
    assert files.record.seal in pbp(tmp_path, "export", "rehearsal", "--out", "shared")
    shared = tmp_path / "shared"
    assert (shared / "rehearsal-chronicle.json").read_text("utf-8") == files.json
    assert (shared / "rehearsal-chronicle.html").read_text("utf-8") == files.page

    said = pbp(shared, "verify", "rehearsal-chronicle.json", "--hash", files.record.game.seed_hash)
    assert said.splitlines() == [
        "Rehearsal replays to its recorded end: 3 phases, 15 orders and rulings, 1 roll, 1 rollback.",
        "The seed is the one whose hash was published.",
        f"The seal of this record is {files.record.seal}",
    ]


def test_without_the_published_hash_it_says_what_is_unchecked(ruled, verify):
    status, said = verify(ruled.json)
    assert status == 0
    assert f"Not checked: that the game's first notice gave this hash: {ruled.record.game.seed_hash}" in said


def test_the_hash_may_be_wrapped_or_in_capitals(ruled, verify):
    published = ruled.record.game.seed_hash.upper()
    assert verify(ruled.json, "--hash", f" {published[:40]}\n{published[40:]}.")[0] == 0
    assert "--hash takes the 64 letters and digits" in verify(ruled.json, "--hash", published[:60])[0]
    assert "not the one whose hash was published" in verify(ruled.json, "--hash", "0" * 64)[0]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: json.dumps(json.loads(text), separators=",:"),
    ],
    ids=["with a BOM", "as Notepad's Unicode", "on one line"],
)
def test_a_file_saved_again_still_verifies(ruled, verify, save):
    assert verify(save(ruled.json)) == verify(ruled.json)


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n\x1a\n\xff", "vote Bo", "[1, 2]", '{"format": "csv", "format_version": 1}']
)
def test_a_file_that_is_no_export_gets_one_line(verify, content):
    assert verify(content) == ("pbp: game.json: this is not a game that `pbp export` wrote.", "")


def test_a_file_nested_too_deep_is_no_export(verify):
    assert "this is not a game" in verify('{"a":' + "[" * 100_000)[0]


def test_the_page_is_told_from_the_json(ruled, verify):
    assert "this is a web page. Verify the .json file" in verify(ruled.page)[0]


def test_half_a_file_is_called_damaged(ruled, verify):
    assert "this export is damaged" in verify(ruled.json[:5000])[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"rules_version": ', '"rules_version": 9', "of the rules of"),
        ('"format_version": 1', '"format_version": 2', "has format 2, and this pbp reads 1"),
        ('"engine": "paigeturne"', '"engine": "chess"', '"chess"'),
        ('"closed": "ended"', '"closed": 5', "phases[4].closed"),
    ],
)
def test_a_file_that_this_pbp_cannot_replay_gets_one_line(ruled, verify, old, new, cause):
    error, said = verify(ruled.json.replace(old, new))
    assert cause in error
    assert "\n" not in error + said


def test_a_name_in_a_file_cannot_steer_the_terminal(ruled, verify):
    error, _ = verify(ruled.json.replace('"name": "Turn 1"', '"name": "Turn\\n\\u001b[2J"'))
    assert error == "pbp: game.json: Turn [2J (phase 1): by the rules this phase is Turn 1."


def test_a_file_past_the_limit_is_not_read(verify, monkeypatch):
    monkeypatch.setattr("pbp.cli.chronicle.LARGEST_MB", 1)
    assert "larger than 1 MB" in verify(b" " * 1_000_001)[0]
