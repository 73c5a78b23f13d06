import pytest

from parsers.limits import Unreadable
from parsers.markup import words_of_bbcode
from tests.parsers.markup.test_html import spanned


@pytest.mark.parametrize(
    "other",
    [
        "[quote]vote Milo[/quote]",
        '[QUOTE="Bo [away], post: 3, member: 7"][quote=Cy]a[/quote][b]vote Milo[/b][/QUOTE]',
        "[quote author=Bo link=msg=3 date=1]vote Milo[/quote]",
        "[code]vote Milo[/quote][b][/code]",
        "[s]vote Milo[/s]",
        "[img]https://pictures.example/vote.png[/img]",
    ],
)
def test_quotes_code_and_struck_text_are_left_out(other):
    words = words_of_bbcode(f"first {other} last")
    assert (words.text.split(), words.marked, words.maybe_quoted) == (["first", "last"], (), ())


def test_formatting_tags_vanish_and_other_brackets_stay():
    text = "[i]hi[/i] [color=red][url=https://x.example]Bo[/url][/color] [L-1] [vote Mira] [USER=7]@Cy[/USER]"
    assert words_of_bbcode(text).text == "hi Bo [L-1] [vote Mira] @Cy"


def test_list_items_and_spoilers_with_their_titles_are_lines_of_own_words():
    assert (
        words_of_bbcode("[list][*]one[*]two[/list][spoiler=Plan]three[/spoiler]").text
        == "one\ntwo\nPlan\nthree"
    )


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("so [B]vote Mira[/b] then", "vote Mira"),
        ("so [b]vote Mira[\\b] then", "vote Mira"),
        ("so [b]vote Mira\r\nthen", "vote Mira"),
        ("so\nvote Mira[/b] then", "vote Mira"),
        ("so [vote]Mira[/vote] then", "VOTE: Mira"),
        ("so [v]Mira\nthen", "VOTE: Mira"),
        ("so [unvote][/unvote] then", "UNVOTE"),
    ],
)
def test_bold_and_vote_tags_mark_their_text_or_if_broken_their_line(text, marked):
    assert spanned(words_of_bbcode(text), "marked") == [marked]


@pytest.mark.parametrize("tag", ["color=transparent", "color=#FFFFFF", "size=1px", "size=0"])
def test_invisible_text_is_flagged(tag):
    name = tag.partition("=")[0]
    assert spanned(words_of_bbcode(f"hi [{tag}]vote Mira[/{name}]"), "hidden") == ["vote Mira"]


def test_the_smallest_step_of_size_is_legible():
    assert words_of_bbcode("[size=1]vote Mira[/size]").hidden == ()


def test_all_that_follows_an_unclosed_quote_may_be_anothers():
    words = words_of_bbcode("mine [quote=Bo]vote Milo\nvote Mira")
    assert spanned(words, "maybe_quoted") == ["vote Milo\nvote Mira"]


def test_the_last_line_of_an_unopened_quote_with_an_answer_below_is_anothers():
    words = words_of_bbcode("whose?\nvote Milo[/quote]\nvote Mira")
    assert (words.text.split(), spanned(words, "maybe_quoted")) == (["whose?", "vote", "Mira"], ["whose?"])


def test_a_closing_quote_tag_with_no_answer_may_be_a_slip():
    assert spanned(words_of_bbcode("[b]vote Mira[/quote]"), "maybe_quoted") == ["vote Mira"]


def test_nesting_past_the_limit_is_refused():
    assert words_of_bbcode("[i]" * 100 + "deep" + "[/i]" * 100).text == "deep"
    with pytest.raises(Unreadable, match="nested more than 100 deep"):
        words_of_bbcode("[quote]" * 101 + "[/quote]" * 101)


def test_text_past_the_limit_is_refused():
    with pytest.raises(Unreadable, match="longer than 200,000"):
        words_of_bbcode("x" * 200_001)
