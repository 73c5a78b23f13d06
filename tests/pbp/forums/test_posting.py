from datetime import timedelta

import pytest

from pbp.forums.board import Board
from pbp.forums.trouble import Flooded, ForumTrouble, PasswordRefused
from pbp.rehearsal.board.server import Reply
from tests.boards.mybb import MyBBBoard
from tests.boards.watcher import Watcher, intercept

REPORT = (
    '<b>Day 1</b>\n<a href="https://example.org/p/1">Ada</a>: 2\n<pre>a  b</pre>\n<blockquote>hm</blockquote>'
)


def test_a_post_that_landed_before_a_timeout_is_found(phpbb):
    watcher = Watcher(phpbb, timeout_seconds=0.5)
    watcher.poll()
    [part] = watcher.board.parts(watcher.url, REPORT)
    phpbb.timeout_after_post = True
    with pytest.raises(ForumTrouble, match="did not answer"):
        watcher.board.post(watcher.url, part)
    after_restart = Watcher(phpbb).board
    assert after_restart.find(watcher.url, part, watcher.bookmark) == f"{phpbb.url}viewtopic.php?p=2#p2"
    assert after_restart.find(watcher.url, part.replace(": 2", ": 3"), watcher.bookmark) is None
    assert len(phpbb.posts) == 2


def test_a_guest_with_the_bots_name_cannot_pass_a_report_off_as_posted(phpbb):
    phpbb.post_as(phpbb.settings.user, "Night falls", guest=True)
    assert Watcher(phpbb).board.find(phpbb.thread_url, "Night falls", "") is None


def test_a_report_is_found_although_the_board_censored_a_word(phpbb):
    phpbb.post_as(phpbb.settings.user, "Bo is a ***** wolf")
    assert Watcher(phpbb).board.find(phpbb.thread_url, "Bo is a blasted wolf", "")


def test_a_long_report_is_split_so_that_the_board_takes_every_part(phpbb):
    board = Watcher(phpbb).board
    lines = [f"{number} &amp;&amp;&amp;&amp;&amp;&amp;&amp;&amp;" for number in range(2000)]
    for part in board.parts(phpbb.thread_url, "\n".join(lines)):
        board.post(phpbb.thread_url, part)
    assert len(phpbb.posts) == 3
    assert "\n".join(post.text for post in phpbb.posts[1:]) == "\n".join(lines).replace("&amp;", "&")


def test_players_text_reaches_the_thread_as_text(phpbb):
    watcher = Watcher(phpbb)
    [part] = watcher.board.parts(watcher.url, "Bo said [b]vote Ada[/b] [quote] @Ada")
    watcher.board.post(watcher.url, part)
    post = watcher.poll()[-1].post
    assert post.full_text == "Bo said [b]vote Ada[/b] [quote] @Ada"
    assert "<" not in post.html
    assert "@Ada" not in post.html


def test_the_flood_interval_is_kept_without_asking_the_board(phpbb, clock):
    board = Watcher(phpbb, flood_seconds=-1).board
    board.post(phpbb.thread_url, "one")
    clock.now += timedelta(seconds=5)
    before = phpbb.requests
    with pytest.raises(Flooded) as flood:
        board.post(phpbb.thread_url, "two")
    assert (flood.value.retry_after, phpbb.requests) == (10, before)
    clock.now += timedelta(seconds=10)
    assert board.post(phpbb.thread_url, "two")


def test_the_boards_own_flood_control_is_routine_too(phpbb, start):
    phpbb.flood_seconds = 15
    board = Watcher(phpbb).board
    board.post(phpbb.thread_url, "one")
    with pytest.raises(Flooded):
        board.post(phpbb.thread_url, "two")
    mybb = start(MyBBBoard)
    mybb.flooded = True
    with pytest.raises(Flooded) as flood:
        Watcher(mybb).board.post(mybb.thread_url, "one")
    assert flood.value.retry_after >= 42


def test_a_players_post_between_the_form_and_the_reply_does_not_stop_ours(phpbb):
    def butt_in(request):
        if request.form and "message" in request.form:
            phpbb.post_as("Ada", "first!")

    intercept(phpbb, butt_in)
    Watcher(phpbb).board.post(phpbb.thread_url, "Night falls")
    assert [post.text for post in phpbb.posts[1:]] == ["first!", "Night falls"]


def test_an_ended_session_is_renewed_for_reading_and_for_posting(phpbb):
    phpbb.login_wall = True
    watcher = Watcher(phpbb)
    watcher.poll()
    phpbb.sessions.clear()
    watcher.board.post(watcher.url, "Night falls")
    phpbb.sessions.clear()
    assert watcher.news() == [("new", "Night falls")]


def test_a_login_wall_is_an_error_for_a_guest(phpbb):
    phpbb.login_wall = True
    with pytest.raises(ForumTrouble, match="asks for a login"):
        Watcher(phpbb, user="", password="").poll()


@pytest.mark.parametrize("status", [200, 403])
def test_a_captcha_is_an_error(phpbb, status):
    watcher = Watcher(phpbb)
    watcher.poll()
    intercept(phpbb, lambda request: Reply('<div class="cf-turnstile"></div>', status))
    with pytest.raises(ForumTrouble, match="CAPTCHA"):
        watcher.poll()
    with pytest.raises(ForumTrouble):
        watcher.board.post(watcher.url, "Night falls")


def test_after_a_refused_password_a_public_thread_is_still_read(phpbb):
    watcher = Watcher(phpbb, password="wrong")
    assert len(watcher.poll()) == 1
    assert isinstance(watcher.board.login_trouble, PasswordRefused)
    phpbb.login_wall = True
    with pytest.raises(PasswordRefused, match="incorrect"):
        watcher.poll()
    assert phpbb.wrong_passwords == 1


def test_a_refusal_from_before_a_restart_is_honoured(phpbb, clock):
    with pytest.raises(PasswordRefused):
        Board(phpbb.settings, clock, password_refused=True).post(phpbb.thread_url, "Night falls")
    assert phpbb.requests == 0


def test_check_logs_in_and_tries_the_reply_form_without_posting(phpbb):
    assert Watcher(phpbb).board.check() == ["The software is phpBB.", "Logged in as user 2."]
    board = Watcher(phpbb).board
    assert board.check(phpbb.thread_url)[-1] == "The last post is by Host, at 2026-03-04 12:00 UTC."
    phpbb.locked = True
    with pytest.raises(ForumTrouble, match="locked"):
        board.check(phpbb.thread_url)
    assert len(phpbb.posts) == 1
