"""The marked messages are well formed, and their marks reach the right words."""

import re

import pytest

from tests.first_sight.score import scenarios
from tests.first_sight.tagger.examples import DOUBT, MARKED, ORDER, TALK, from_marks, marked_lines

UNMARKED = "[^{}«»]*"
WELL_FORMED = re.compile(f"{UNMARKED}(?:(?:{{{UNMARKED}}}|«{UNMARKED}»){UNMARKED})*")


@pytest.mark.parametrize("path", MARKED, ids=lambda path: path.stem)
def test_each_message_has_an_opening_and_its_marks_are_paired(path):
    lines = list(marked_lines(path))
    assert {opening for opening, _ in lines} <= scenarios().keys()
    assert [text for _, text in lines if not WELL_FORMED.fullmatch(text)] == []


def test_each_word_has_the_role_of_its_mark():
    example = from_marks("three-kings-night", "Hi, {kill Hugo} «maybe»")
    assert example.roles == [{TALK}, {TALK}, {ORDER}, {ORDER}, {DOUBT}]


def test_no_name_is_learnt():
    one, other = (from_marks("three-kings-night", f"{{kill {name}}}") for name in ("Hugo", "Mira"))
    assert one.words == other.words
