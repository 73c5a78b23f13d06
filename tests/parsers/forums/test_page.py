import json
from html import escape

import pytest

from parsers.forums import read_page
from parsers.forums.source import MAX_PAGE_BYTES
from parsers.limits import Unreadable


def phpbb_post(number, text, classes="", extra=""):
    return (
        f'<div class="post {classes}" id="p{number}"><dl class="postprofile">'
        f'<span class="username">Åse</span>'
        f'</dl><p class="author">by Åse » Mon Jan 05, 2026 9:07 am</p>{extra}'
        f'<div class="content">{text}</div></div>'
    )


def discourse_topic(*posts):
    common = {"username": "ada", "user_id": 3, "created_at": "2026-01-05T09:07:00Z", "cooked": "<p>hi</p>"}
    entries = [{"id": n, "post_number": n, **common, **post} for n, post in enumerate(posts, 1)]
    return json.dumps({"id": 4, "posts_count": len(posts), "post_stream": {"posts": entries}})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_saved_page_reads_the_same_in_any_encoding(encoding):
    page = read_page(f'<meta charset="{encoding}">{phpbb_post(1, "blåbær")}'.encode(encoding))
    assert (page.software, page.posts[0].author, page.posts[0].words.text) == ("phpbb", "Åse", "blåbær")


def test_what_only_a_moderator_or_the_author_sees_is_not_in_the_thread():
    held = phpbb_post(3, "held", extra='<p class="post-notice information">Not yet approved</p>')
    page = read_page((phpbb_post(1, "seen") + phpbb_post(2, "gone", "deleted") + held).encode())
    assert ([post.id for post in page.posts], [post.id for post in page.held]) == (["1"], ["3"])


def test_discourses_notices_whispers_and_withdrawn_posts_are_left_out_and_a_wiki_has_no_author():
    topic = discourse_topic({}, {"post_type": 3}, {"post_type": 4}, {"user_deleted": True}, {"wiki": True})
    assert [(post.id, post.author_id) for post in read_page(topic.encode()).posts] == [
        ("1", "3"),
        ("5", None),
    ]


def test_a_saved_discourse_page_is_read_from_the_topic_that_it_carries():
    preloaded = escape(json.dumps({"topic_4": discourse_topic({})}))
    page = read_page(f'<div id="data-preloaded" data-preloaded="{preloaded}"></div>'.encode())
    assert (page.software, page.posts[0].words.text) == ("discourse", "hi")


def test_a_post_cannot_move_vbulletins_clock():
    page = (
        '<li class="postcontainer" id="post_1"><span class="postdate">'
        '<span class="date">2026-01-05, 09:07</span>'
        '</span><div class="username_container"><b class="username">Bo</b></div><div id="post_message_1">'
        "All times are GMT +9. The time now is</div></li><p>All times are GMT +1. The time now is</p>"
    )
    assert read_page(page.encode()).posts[0].posted_at.hour == 8


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not a thread of any known"),
        (b"\x89PNG\0\0<", "not a thread of any known"),
        (b'{"post_stream": {"posts": [{}]}, "id": 1}', "not laid out as expected"),
        (b'{"a":' * 100_000, "not a thread of any known"),
        (b"<title>Log in</title><input type=password>", "asks for a login"),
        (b"<title>Just a moment...</title>", "CAPTCHA"),
        (
            b'<body id="phpbb"><div id="message"><p>No such topic.</p></div><input type=password>',
            "No such topic",
        ),
        (b'<body id="phpbb"><article>A new theme</article>', "the theme has changed"),
        (b"<feed><id>tag:blogger.com,1999:blog-1.post2..comments</id><entry>", "no posts"),
        (b" " * (MAX_PAGE_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_is_no_thread_names_the_cause(raw, cause):
    with pytest.raises(Unreadable, match=cause):
        read_page(raw)


@pytest.mark.parametrize(
    ("selectors", "cause"),
    [
        ({"posts": "p"}, 'no "posts" selector'),
        ({"post": "p["}, "not valid CSS"),
        ({"post": "p"}, "also needs selectors for: author, time, body"),
        ({"post": "p", "author": "b", "time": "b", "body": "b"}, "set the post_id selector"),
    ],
)
def test_a_mistake_in_the_selectors_is_named(selectors, cause):
    with pytest.raises(Unreadable, match=cause):
        read_page(b"<p><b>Ada</b></p>", selectors=selectors)
