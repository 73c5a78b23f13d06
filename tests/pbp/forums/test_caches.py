"""A page from a cache never passes for a fresh one."""

from datetime import timedelta

import pytest

from pbp.rehearsal.board.server import Reply
from tests.boards import discourse, xenforo
from tests.boards.base import redirect
from tests.boards.caches import by_page, cache_pages
from tests.boards.read_only import Invision4Board, SMFBoard
from tests.boards.watcher import Watcher, fill, intercept, serve


def age(watcher):
    return watcher.board.read(watcher.url, watcher.bookmark, watcher).age.total_seconds()


@pytest.mark.parametrize("kind", [xenforo.XenForoBoard, discourse.DiscourseBoard, Invision4Board])
def test_a_guest_gets_past_the_forums_own_cache_and_keeps_no_trace_of_how(start, kind):
    forum = start(kind)
    fill(forum, forum.per_page)
    watcher = Watcher(forum, api_key="")
    watcher.poll()
    forum.post_as("Ada", "vote Bo")
    assert (watcher.news(), age(watcher)) == ([("new", "vote Bo")], 0)
    assert not any("_=" in kept for kept in [watcher.bookmark, *(p.link for p in watcher.stored.values())])


def test_a_proxys_cache_is_noticed_and_passed_on_any_forum(start, clock):
    smf = start(SMFBoard)
    cache_pages(smf, 600)
    watcher = Watcher(smf)
    watcher.poll()
    clock.now += timedelta(seconds=30)
    smf.post_as("Ada", "vote Bo")
    assert watcher.news() == [("new", "vote Bo")]
    before = smf.requests
    assert (age(watcher), smf.requests) == (0, before + 1)


def test_a_redirect_that_drops_the_query_does_not_lead_back_into_the_cache(start):
    forum = start(xenforo.XenForoBoard)
    serve(forum, "/threads/4/", redirect("/threads/the-game.4/"))
    watcher = Watcher(forum)
    watcher.poll()
    forum.post_as("Ada", "vote Bo")
    assert (watcher.news(), age(watcher)) == ([("new", "vote Bo")], 0)


@pytest.mark.parametrize(
    ("kind", "mark", "seconds"),
    [
        (xenforo.XenForoBoard, xenforo.CACHE_HIT, 300),
        (discourse.DiscourseBoard, discourse.CACHE_HIT, 60),
        (SMFBoard, {"Age": "42"}, 42),
    ],
)
def test_a_read_from_a_cache_that_cannot_be_passed_says_how_old_it_may_be(start, kind, mark, seconds):
    forum = start(kind)
    cache_pages(forum, 600, lambda age: mark, by_page)
    watcher = Watcher(forum, api_key="")
    watcher.poll()
    assert age(watcher) == seconds


@pytest.mark.parametrize("obstacle", ["robots.txt", "a redirect"])
def test_where_a_query_is_not_allowed_a_silent_cache_is_taken_at_its_oldest(start, obstacle):
    forum = start(Invision4Board)
    if obstacle == "robots.txt":
        serve(forum, "/robots.txt", Reply("User-agent: *\nDisallow: /*?"))
    else:
        intercept(forum, lambda request: redirect(request.path) if request.query else None)
    assert (age(Watcher(forum)), age(Watcher(forum, cache_seconds=30))) == (900, 30)


def test_an_old_copy_deletes_no_post_that_is_newer_than_it(start, clock):
    forum = start(SMFBoard)
    old = Reply(forum.page(1, forum.post(forum.posts[0])), headers={"Age": "120"})
    clock.now += timedelta(minutes=2)
    forum.post_as("Ada", "vote Bo")
    watcher = Watcher(forum)
    watcher.poll()
    serve(forum, "/index.php", old)
    assert watcher.news() == []


def test_posts_that_an_old_copy_of_a_page_lacked_are_found_although_a_later_page_was_read(start, clock):
    forum = start(xenforo.XenForoBoard)
    cache_pages(forum, 300, lambda age: xenforo.CACHE_HIT, by_page)
    fill(forum, 8)
    watcher = Watcher(forum)
    watcher.poll()
    clock.now += timedelta(seconds=200)
    late = fill(forum, 2)
    serve(forum, "/threads/4/", redirect("/threads/4/page-3"))
    watcher.poll("")
    assert [number in watcher.stored for number in late] == [False, True]
    clock.now += timedelta(seconds=200)
    watcher.poll()
    assert late[0] in watcher.stored
