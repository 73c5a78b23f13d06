import pytest

from pbp.forums.trouble import ForumTrouble
from tests.boards.watcher import Watcher, fill
from tests.boards.xenforo import XenForoApiBoard


@pytest.fixture
def forum(start):
    return start(XenForoApiBoard)


@pytest.mark.parametrize(
    ("typed", "own", "bold"),
    [
        ("So.\n[SPOILER][B]vote Bo[/B][/SPOILER]", "So.\nvote Bo", "vote Bo"),
        ("I [ISPOILER]vote Bo[/ISPOILER] today", "I vote Bo today", ""),
        ('[SPOILER="Why"][SPOILER]vote Bo[/SPOILER][/SPOILER]', "Why\nvote Bo", ""),
        ('[QUOTE="Bo, post: 1, member: 12"][SPOILER]vote Ada[/SPOILER][/QUOTE]No.', "No.", ""),
        ('[SPOILER]vote [USER=12]@Bo[/USER][ATTACH type="full"]9[/ATTACH][/SPOILER]', "vote @Bo", ""),
        ("Type this: [CODE]vote Bo[/CODE]", "Type this:", ""),
    ],
)
def test_a_spoiler_is_the_authors_own_words_and_code_is_not(forum, typed, own, bold):
    forum.post_as("Ada", typed)
    words = Watcher(forum).poll()[-1].post.words
    assert (words.text, "".join(words.text[start:end] for start, end in words.marked)) == (own, bold)


def test_an_edit_inside_a_spoiler_is_seen(forum):
    number = forum.post_as("Ada", "[SPOILER]vote Bo[/SPOILER]")
    watcher = Watcher(forum)
    watcher.poll()
    forum.edit(number, "[SPOILER]vote Cy[/SPOILER]")
    [change] = watcher.poll()
    assert [(r.was.words.text, r.now.words.text) for r in change.revisions] == [("vote Bo", "vote Cy")]


def test_text_in_a_spoiler_is_hidden_by_the_colour_of_the_boards_own_background(forum):
    forum.post_as("Ada", "[SPOILER][COLOR=rgb(34, 34, 34)]a[/COLOR] [COLOR=white]b[/COLOR][/SPOILER]")
    assert Watcher(forum, background="#222222").poll()[-1].post.words.hidden == ((0, 1),)


def test_players_text_is_not_taken_for_markdown(forum):
    watcher = Watcher(forum)
    [part] = watcher.board.parts(watcher.url, "Bo said **vote Ada** [/plain]\n&gt; and left")
    link = watcher.board.post(watcher.url, part)
    assert watcher.poll()[-1].post.full_text == "Bo said **vote Ada** [/plain]\n> and left"
    assert watcher.board.find(watcher.url, part, "") == link


def test_the_api_is_found_on_a_board_without_friendly_addresses(forum):
    forum.friendly_urls = False
    fill(forum, 12)
    watcher = Watcher(forum)
    link = watcher.board.post(watcher.url, "Night falls")
    posts = [change.post for change in watcher.poll()]
    assert (len(posts), posts[-1].link, watcher.board.user_id("Ada")) == (14, link, "11")
    assert "api/" in watcher.bookmark


def test_a_thread_that_the_api_does_not_know_is_named_as_the_cause(forum):
    with pytest.raises(ForumTrouble, match="no such thread"):
        Watcher(forum).board.check(f"{forum.url}threads/5/")
