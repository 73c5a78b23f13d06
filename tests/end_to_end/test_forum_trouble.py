"""What goes wrong with a board reaches the GM, and holds up nothing else."""

import threading
import time

import pytest

from parsers.roster import Entrant
from pbp import boards
from pbp.config.checkup import Checkup
from pbp.forums.board import Board
from pbp.forums.trouble import PasswordRefused
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.board import StandInBoard
from pbp.rehearsal.board.server import Reply
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME, World
from tests.boards.games import day_on, gm_mails, poll_after
from tests.boards.kinds import WRITABLE, PhpBBBoard
from tests.boards.roleplayerguild import GuildBoard
from tests.boards.watcher import intercept
from tests.players import PLAYERS, bot_posts, fact, texts

SPOILED_PAGES = {
    "asks for a login": lambda page: '<title>Log in</title><form><input type="password"></form>',
    "CAPTCHA": lambda page: '<div class="g-recaptcha"></div>',
    "theme has changed": lambda page: page.replace('class="content"', 'class="words"'),
}


@pytest.mark.parametrize("cause", SPOILED_PAGES)
def test_a_page_that_is_no_thread_is_told_to_the_gm_once_and_holds_the_day(tmp_path, cause):
    with day_on(PhpBBBoard, tmp_path, user="", password="") as (world, phpbb):
        usual = phpbb.answer
        phpbb.answer = lambda request: Reply(SPOILED_PAGES[cause](usual(request).body), 200)
        phpbb.post_as("Hugo", "vote Mira")
        poll_after(world, 2, 10, 14, 14)
        assert [cause in mail for mail in gm_mails(world, "Trouble with the thread")] == [True]
        world.run_to_close()
        assert (fact(world, "phase"), cause in gm_mails(world, "Day 1 is held")[0]) == ("Day 1", True)
        phpbb.answer = usual
        poll_after(world, 16)
        assert "Mira (1)" in texts(world, "Erik")[-1]
        assert len(gm_mails(world, "works again")) == 1


@pytest.mark.parametrize("kind", WRITABLE, ids=lambda kind: kind.__name__)
def test_a_locked_thread_is_told_to_the_gm_on_every_forum_and_the_count_waits(tmp_path, kind):
    with day_on(kind, tmp_path) as (world, board):
        board.post_as("Hugo", "vote Mira")
        board.locked = True
        poll_after(world, 2, 10, 8)
        assert len(gm_mails(world, "Trouble with the posting")) == 1
        board.locked = False
        poll_after(world, 8, 8)
        assert sum("Noted" in post.text for post in board.posts) == 1


@pytest.mark.parametrize("kind", [k for k in WRITABLE if k is not GuildBoard], ids=lambda kind: kind.__name__)
def test_a_count_that_no_moderator_approves_is_told_once_and_does_not_end_the_counts(tmp_path, kind):
    with day_on(kind, tmp_path) as (world, board):
        board.post_as("Hugo", "vote Mira")
        board.holds_posts = True
        world.pass_time(minutes=2)
        board.holds_posts = False
        board.post_as("Helga", "vote Mira")
        poll_after(world, 60, 360, 360)
        assert len(gm_mails(world, "waits for a moderator")) == 1
        [count] = [post.text for post in board.posts if "Noted" in post.text]
        assert count.index("Helga") < count.index("Vote count") < count.index("Hugo")


def test_a_held_post_is_known_as_posted_once_it_is_approved(day_one):
    board, held = day_one.board, []
    intercept(board, lambda request: held.append(request.form["message"]) if request.form else None)
    board.holds_posts = True
    board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    board.post_as(board.settings.user, held[0])
    day_one.pass_time(hours=1)
    assert (len(held), len(day_one.referee.store.outbox.unsent())) == (1, 0)


def refuse_the_password(world):
    right, world.board.password = world.board.password, "changed"
    world.board.sessions.clear()
    return right


