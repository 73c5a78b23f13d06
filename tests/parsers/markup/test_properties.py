from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.markup import text_of_html, words_of_bbcode, words_of_html

seeded = settings(derandomize=True, max_examples=300, deadline=None)
QUOTED = "theirs"

BBCODE = [
    "[b]",
    "[/b]",
    "[s]",
    "[/s]",
    "[vote]",
    "[/vote]",
    "[color=white]",
    "[/color]",
    "[size=",
    "[*]",
    "\n",
    "x",
]
BBCODE_BLOCKS = ["[quote]", '[quote="', "[/quote]", "[/quote", "[code]", "[/code]"]
HTML = [
    "<b>",
    "</b>",
    "<p>",
    "</p>",
    "<br>",
    "<pre>",
    "<li>",
    "<img alt=:)>",
    "&#0;",
    "<i data-cfemail=4>",
    " ",
    "x",
]
HTML_STYLES = ["<i style='color:rgba(,,,'>", "<i style='font-size:9999999%'>", "<font color=hsl(1,999%,1%)>"]


def jumble(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=15).map("".join)


anything = st.lists(
    st.text(max_size=5) | jumble(*BBCODE, *BBCODE_BLOCKS, *HTML, *HTML_STYLES), max_size=4
).map("".join)


@seeded
@given(anything)
def test_any_text_gives_spans_that_are_in_order_and_inside_it(text):
    for words in (words_of_html(text), words_of_bbcode(text)):
        for spans in (words.marked, words.hidden, words.maybe_quoted):
            edges = [0, *(edge for span in spans for edge in span), len(words.text)]
            assert edges == sorted(edges)


@seeded
@given(jumble(*HTML, *BBCODE, *BBCODE_BLOCKS), jumble(*HTML, *BBCODE, *BBCODE_BLOCKS), jumble(*HTML))
def test_text_in_a_blockquote_is_never_own_words(before, inside, after):
    html = f"<div>{before}</div><blockquote><div>{inside}{QUOTED}{inside}</div></blockquote>{after}"
    assert QUOTED not in words_of_html(html).text
    assert QUOTED in text_of_html(html)


@seeded
@given(
    jumble(*BBCODE[:-4]), jumble(*BBCODE[:-4], "\n", "x", "[quote]x[/quote]"), jumble(*BBCODE, *BBCODE_BLOCKS)
)
def test_text_in_a_quote_tag_is_never_own_words(before, inside, after):
    assert QUOTED not in words_of_bbcode(f"{before}[quote=Bo]{inside}{QUOTED}{inside}[/quote]{after}").text


@seeded
@given(jumble(*BBCODE[:-4], "\n", "x"), st.sampled_from(["[quote]{}", "{}[/quote]"]))
def test_text_in_half_a_quote_is_never_surely_own(around, half):
    words = words_of_bbcode(around + half.format(around + QUOTED + around) + around)
    at = words.text.find(QUOTED)
    assert at < 0 or any(start <= at < end for start, end in words.maybe_quoted)
