"""Debian 12 has Python 3.11.2, in which `(?:ab?c)*+` matches "a". `(?>(?:ab?c)*)` is sound."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    sources = [path for package in ("engines", "parsers", "pbp") for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text("utf-8"))] == []
