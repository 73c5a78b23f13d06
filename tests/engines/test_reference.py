"""docs/engines.md is the Python API, so it must name all of it."""

import re
from pathlib import Path

import pytest

from engines.cast import Cast, Utterance
from engines.contract import Engine, Phase, Step, Submission
from engines.events import Event
from engines.rulings import Question, Ruling
from engines.table import Entry, Table
from parsers.names import Name
from parsers.orders.grammar import Grammar, Slot, Takes, Verb
from parsers.orders.order import Order

REFERENCE = Path(__file__).parents[2] / "docs" / "engines.md"
PARTS = (
    *(Engine, Phase, Step, Submission, Event, Question, Ruling, Table, Entry, Cast, Utterance),
    *(Grammar, Verb, Slot, Takes, Order, Name),
)


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_the_reference_names_every_field_and_method(part):
    named = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", REFERENCE.read_text("utf-8")))))
    members = {name for name in (*vars(part), *part.__annotations__) if not name.startswith("_")}
    assert {part.__name__, *members} - named == set()
