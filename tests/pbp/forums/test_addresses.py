import pytest

from pbp.forums.board import Board
from pbp.forums.settings import ForumSettings
from pbp.problem import Problem
from tests.boards.blogger import BloggerBoard
from tests.boards.watcher import Watcher
from tests.boards.xenforo import XenForoBoard


@pytest.mark.parametrize(
    ("pasted", "normal"),
    [
        ("forum/viewtopic.php?f=2&t=7&start=20&sid=abc#p9", "forum/viewtopic.php?t=7"),
        ("showthread.php?tid=7&pid=9#pid9", "showthread.php?tid=7"),
        ("thread-7-page-2.html", "showthread.php?tid=7"),
        ("threads/day-1.5-begins.7/page-3#post-9", "threads/7/"),
        ("index.php?threads/game.7/post-9", "index.php?threads/7/"),
        ("t/the-game/7/41?u=ada", "t/7"),
        ("t/7/41", "t/7"),
        ("index.php?topic=7.msg9#msg9", "index.php?topic=7.0"),
        ("index.php/topic,7.15.html", "index.php?topic=7.0"),
        ("showthread.php?s=abc&t=7&page=2", "showthread.php?t=7"),
        ("showthread.php/7-The-Game/page2", "showthread.php?t=7"),
        ("topic/7-the-game/page/2/#comments", "topic/7-the-game/"),
        ("topics/7-the-game/ooc?page=2#post-9", "topics/7-the-game/ooc"),
    ],
)
def test_any_page_of_a_thread_gives_its_one_address_without_a_request(phpbb, pasted, normal):
    board = Board(ForumSettings(phpbb.url), phpbb.clock)
    assert board.normal_url(f" {phpbb.url}{pasted}\n") == phpbb.url + normal
    assert board.normal_url(phpbb.url + normal) == phpbb.url + normal
    assert phpbb.requests == 0


def test_a_link_to_a_post_is_followed_to_its_thread(phpbb, start):
    phpbb.login_wall = True
    assert Watcher(phpbb).board.normal_url(f"{phpbb.url}viewtopic.php?p=1#p1") == phpbb.thread_url
    xenforo = start(XenForoBoard)
    assert Watcher(xenforo).board.normal_url(f"{xenforo.url}posts/101/") == f"{xenforo.url}threads/4/"


def test_a_blog_posts_address_gives_the_feed_of_its_comments(start):
    blog = start(BloggerBoard)
    assert Watcher(blog).board.normal_url(blog.thread_url) == f"{blog.url}feeds/44/comments/default"


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("the mafia thread", "should start with https://"),
        ("http://[", "should start with https://"),
        ("{}index.php", "no posts"),
        ("{}viewtopic.php?p=99", "no such thread"),
    ],
)
def test_an_address_that_is_no_thread_gets_one_clear_line(phpbb, pasted, cause):
    with pytest.raises(Problem, match=cause):
        Watcher(phpbb).board.normal_url(pasted.format(phpbb.url))


def test_a_guest_resolves_an_id_or_a_profiles_address_but_no_name(phpbb):
    board = Board(ForumSettings(phpbb.url), phpbb.clock)
    accounts = " 59 ", f"{phpbb.url}memberlist.php?mode=viewprofile&u=59", "Host"
    assert [board.user_id(account) for account in accounts] == ["59", "59", None]
