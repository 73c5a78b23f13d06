from datetime import timedelta

import pytest

from parsers.forums.source import MAX_PAGE_BYTES
from pbp.forums.hosts import may_send_secrets
from pbp.forums.trouble import ForumTrouble
from pbp.rehearsal.board import StandInBoard
from pbp.rehearsal.board.server import Reply
from tests.boards.base import redirect
from tests.boards.discourse import DiscourseBoard
from tests.boards.watcher import Watcher, intercept


def trouble(watcher):
    with pytest.raises(ForumTrouble) as caught:
        watcher.poll()
    return caught.value


def test_every_request_says_who_we_are(phpbb):
    agents = set()
    intercept(phpbb, lambda request: agents.add(request.headers["User-Agent"].split("/")[0]))
    Watcher(phpbb).poll()
    assert agents == {"pbp-assistant"}


def test_robots_txt_is_obeyed_unless_the_gm_has_the_boards_leave(phpbb):
    rules = Reply("User-agent: *\nDisallow: /*?t=")
    intercept(phpbb, lambda request: rules if request.path == "/robots.txt" else None)
    assert "ignore_robots" in str(trouble(Watcher(phpbb)))
    assert Watcher(phpbb, ignore_robots=True).poll()


@pytest.mark.parametrize("header", ["120", "Wed, 04 Mar 2026 12:02:20 GMT"])
def test_the_board_is_left_alone_for_as_long_as_it_asks(phpbb, clock, header):
    watcher = Watcher(phpbb)
    watcher.poll()
    refusals = [Reply("", 429, {"Retry-After": header})]
    intercept(phpbb, lambda request: refusals.pop() if refusals else None)
    assert trouble(watcher).retry_after == 120
    clock.now += timedelta(seconds=100)
    before = phpbb.requests
    assert (trouble(watcher).retry_after, phpbb.requests) == (20, before)
    clock.now += timedelta(seconds=20)
    assert watcher.news() == []


def test_a_limit_on_posts_is_kept_and_is_none_on_reading(start, clock):
    forum = start(DiscourseBoard)
    watcher, forum.posting_wait = Watcher(forum), 600
    for cause, wait in ("on your first day", 600), ("has asked us to wait", 500):
        with pytest.raises(ForumTrouble, match=cause) as caught:
            watcher.board.post(watcher.url, "Night falls")
        forum.post_as("Ada", cause)
        assert (caught.value.retry_after, watcher.news()[-1]) == (wait, ("new", cause))
        clock.now += timedelta(seconds=100)


def test_the_wait_doubles_while_the_board_is_down_and_starts_again_when_it_is_back(phpbb):
    watcher = Watcher(phpbb)
    phpbb.down = True
    assert [trouble(watcher).retry_after for _ in range(7)] == [30, 60, 120, 240, 480, 900, 900]
    phpbb.down = False
    watcher.poll()
    phpbb.down = True
    assert trouble(watcher).retry_after == 30


@pytest.mark.parametrize(
    ("switch", "timeout", "cause"), [("hanging", 0.05, "did not answer"), ("cut_off", 30, "broke off")]
)
def test_a_board_that_hangs_or_breaks_off_is_an_error(phpbb, switch, timeout, cause):
    setattr(phpbb, switch, True)
    assert cause in str(trouble(Watcher(phpbb, timeout_seconds=timeout)))


def test_a_board_that_is_gone_is_an_error(clock):
    with StandInBoard(clock) as gone:
        watcher = Watcher(gone)
    assert "cannot be reached" in str(trouble(watcher))


@pytest.mark.parametrize("status", [200, 302])
def test_a_page_past_the_size_limit_is_refused(phpbb, status):
    intercept(phpbb, lambda request: Reply("x" * (MAX_PAGE_BYTES + 1), status, {"Location": "/"}))
    assert "larger than" in str(trouble(Watcher(phpbb)))


def test_a_redirect_loop_ends(phpbb):
    intercept(phpbb, lambda request: redirect("/again"))
    assert "without end" in str(trouble(Watcher(phpbb)))


def test_a_key_does_not_follow_a_redirect_to_another_server(start, phpbb):
    discourse = start(DiscourseBoard)
    intercept(discourse, lambda request: redirect(phpbb.thread_url))
    assert "goes only to" in str(trouble(Watcher(discourse)))
    assert phpbb.requests == 0


def test_a_password_does_not_go_to_a_form_on_another_server(start, phpbb):
    other = start(StandInBoard)
    form = Reply(f'<body id="phpbb"><form id="login" action="{other.url}ucp.php"></form>')
    intercept(phpbb, lambda request: form if request.path == "/ucp.php" else None)
    with pytest.raises(ForumTrouble, match="goes only to"):
        Watcher(phpbb).board.check()
    assert other.requests == 0


def test_a_guest_follows_a_board_that_has_moved(start, phpbb):
    old = start(StandInBoard)
    intercept(old, lambda request: redirect(phpbb.thread_url) if "t" in request.query else None)
    phpbb.post_as("Ada", "we have moved")
    assert Watcher(old, user="", password="").news()[-1] == ("new", "we have moved")


@pytest.mark.parametrize(
    ("url", "board", "allowed"),
    [
        ("https://Forum.example/ucp.php", "https://forum.example/", True),
        ("https://forum.example:443/", "http://forum.example/", True),
        ("http://localhost:81/", "http://localhost:81/", True),
        ("http://forum.example/", "http://forum.example/", False),
        ("https://forum.example:8443/", "https://forum.example/", False),
        ("https://cdn.forum.example/", "https://forum.example/", False),
        ("https://forum.example@other.example/", "https://forum.example/", False),
        ("https://other.example\\@forum.example/", "https://forum.example/", False),
    ],
)
def test_secrets_go_only_to_the_configured_host_and_over_tls_except_on_loopback(url, board, allowed):
    assert may_send_secrets(url, board) == allowed
