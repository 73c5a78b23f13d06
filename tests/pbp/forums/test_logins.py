"""A login that fails says why, and stops no reading that a guest could do."""

from datetime import timedelta

import pytest

from pbp.forums.trouble import ForumTrouble, PasswordRefused
from pbp.rehearsal.board.server import Reply
from tests.boards.base import NOT_FOUND
from tests.boards.caches import CHALLENGE
from tests.boards.discourse import DiscourseBoard
from tests.boards.kinds import WRITABLE
from tests.boards.watcher import Watcher, fill, intercept, serve
from tests.boards.xenforo import XenForoApiBoard

LOGINS = "/ucp.php", "/member.php", "/sessions", "/api/", "/index.php?api/", "/u/"
ROBOTS = Reply("User-agent: *\nDisallow: /ucp.php\nDisallow: /memberlist.php")
OBSTACLES = {
    "Cloudflare": CHALLENGE,
    "CAPTCHA": Reply('<html><div class="h-captcha"></div></html>', 403),
    "404": NOT_FOUND,
}


@pytest.mark.parametrize("cause", OBSTACLES)
@pytest.mark.parametrize("kind", WRITABLE)
def test_an_obstacle_to_the_login_is_named_and_the_thread_is_read_as_a_guest(start, kind, cause):
    forum, obstacles = start(kind), [OBSTACLES[cause]]
    intercept(forum, lambda request: obstacles[0] if request.target.startswith(LOGINS) else None)
    forum.post_as("Ada", "vote Bo")
    watcher = Watcher(forum)
    assert watcher.news()[-1] == ("new", "vote Bo")
    with pytest.raises(ForumTrouble, match=cause) as caught:
        watcher.board.check(watcher.url)
    assert "refused" not in str(caught.value)
    obstacles[0] = None
    assert watcher.board.post(watcher.url, "Night falls")


@pytest.mark.parametrize("status", [403, 429, 503])
def test_a_challenge_for_the_whole_board_is_named_whatever_its_status(phpbb, status):
    intercept(phpbb, lambda request: Reply(CHALLENGE.body, status, CHALLENGE.headers))
    with pytest.raises(ForumTrouble, match=r"Cloudflare.*pbp-assistant"):
        Watcher(phpbb).poll()


def test_a_robots_txt_that_bars_the_login_is_obeyed_and_a_public_thread_is_read(phpbb):
    serve(phpbb, "/robots.txt", ROBOTS)
    watcher = Watcher(phpbb)
    assert (len(watcher.poll()), watcher.board.user_id("Host"), phpbb.sessions) == (1, None, set())
    assert "robots.txt forbids /ucp.php" in str(watcher.board.login_trouble)
    phpbb.login_wall = True
    with pytest.raises(ForumTrouble, match=r"forbids /ucp\.php"):
        watcher.poll()


def test_a_robots_txt_that_bars_only_profiles_leaves_a_name_without_its_id(phpbb):
    serve(phpbb, "/robots.txt", Reply("User-agent: *\nDisallow: /memberlist.php"))
    assert Watcher(phpbb).board.user_id("Host") is None


def test_a_failed_login_is_tried_again_after_a_while_and_not_at_every_poll(phpbb, clock):
    obstacles = [CHALLENGE]
    intercept(phpbb, lambda request: obstacles.pop() if obstacles and request.path == "/ucp.php" else None)
    watcher = Watcher(phpbb)
    for minutes, logged_in in (0, False), (2, False), (60, True):
        clock.now += timedelta(minutes=minutes)
        watcher.poll()
        assert (bool(phpbb.sessions), not watcher.board.login_trouble) == (logged_in, logged_in)


@pytest.mark.parametrize("kind", [XenForoApiBoard, DiscourseBoard])
def test_a_key_that_is_revoked_in_mid_game_is_reported_as_refused_and_reading_goes_on(start, kind):
    forum = start(kind)
    fill(forum, forum.per_page)
    watcher = Watcher(forum)
    watcher.poll()
    forum.key = "another"
    forum.post_as("Ada", "vote Bo")
    assert watcher.news() == [("new", "vote Bo")]
    assert isinstance(watcher.board.login_trouble, PasswordRefused)


def test_a_guest_does_not_start_from_the_page_of_the_api_at_which_the_last_read_ended(start):
    forum = start(XenForoApiBoard)
    fill(forum, forum.per_page)
    watcher = Watcher(forum)
    watcher.poll()
    intercept(forum, lambda request: Reply("", 503) if request.path.startswith("/api/") else None)
    watcher.board = Watcher(forum).board
    forum.post_as("Ada", "vote Bo")
    assert watcher.news() == [("new", "vote Bo")]
