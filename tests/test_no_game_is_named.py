"""Adding a game changes no file outside its own package and templates."""

import re
from pathlib import Path

from pbp.catalog import find_engine, game_ids

ROOT = Path(__file__).parents[1]
GENRE = "mafia"
"""Prose may speak of Mafia threads and boards, so this one counts only as a string, a module or a folder."""
NAMES = [name for game in game_ids() if game != GENRE for name in (game, find_engine(game).title)]
PATTERNS = [*(re.sub(r"\W", ".?", name) for name in NAMES), f"[\"'./]{GENRE}[\"'./ ]"]
A_GAME = re.compile("|".join(PATTERNS), re.IGNORECASE)


def test_nothing_in_pbp_or_parsers_names_a_game_but_the_demos_default():
    named = [
        (path.relative_to(ROOT).as_posix(), found)
        for package in ("pbp", "parsers")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
        for found in A_GAME.findall(path.name + path.read_text("utf-8", errors="replace"))
    ]
    assert named == [("pbp/cli/demo.py", "trekongedommer")]
