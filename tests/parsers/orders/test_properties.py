"""What holds for any text."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.markup import words_of_bbcode, words_of_html
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from tests.parsers.orders.grammars import ARENA, DUNGEON, GRAMMARS, MAFIA, REALM, WAR, marked_up

SEEDED = settings(derandomize=True, max_examples=500, deadline=None)
GLUE = [
    *"\n\n,,.:;?!-()\"“”'«»>/@#…İ²",
    *[
        "i",
        "me",
        "my",
        "the",
        "a",
        "and",
        "or",
        "but",
        "then",
        "if",
        "not",
        "no",
        "to",
        "with",
        "from",
        "him",
        "it",
        "all",
        "2",
        "both",
        "instead",
        "is",
        "will",
    ],
    *("no wait", "scratch that", "Zed", "D4", "##"),
]


def pieces(grammar):
    verbs = [word for verb in grammar.verbs for word in (*verb.words, *verb.nouns)]
    return [*GLUE, *verbs, *verbs, *(name.value for names in grammar.vocabulary.values() for name in names)]


@st.composite
def messages(draw):
    grammar = draw(st.sampled_from(GRAMMARS))
    words = draw(st.lists(st.sampled_from(pieces(grammar)) | st.text(max_size=3), max_size=14))
    return grammar, " ".join(words)


@SEEDED
@given(messages(), st.booleans())
def test_any_text_reads_as_whole_orders_a_doubt_or_talk(message, in_thread):
    grammar, text = message
    reading = read_orders(marked_up(text), grammar, in_thread=in_thread)
    assert not (reading.orders and reading.doubt)
    verbs = {verb.name: verb for verb in (*grammar.verbs, grammar.fallback) if verb}
    for orders in reading.doubt.readings if reading.doubt else [reading.orders]:
        for order in orders:
            slots = verbs[order.verb].slots
            assert {slot.name for slot in slots if slot.required} <= order.args.keys()
            assert verbs[order.verb].in_thread or not in_thread


@SEEDED
@given(
    st.sampled_from(
        ["vote Mira", "Vote: Mira", "unvote", "kill Mona and scan Milo", "##vote Mira", "hold tight"]
    ),
    st.sampled_from(["", "Look at this:\n", "Hm.\n\n"]),
    st.booleans(),
)
def test_quoting_an_order_never_makes_it_count(order, before, in_thread):
    for words in (
        OwnWords(f"{before}> {order}"),
        OwnWords(f'{before}"{order}"'),
        OwnWords(f"{before}She wrote “{order}” there."),
        words_of_bbcode(f"{before}[quote=Bo][b]{order}[/b][/quote]"),
        words_of_html(f"{before}<blockquote><b>{order}</b></blockquote>"),
    ):
        assert read_orders(words, MAFIA, in_thread=in_thread).orders == ()


def work(text, grammar, in_thread):
    """How many functions are called, built-in ones included."""
    words, calls = marked_up(text), 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    read_orders(words, grammar, in_thread=in_thread)
    sys.setprofile(count)
    try:
        read_orders(words, grammar, in_thread=in_thread)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize(
    ("grammar", "piece"),
    [
        *(
            (MAFIA, piece)
            for piece in ("kill Mona and ", "kill Mi or ", "vote ", "vote: ", "word ", '" ', "him ")
        ),
        *(
            (MAFIA, piece)
            for piece in ("«vote Mira» ", "«vote Zed» so ", "if ", "unvote, ", "no wait, vote Mona ")
        ),
        *((MAFIA, piece) for piece in ("don't ping Mira: ", "Mira, ", "vote Mira and Mona ", "the ", "- ")),
        *((REALM, piece) for piece in ("Wren and ", "work on it and ", "I build a ", "Wren rests, ", "my ")),
        (MAFIA, 'I pinged Mira: "hi. '),
        (DUNGEON, "two goblins, "),
        (WAR, "from Blackwater with 2 warriors, attack "),
        (ARENA, "B2, wall off "),
    ],
)
def test_work_grows_in_line_with_length(grammar, piece, in_thread):
    assert work(piece * 300, grammar, in_thread) < 2.5 * work(piece * 150, grammar, in_thread)


def test_text_over_the_limit_is_refused():
    assert read_orders(OwnWords("kill Mona".ljust(MAX_OWN_CHARACTERS)), MAFIA).orders
    with pytest.raises(Unreadable, match="longer than 200,000"):
        read_orders(OwnWords("kill Mona".ljust(MAX_OWN_CHARACTERS + 1)), MAFIA)
