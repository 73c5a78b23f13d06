"""The game of docs/adding-a-game.md, installed as a distribution of its own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
EXAMPLE = DOCS / "example-game"
SCENARIOS = EXAMPLE / "scenarios" / "rules.txt"
ENGINE, WORDS = "lowball/__init__.py", "lowball/templates/lowball/words.j2"
SOURCES = (".py", ".toml", ".j2", ".txt")


class Site:
    """A folder with the game installed in it."""

    def __init__(self, folder):
        self.folder = folder

    def pbp(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "pbp", *arguments],
            cwd=self.folder.parent,
            env=os.environ | {"PYTHONPATH": str(self.folder)},
            capture_output=True,
            text=True,
        )

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-compile")
    subprocess.run([*pip, *offline, "--target", folder, EXAMPLE], check=True)
    return folder


@pytest.fixture
def site(installed, tmp_path):
    return Site(shutil.copytree(installed, tmp_path / "site"))


def test_its_scenarios_hold(site):
    played = site.pbp("play", SCENARIOS)
    assert played.returncode == 0, played.stdout + played.stderr
    assert played.stdout.count("ok  ") == SCENARIOS.read_text().count("\nscenario ")


def test_its_demo_plays_to_a_winner_and_can_be_verified(site):
    demo = site.pbp("demo", "--game", "lowball", "--out", "out")
    assert demo.returncode == 0, demo.stderr
    assert re.search(r"Winner: (Ada|Bo|Cy|Dee)\.", demo.stdout)
    published = re.search(r"SHA-256 is (\w{64})", demo.stdout)[1]
    assert site.pbp("verify", "out/demo-chronicle.json", "--hash", published).returncode == 0


def test_a_gm_can_reword_it(site, tmp_path):
    (tmp_path / "own/lowball").mkdir(parents=True)
    (tmp_path / "own/lowball/mine.j2").write_text(
        "{% macro left(name) %}{{ name }} slinks off.{% endmacro %}"
    )
    assert "Ada slinks off." in site.pbp("play", SCENARIOS, "--templates", "own", "--as", "Bo").stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (ENGINE, "import Counter", "import Countess", "__init__.py, line 3: ImportError"),
        (ENGINE, "HIGHEST_BID = 10", "HIGHEST_BID = = 10", "SyntaxError: invalid syntax (__init__.py, line"),
        (ENGINE, "def cancel(", "def cancle(", "abstract method"),
        (ENGINE, "ENGINE = Lowball()", "", "lowball:ENGINE: AttributeError"),
        (ENGINE, "ENGINE = Lowball()", "ENGINE = Lowball", "must name an instance"),
        (ENGINE, "    rules_type = Rules\n", "", "does not set rules_type"),
        (ENGINE, 'id = "lowball"', 'id = "low-ball"', 'has the id "low-ball"'),
        (WORDS, "macro standing(", "macro stands(", "needs a macro for standing in"),
        (WORDS, "macro round_opens(", "macro opens(", "has the macro round_opens(pot, coins)"),
        (WORDS, "{{ name }} has left", "{{ name } has left", "words.j2, line"),
    ],
)
def test_a_mistake_in_it_is_named_without_a_traceback(site, name, old, new, cause):
    site.edit(name, old, new)
    played = site.pbp("play", SCENARIOS)
    assert played.returncode == 1
    assert cause in played.stdout
    assert not played.stderr


def test_a_template_in_another_encoding_is_named(site):
    (site.folder / WORDS).write_text((site.folder / WORDS).read_text(), encoding="utf-16")
    assert "words.j2 must be saved as UTF-8." in site.pbp("play", SCENARIOS).stdout


def test_templates_in_the_wrong_folder_are_asked_for_in_the_right_one(site):
    (site.folder / WORDS).rename(site.folder / "lowball/templates/words.j2")
    wanted = f"rules, status, standing and overview in {(site.folder / WORDS).parent}/*.j2"
    assert wanted in site.pbp("play", SCENARIOS).stdout


def test_a_broken_game_leaves_the_others_playable(site):
    site.edit(ENGINE, "import Counter", "import Countess")
    scenario = site.folder / "other.txt"
    scenario.write_text("game underdark\nseats Ada Bo\nexpect phase = Sign-up\n")
    assert site.pbp("play", scenario).returncode == 0


def test_the_guide_quotes_it_as_it_is():
    source = "".join(path.read_text() for path in EXAMPLE.rglob("*") if path.suffix in SOURCES)
    quoted = re.findall(
        r"```(?:python|toml|jinja|text)\n(.*?)```", (DOCS / "adding-a-game.md").read_text(), re.S
    )
    assert quoted
    for block in quoted:
        assert " ".join(block.split()) in " ".join(source.split())
