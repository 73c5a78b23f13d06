"""The language of the decision tables, and that every table is sound in it."""

import gc
from functools import cache
from types import SimpleNamespace

import pytest

from parsers.orders.context import Context
from parsers.orders.parts import W
from parsers.orders.rules import Table, rule
from parsers.orders.tokens import Token
from tests.parsers.orders.games import read_in

TABLES = [one for one in gc.get_objects() if isinstance(one, Table)]


def tokens(text):
    """A word in capitals plays that part."""
    return [Token(word, (0, 0), at, frozenset({word})) for at, word in enumerate(text.split())]


def test_the_first_row_that_holds_decides():
    table = Table({"one": 1, "two": 2}, 0, "one  a !b   # an example\ntwo  a")
    verdicts = [table(SimpleNamespace(a=a, b=b)) for a, b in [(True, False), (True, True), (False, False)]]
    assert verdicts == [1, 2, 0]


def test_a_term_asks_for_any_of_its_parts_or_words():
    holds = rule("yes  inner.says:NOT|no_way")
    said = [{"NOT"}, {"no way"}, {"no"}, W.NOT]
    assert [holds(SimpleNamespace(inner=SimpleNamespace(says=one))) for one in said] == [
        True,
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("pattern", "text", "fits"),
    [
        ("a b", "a b c", True),
        ("a b $", "a b c", False),
        ("b", "a b", False),
        ("_* b", "a a b", True),
        ("a? b", "b", True),
        ("a? b", "a a b", False),
        ("a|NAME* b $", "a NAME a b", True),
        ("!a b", "c b", True),
        ("!a b", "a b", False),
        ("_* a _* a", "c a c", False),
    ],
)
def test_a_pattern_is_matched_from_the_start(pattern, text, fits):
    assert rule(f"yes  [{pattern}]")(SimpleNamespace(tokens=tokens(text))) is fits


def test_a_misspelt_part_is_an_error():
    with pytest.raises(ValueError, match="NMAE"):
        rule("yes  says:NMAE")(SimpleNamespace(says=set()))


MAILS = [
    ("trekongedommer", "Hi! Kill Hugo... no wait, Erik. Hmm, maybe not. Cancel my scan. Cheers\n\nEbba"),
    ("trekongedommer", "Action: scan\nTarget: Mira\nSame again. He is lying, so kill him, not Mona, or Erik"),
    ("trekongedommer", 'Could you scan Erik? Tell Mira this: "hi". I scanned Mona last night. Hugo too'),
    ("trekongedommer", "Don't kill Hugo. Kill Zed, and I'd like Elsa scanned. Cancel that. Scan Mira, Mona"),
    ("trekongedommer", "Kill Hugo if he is alive, and take it easy. Scan Erik or Mira. Kill nobody"),
    ("trekongedommer", "Protect Hugo. No protection. I scanned Mona last night. So Erik, please"),
    ("trekongedommer", "Tonight\nAction: scan. I have thought hard. Mira"),
    ("trekongedommer", "ping Mira: trust me"),
    ("trekongedommer", "Revised: scan Mira"),
    ("trekongedommer", "Cancel the scan and the kill"),
    ("trekongedommer", "Kill Hugo. Erik, not Mira"),
    ("paigeturne", "Actions: levies"),
    ("trekongedommer", "Kill Hugo. I will hold tight"),
    ("paigeturne", "Wren, who is tired, rests. Forge a relic, the Moon Sword. Bors digs a well and forages"),
    ("paigeturne", "Give Bo 2 Food. No, 3. Recruit a Bard who is called Lark. Bors:\nrest\npatrol"),
    ("echo-deep", "Grik goes down the west tunnel to the Mines and Vex goes with him"),
    ("echo-deep", 'He frowns. "Grik, take the east tunnel." Vex rests. I could send Grik, but no'),
    ("underdark", "Attack Blackwater with 5 men, I think. Walls at the Gate. We should talk, Bo"),
    ("crown", "I use my move to go to D4, then use my standard to attack Bo. I vote for peace"),
]


@cache
def alone(term):
    return rule(f"yes  {term}")


def test_every_term_of_every_table_can_be_asked(monkeypatch):
    """A row that is seldom reached could otherwise hide a misspelt attribute."""
    asked, decide = set(), Table.__call__

    def ask_everything(table, judged):
        asked.add(table)
        for _, terms in table.rows:
            for term in terms:
                decide(alone(term[0]), judged)
        return decide(table, judged)

    monkeypatch.setattr(Table, "__call__", ask_everything)
    for game, text in MAILS:
        read_in(game, text)
        read_in(game, f"vote Hugo\n{text}", in_thread=True, context=Context(my_turn=True))
    assert [table.text for table in TABLES if table not in asked] == []
