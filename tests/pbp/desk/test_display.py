from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from pbp.desk.display import duration, our_markup

PIECES = ["<b>", "</b>", "<pre>", '<a href="', '">', "</a>", "https://a.example/", "javascript:", "<script>"]
PIECES += ["&lt;", "&quot;", "&#x6a;", '"', "<", ">", " onclick=x", "\n", "\t", "<blockquote>", "<img src=x>"]


def test_our_own_tags_are_kept_and_escaped_text_stays_text():
    markup = '<b>Hugo</b> &lt;i&gt; <a href="https://a.example/?t=1&amp;p=2">post</a>'
    assert our_markup(markup) == markup.replace('2">', '2" rel="noreferrer">')


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", " javascript:x", "data:text/html,x", "//a.example", "/"]
)
def test_a_link_that_is_no_web_page_is_left_as_its_words(address):
    assert our_markup(f'<a href="{address}">post</a>') == "post"


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_nothing_but_our_four_tags_and_web_links_ever_comes_out(markup):
    for tag in BeautifulSoup(f"<p>{our_markup(markup)}", "html.parser").p.find_all():
        assert (tag.name, set(tag.attrs)) in [
            ("a", {"href", "rel"}),
            *((n, set()) for n in ("b", "pre", "blockquote")),
        ]
        assert tag.get("href", "https://").startswith("https://")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (-5, "under 1 min"),
        (59, "under 1 min"),
        (3599, "59 min"),
        (3660, "1 h 1 min"),
        (86_400, "1 d"),
        (93_599, "1 d 1 h"),
    ],
)
def test_a_countdown_rounds_down(seconds, words):
    assert duration(timedelta(seconds=seconds)).split() == words.split()