def test_after_a_refused_password_the_gm_hears_at_once_and_a_public_thread_is_read_on(day_one):
    refuse_the_password(day_one)
    day_one.board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"
    day_one.pass_time(hours=3)
    assert ["refused the bot's login" in mail for mail in texts(day_one, GM)] == [True]


def test_a_refused_password_on_a_members_thread_holds_the_day_and_is_tried_once(day_one):
    day_one.board.login_wall = True
    refuse_the_password(day_one)
    day_one.pass_time(minutes=1)
    assert "refused the bot's login" in texts(day_one, GM)[-1]
    day_one.restart()
    day_one.run_to_close()
    assert (fact(day_one, "phase"), day_one.board.wrong_passwords) == ("Day 1", 1)


def test_a_running_daemon_logs_in_again_once_a_check_finds_the_password_good(day_one):
    right = refuse_the_password(day_one)
    day_one.board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    day_one.board.password = right
    day_one.pass_time(hours=2)
    assert len(bot_posts(day_one)) == 1
    assert all(finding.good for finding in Checkup(day_one.config, day_one.referee, 60).findings([]))
    day_one.pass_time(hours=1)
    assert "Noted: Hugo" in bot_posts(day_one)[-1]


def test_a_password_that_a_command_found_refused_is_tried_by_nobody_else(day_one):
    refuse_the_password(day_one)
    for _ in range(2):
        with pytest.raises(PasswordRefused):
            boards.account_id(day_one.referee, day_one.config, day_one.board.thread_url, "Hugo")
    day_one.pass_time(minutes=1)
    assert day_one.board.wrong_passwords == 1


def test_the_daemon_stays_away_for_as_long_as_the_board_asks_even_at_the_deadline(day_one):
    day_one.run_until(day_one.game().phase.deadline)
    refusals = [Reply("", 429, {"Retry-After": "3600"})]
    intercept(day_one.board, lambda request: refusals.pop() if refusals else None)
    before = day_one.board.requests
    poll_after(day_one, 2, 2, 16, 38, 2)
    assert (day_one.board.requests - before, fact(day_one, "phase")) == (1, "Day 1")
    day_one.pass_time(minutes=2)
    assert fact(day_one, "phase") == "Night 1"


@pytest.mark.parametrize("step", ["read", "post"])
def test_a_bug_in_a_forums_client_is_told_to_the_gm_and_not_repeated_at_once(day_one, monkeypatch, step):
    tries = []
    monkeypatch.setattr(Board, step, lambda *_: tries.append(1) or {}["a secret"])
    day_one.board.post_as("Hugo", "vote Mira")
    poll_after(day_one, 2, 2, 12, 2, 2)
    [mail] = texts(day_one, GM)
    assert (len(tries), "KeyError" in mail, "a secret" in mail) == (2, True, False)


def test_a_stalled_forum_holds_up_neither_another_forum_nor_the_mail(tmp_path):
    sections = {"pbp": {"thread_seconds": 1}}
    world = World(tmp_path, sections)
    slow = StandInBoard(world.clock)
    sections["forum slow"] = {"url": slow.url, "timeout_seconds": 600}
    with slow, world:
        roster = [Entrant(name, address_of(f"other {name}"), name) for name in PLAYERS]
        stalled = Plan("Stalled", "trekongedommer", roster)
        world.create(
            boards.with_thread(world.referee, world.config, stalled, slow.thread_url), in_thread=False
        )
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        asked, release = threading.Event(), threading.Event()
        intercept(slow, lambda request: asked.set() or (release.wait() and None))
        with world.daemon.running():
            try:
                assert asked.wait(60)
                world.board.post_as("Hugo", "vote Mira")
                world.mail("other Hugo", "vote Milo")
                give_up = time.monotonic() + 120
                while len(bot_posts(world)) < 2 or "vote Milo" not in texts(world, "other Hugo")[-1]:
                    assert time.monotonic() < give_up
                    time.sleep(0.05)
            finally:
                release.set()
        assert "Noted: Hugo (vote Mira)" in bot_posts(world)[1]
