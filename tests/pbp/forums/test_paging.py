import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from pbp.forums.trouble import ForumTrouble
from pbp.rehearsal.board import pages
from pbp.rehearsal.board.server import Reply
from tests.boards.mybb import MyBBBoard
from tests.boards.read_only import HomeMadeBoard
from tests.boards.watcher import Watcher, fill, intercept


def rewrite(stand_in, pattern, replacement):
    usual = stand_in.answer

    def answer(request):
        reply = usual(request)
        return replace(reply, body=re.sub(pattern, replacement, reply.body))

    stand_in.answer = answer


def test_a_quiet_thread_of_ten_thousand_posts_costs_one_request(phpbb):
    fill(phpbb, 10_000)
    watcher = Watcher(phpbb)
    watcher.keep(watcher.board.end_of(watcher.url))
    before = phpbb.requests
    assert before < 10
    assert watcher.news() == []
    assert phpbb.requests == before + 1


def test_a_new_game_never_reads_the_posts_from_before_it_when_pages_shift(phpbb):
    talk = fill(phpbb, 33)
    watcher = Watcher(phpbb)
    watcher.keep(watcher.board.end_of(watcher.url))
    for number in talk[:6]:
        phpbb.delete(number)
    phpbb.post_as("Ada", "vote Bo")
    assert watcher.news() == [("new", "vote Bo")]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["phpbb", "mybb"])
def test_no_post_is_missed_or_read_twice_while_posts_are_deleted_in_mid_read(kind, seed, phpbb, start):
    forum, random = phpbb if kind == "phpbb" else start(MyBBBoard), Random(seed)
    watcher, reported = Watcher(forum), []

    def moderate(request):
        if len(forum.posts) > 1 and random.random() < 0.6:
            forum.delete(random.choice(forum.posts[1:]).id)

    intercept(forum, moderate)
    for _ in range(6):
        fill(forum, random.randrange(15))
        changes = watcher.poll()
        reported += [change.post.id for change in changes if change.kind == "new"]
        assert {post.id for post in forum.posts} <= watcher.stored.keys()
    assert len(reported) == len(set(reported))


def test_a_thread_that_loses_whole_pages_in_mid_read_is_read_again(start):
    mybb = start(MyBBBoard)
    fill(mybb, 24)
    watcher, asked = Watcher(mybb), []

    def split_off_the_end(request):
        asked.append(request.query.get("page"))
        if asked[-2:] == ["5", "4"]:
            del mybb.posts[15:]

    intercept(mybb, split_off_the_end)
    with pytest.raises(ForumTrouble, match="changed while"):
        watcher.poll()
    assert len(watcher.poll()) == 15


def test_a_first_post_repeated_on_every_page_hides_no_post_and_deletes_none(phpbb):
    talk = fill(phpbb, 30)
    rewrite(phpbb, "</ul></div></div>", lambda end: end[0] + pages.post(phpbb.posts[0]))
    watcher = Watcher(phpbb)
    assert len(watcher.poll()) == 31
    assert watcher.news() == []
    phpbb.delete(talk[0])
    phpbb.delete(talk[1])
    fill(phpbb, 4)
    assert watcher.news() == [("new", f"talk {number}") for number in range(4)]


def test_paging_ends_when_the_last_page_links_to_a_page_past_the_end(start):
    forum = start(HomeMadeBoard)
    fill(forum, 7)
    forum.page = lambda number, posts: (
        f'<a class="older" href="?page={number - 1}">…</a>' * (number > 1)
        + f'<a class="newer" href="?page={number + 1}">…</a>{posts}'
    )
    assert len(Watcher(forum).poll()) == 8


def test_a_post_that_a_moderator_copied_to_an_early_page_does_not_end_the_thread_there(start):
    forum = start(HomeMadeBoard)
    earlier = forum.clock.now
    forum.clock.now += timedelta(hours=1)
    fill(forum, 11)
    forum.post_as("Bo", "copied", earlier)
    forum.posts.insert(1, forum.posts.pop())
    watcher = Watcher(forum)
    assert len(watcher.poll()) == 13
    forum.post_as("Ada", "vote Bo")
    assert watcher.news() == [("new", "vote Bo")]


def test_a_forum_with_no_selector_for_the_link_back_says_so(start):
    forum = start(HomeMadeBoard)
    fill(forum, 12)
    with pytest.raises(ForumTrouble, match="select_previous"):
        Watcher(forum, select_previous="").poll()


def test_pages_that_link_back_in_a_circle_are_an_error(phpbb):
    fill(phpbb, 30)
    rewrite(phpbb, r'(rel="prev" href="[^"]*start=)\d+', r"\g<1>20")
    with pytest.raises(ForumTrouble, match="without end"):
        Watcher(phpbb).poll()


def test_a_theme_that_loses_its_pager_is_an_error_and_not_a_wave_of_deletions(phpbb):
    fill(phpbb, 25)
    watcher = Watcher(phpbb)
    watcher.poll()
    rewrite(phpbb, 'class="pagination"', 'class="leaves"')
    with pytest.raises(ForumTrouble, match="select_next"):
        watcher.poll()


def test_a_changed_theme_is_an_error_until_the_gm_gives_a_selector(phpbb):
    rewrite(phpbb, 'class="content"', 'class="prose"')
    with pytest.raises(ForumTrouble, match=r"no body.*theme"):
        Watcher(phpbb).poll()
    assert len(Watcher(phpbb, select_body=".prose").poll()) == 1


def test_a_thread_shown_newest_first_is_an_error(phpbb):
    fill(phpbb, 5)
    phpbb.posts.reverse()
    with pytest.raises(ForumTrouble, match="newest post first"):
        Watcher(phpbb).poll()


def test_a_read_that_fails_on_one_page_gives_nothing(phpbb):
    fill(phpbb, 25)
    intercept(phpbb, lambda request: Reply("", 500) if request.query.get("start") == "10" else None)
    with pytest.raises(ForumTrouble, match="HTTP 500"):
        Watcher(phpbb).poll()
