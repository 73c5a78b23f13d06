import logging
import re
import subprocess
import sys

import pytest
import requests
from click.testing import CliRunner

from parsers.forums import read_page
from pbp.cli.demo import demo as demo_command

DEMO = [sys.executable, "-m", "pbp", "demo"]


def demo(folder, *options):
    folder.mkdir(exist_ok=True)
    done = subprocess.run([*DEMO, *options], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def demo_of(tmp_path, caplog):
    """In this process, which has already paid for the imports and the templates."""

    def story(game, *options):
        done = CliRunner().invoke(
            demo_command, [*options, "--game", game, "--out", str(tmp_path / "pbp-demo")]
        )
        warnings = [record for record in caplog.records if record.levelno >= logging.WARNING]
        assert (done.exit_code, done.stderr, warnings) == (0, "", [])
        return done.stdout

    return story


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return demo(folder, "--seed", "2"), folder / "pbp-demo"


def test_the_demo_plays_to_a_winner_and_leaves_what_was_sent(played):
    story, out = played
    assert re.search(r"Winner: (Himmel|Erde|Meer|Dragon)\.", story)
    assert "The GM is asked" in story
    assert "You are " in (out / "mail" / "Astrid.txt").read_text(encoding="utf-8")
    posts = read_page((out / "thread.html").read_bytes()).posts
    assert "The game is over" in posts[-1].words.text
    verify = [sys.executable, "-m", "pbp", "verify", out / "demo-chronicle.json"]
    assert subprocess.run(verify, capture_output=True).returncode == 0


def test_the_same_seed_gives_the_same_game(played, tmp_path):
    assert demo(tmp_path, "--seed", "2") == played[0]


@pytest.mark.parametrize("game", ["underdark", "crown"])
def test_a_turn_order_game_goes_from_sign_up_to_a_winner(game, demo_of):
    story = demo_of(game)
    assert "The GM opens the sign-up" in story
    assert " posts: " in story and " mails: " in story
    assert "Winner: " in story and "The GM ends the game" not in story


@pytest.mark.parametrize(("game", "turn"), [("paigeturne", "Turn"), ("echo-deep", "Day")])
def test_a_refereed_game_goes_from_sign_up_through_six_turns_and_is_ended(game, turn, demo_of, tmp_path):
    story = demo_of(game)
    assert "The GM opens the sign-up" in story
    assert f"{turn} 7 has begun" in story
    assert "The GM ends the game" in story
    assert "a ruling" in (tmp_path / "pbp-demo" / "mail" / "the-GM.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["mafia", "freeform"])
def test_with_no_mail_it_starts_no_mail_server_and_leaves_the_private_messages(
    game, demo_of, tmp_path, monkeypatch
):
    monkeypatch.setattr("pbp.rehearsal.world.MailServers", None)
    story, out = demo_of(game, "--no-mail"), tmp_path / "pbp-demo"
    assert (" pms: " in story, " mails: " in story, "The game is over" in story) == (True, False, True)
    assert (
        "Subject: #1" in (out / "messages" / "the-GM.txt").read_text(encoding="utf-8"),
        (out / "mail").exists(),
    ) == (True, False)


def test_with_serve_it_waits_at_the_first_review_with_a_link_that_signs_the_gm_in(tmp_path):
    with subprocess.Popen([*DEMO, "--serve"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if line.startswith("GM desk: ")).split()[-1]
            with requests.Session() as browser:
                home = browser.get(link, timeout=60)
                assert "vote Milo" in browser.get(f"{home.url}reviews", timeout=60).text
            assert "You are " in (tmp_path / "pbp-demo" / "mail" / "Astrid.txt").read_text(encoding="utf-8")
        finally:
            process.terminate()
        process.communicate()
    assert process.returncode == 0


def test_the_demo_writes_over_nobody_elses_files(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    done = subprocess.run([*DEMO, "--out", tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "holds other files" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_freeform_plays_three_turns_with_the_gms_own_words(demo_of, tmp_path):
    assert "The report on Turn 3" in demo_of("freeform")
    assert "Your result for Turn 1" in (tmp_path / "pbp-demo" / "mail" / "Avalon.txt").read_text(
        encoding="utf-8"
    )


def test_with_serve_freeform_waits_at_the_turns_page(tmp_path):
    command = [*DEMO, "--game", "freeform", "--serve"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if line.startswith("GM desk: ")).split()[-1]
            page = requests.get(link, timeout=60)
            assert page.url.endswith("/turn") and "Result, for Estmere alone" in page.text
            assert "Waits for your rulings" in page.text
        finally:
            process.terminate()
        process.communicate()
