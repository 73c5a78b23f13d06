"""Adding a game changes no file outside its own package and templates."""

import re
from pathlib import Path

from pbp.catalog import find_engine, game_ids

ROOT = Path(__file__).parents[1]


def test_nothing_in_pbp_or_parsers_names_a_game_but_the_demos_default():
    names = [name for game in game_ids() for name in (game, find_engine(game).title)]
    a_game = re.compile("|".join(re.sub(r"\W", ".?", name) for name in names), re.IGNORECASE)
    named = [
        (path.relative_to(ROOT).as_posix(), found)
        for package in ("pbp", "parsers")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
        for found in a_game.findall(path.name + path.read_text("utf-8", errors="replace"))
    ]
    assert named == [("pbp/cli/demo.py", "trekongedommer")]
