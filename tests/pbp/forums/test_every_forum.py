"""What holds on every forum, each against its own stand-in."""

from datetime import timedelta

import msgspec
import pytest

from parsers.forums import Post
from pbp.forums.trouble import ForumTrouble, HeldForApproval, PasswordRefused, PostRefused
from tests.boards.kinds import ALL, READ_ONLY, WRITABLE
from tests.boards.roleplayerguild import GuildBoard
from tests.boards.watcher import Watcher, fill


@pytest.fixture
def forum(request, start):
    return start(request.param)


def on(kinds):
    return pytest.mark.parametrize("forum", kinds, indirect=True, ids=lambda kind: kind.__name__)


@on(ALL)
def test_a_post_gives_its_author_its_time_and_only_its_own_words(forum, clock):
    at = clock.now - timedelta(hours=20)
    text = forum.quote.format("vote Ada") + "No. " + forum.bold.format("vote Bo")
    forum.edit(number := forum.post_as("Ada", "", at), text, marked=True)
    watcher = Watcher(forum)
    watcher.poll()
    post = watcher.stored[number]
    assert (post.author, post.edited) == ("Ada", True)
    assert post.author_id == ("ada" if isinstance(forum, GuildBoard) else forum.posts[-1].author_id)
    assert (post.words.text, post.words.marked) == ("No. vote Bo", ((4, 11),))
    assert "vote Ada" in post.full_text
    assert post.time_slack <= 60
    assert post.posted_at <= forum.posts[-1].at <= post.posted_at + timedelta(seconds=post.time_slack)
    assert msgspec.json.decode(msgspec.json.encode(post), type=Post) == post
    assert not watcher.stored[forum.posts[0].id].edited


@on([kind for kind in ALL if kind is not GuildBoard])
def test_a_guest_who_picks_a_players_name_has_no_user_id(forum):
    number = forum.post_as("Ada", "vote Bo", guest=True)
    watcher = Watcher(forum)
    watcher.poll()
    assert (watcher.stored[number].author, watcher.stored[number].author_id) == ("Ada", None)


@on(ALL)
def test_every_page_is_read_once_and_then_a_quiet_poll_is_one_request(forum):
    fill(forum, 2 * forum.per_page + 2)
    watcher = Watcher(forum)
    assert [change.post.id for change in watcher.poll()] == [post.id for post in forum.posts]
    before = forum.requests
    assert watcher.news() == []
    assert forum.requests == before + 1


@on(ALL)
def test_a_new_post_is_found_after_deletions_have_done_away_with_the_last_page(forum):
    talk = fill(forum, 2 * forum.per_page)
    watcher = Watcher(forum)
    watcher.poll()
    for number in talk[:3]:
        forum.delete(number)
    forum.post_as("Ada", "vote Bo")
    assert [news for news in watcher.news() if news[0] != "deleted"] == [("new", "vote Bo")]
    assert watcher.news() == []


@on(ALL)
def test_reading_the_phase_again_finds_unmarked_edits_and_deletions_on_earlier_pages(forum):
    watcher = Watcher(forum)
    watcher.poll()
    opening = watcher.bookmark
    edited, deleted = forum.post_as("Ada", "vote Bo"), forum.post_as("Bo", "vote Ada")
    fill(forum, 2 * forum.per_page)
    watcher.poll()
    forum.edit(edited, "vote Cy")
    forum.delete(deleted)
    changes = [(c.kind, c.before.words.text, c.post.words.text) for c in watcher.poll(opening)]
    assert changes == [("edited", "vote Bo", "vote Cy"), ("deleted", "vote Ada", "vote Ada")]


@on(WRITABLE)
def test_a_report_is_posted_and_then_found_and_known_as_ours(forum):
    forum.post_as("Ada", "Night falls")
    watcher = Watcher(forum)
    board, url = watcher.board, watcher.url
    assert not any(board.is_ours(change.post) for change in watcher.poll())
    before = watcher.bookmark
    [part] = board.parts(url, "Night falls")
    assert board.can_post(url)
    assert board.find(url, part, before) is None
    link = board.post(url, part)
    [change] = watcher.poll()
    assert (change.post.words.text, change.post.link) == ("Night falls", link)
    assert board.is_ours(change.post)
    assert board.find(url, part, before) == link


@on(WRITABLE)
def test_a_locked_thread_is_an_error(forum):
    forum.locked = True
    with pytest.raises(ForumTrouble, match=r"locked|closed") as caught:
        Watcher(forum).board.post(forum.thread_url, "Night falls")
    assert not isinstance(caught.value, PostRefused)


@on(WRITABLE)
def test_a_post_refused_for_its_links_is_taken_without_them_and_found_by_either_form(forum):
    forum.max_links, board, url = 0, Watcher(forum).board, forum.thread_url
    report = '<b>Votes</b>: <a href="https://x.example/1">Ada</a>, who cites https://y.example/2'
    [part], [plainer] = board.parts(url, report), board.parts(url, report, links=False)
    with pytest.raises(PostRefused, match="only 0 links"):
        board.post(url, part)
    link = board.post(url, plainer)
    assert board.find(url, part, "") == board.find(url, plainer, "") == link


@on(WRITABLE[:-1])
def test_a_post_held_for_approval_is_not_taken_as_posted(forum):
    forum.holds_posts = True
    with pytest.raises(HeldForApproval):
        Watcher(forum).board.post(forum.thread_url, "Night falls")


@on(WRITABLE)
def test_a_refused_login_is_not_tried_again(forum):
    board = Watcher(forum, password="wrong", api_key="wrong").board
    with pytest.raises(PasswordRefused, match="refused"):
        board.post(forum.thread_url, "Night falls")
    before = forum.requests
    with pytest.raises(PasswordRefused):
        board.post(forum.thread_url, "Night falls")
    assert forum.requests == before


@on(WRITABLE)
def test_a_rosters_name_is_resolved_to_the_id_on_that_users_posts(forum):
    forum.post_as("Ada", "hello")
    watcher = Watcher(forum)
    assert watcher.board.user_id("Ada") == watcher.poll()[-1].post.author_id
    assert watcher.board.user_id("Ad") is None
    assert watcher.board.user_id("Nobody") is None


@on(READ_ONLY)
def test_a_read_only_forum_says_so_and_still_gets_a_report_to_paste(forum):
    board = Watcher(forum).board
    assert not board.can_post(forum.thread_url)
    assert "Night falls" in board.parts(forum.thread_url, "<b>Night falls</b>")[0]
    assert "mailed to the GM to paste" in board.check(forum.thread_url)[1]
