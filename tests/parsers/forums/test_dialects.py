import re
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.forums.software import forums
from parsers.limits import Unreadable

REPORT = (
    '<b>Votes</b> &amp; <a href="https://x.example/?a=[1]&amp;b">Ada</a>\n'
    "<pre>a  b\nc</pre>\n<blockquote>hm</blockquote>\nend"
)
LINK = "https://x.example/?a=%5B1%5D&b"
HOSTILE = st.lists(st.sampled_from([*"[]@<>/ \n&é*`", "b", "[/code]", "[/quote]", "[img]", "Ada"])).map(
    "".join
)


def parts(forum, report, limit=10_000):
    return forums()[forum].dialect.parts(report, limit, forums()[forum].length)


@pytest.mark.parametrize(
    ("forum", "written"),
    [
        ("phpbb", f"[b]Votes[/b] & [url={LINK}]Ada[/url]\n[code]a  b\nc[/code]\n[quote]hm[/quote]\nend"),
        (
            "roleplayerguild",
            f"[b]Votes[/b] & [url={LINK}]Ada[/url]\n[pre]a  b\nc[/pre]\n[quote]hm[/quote]\nend",
        ),
        ("discourse", f"<b>Votes</b> \\& [Ada]({LINK})\n```text\na  b\nc\n```\n> hm\n\nend"),
        ("blogger", f'<b>Votes</b> &amp; <a href="{escape(LINK)}">Ada</a>\na  b\nc\nhm\nend'),
        ("invision", f"Votes & Ada ({LINK})\na  b\nc\nhm\nend"),
    ],
)
def test_a_report_is_written_with_only_the_tags_that_the_forum_has(forum, written):
    assert parts(forum, REPORT) == [written]


@given(HOSTILE, st.integers(60, 300))
def test_players_text_opens_no_tag_and_mentions_nobody_however_it_is_split(text, limit):
    report = "<b>{0}</b><pre>{0}</pre><blockquote>{0}</blockquote>".format(escape(text))
    written = parts("mybb", report, limit)
    for part in written:
        assert len(part.encode()) <= limit
        tags = re.findall(r"\[(?!\u200b)[^\]]*\]?", part)
        assert set(tags) <= {"[b]", "[/b]", "[code]", "[/code]", "[quote]", "[/quote]"}
        assert all(tags.count(f"[{tag}]") == tags.count(f"[/{tag}]") for tag in ("b", "code", "quote"))
        assert not re.search(r"(?<!\w)@(?!\u200b)", part)
    shown = "".join(map(forums()["mybb"].dialect.shown, written)).replace("\u200b", "")
    assert "".join(shown.split()) == "".join(text.split()) * 3


def test_players_text_is_no_markdown():
    [part] = parts("discourse", "# *a* [b](c) &lt;i&gt; @all\n    indented<pre>```\n@all</pre>")
    assert part == "\\# \\*a\\* \\[b\\]\\(c\\) \\<i\\> \\@\u200ball\nindented\n````text\n```\n@all\n````"


def test_what_mybb_would_rewrite_is_defused():
    assert parts("mybb", "/me picks (c) &amp;#91;") == ["/\u200bme picks (\u200bc) &\u200b#91;"]


def test_what_xenforo_would_take_for_markdown_is_marked_as_plain():
    assert parts("xenforo", "<b>_Ada_</b> and big_bo\n&gt; `hm`") == [
        "[b][plain]_Ada_[/plain][/b] and big_bo\n[plain]> `hm`[/plain]"
    ]


@pytest.mark.parametrize("limit", [45, 80, 200])
def test_a_report_without_its_links_is_split_in_the_same_places_and_still_fits(limit):
    report = '<a href="https://x.example/">Ada</a> likes a.bc.de.fg.hi and https://y.example\n' * 4
    dialect = forums()["phpbb"].dialect
    usual, plainer = dialect.parts(report, limit), dialect.parts(report, limit, links=False)
    assert [part.replace("\u200b", "") for part in plainer] == [dialect.shown(part) for part in usual]
    assert not any(len(part) > limit or re.search(r"\[url|://|\w\.\w\w", part) for part in plainer)


def test_a_mail_address_can_still_be_copied():
    assert parts("xenforo", "Write to gm@example.org") == ["Write to gm@example.org"]
    assert forums()["xenforo"].dialect.parts("gm@example.org", 99, links=False) == ["gm@example.org"]


def test_only_a_web_address_becomes_a_link():
    assert parts("phpbb", '<a href="javascript:alert(1)">here</a>') == ["here"]


def test_a_line_longer_than_the_limit_is_split_between_words():
    assert parts("phpbb", "<b>alpha beta gamma delta</b>", 22) == ["[b]alpha beta [/b]", "[b]gamma delta[/b]"]


def test_a_limit_that_nothing_fits_is_refused():
    with pytest.raises(Unreadable, match="no room"):
        parts("phpbb", "<b>Day 1</b>", 5)
