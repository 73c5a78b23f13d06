"""A cache, a refused post or a barred login costs no vote, and holds up no other post."""

from datetime import timedelta

import pytest

from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.powers import orders
from pbp.rehearsal.board.server import Reply
from pbp.rehearsal.world import GM, NAME
from tests.boards import xenforo
from tests.boards.caches import by_page, cache_pages
from tests.boards.discourse import DiscourseBoard
from tests.boards.games import day_on, gm_mails
from tests.boards.kinds import WRITABLE
from tests.boards.watcher import serve
from tests.players import EIGHT, fact, texts


def announce(world, *news):
    with locked_game(world.referee, NAME) as game:
        for text in news:
            orders.announce(game, text)
    world.daemon.catch_up()


@pytest.mark.parametrize("passable", [True, False])
def test_a_last_vote_behind_a_cache_counts_whether_the_cache_is_passed_or_waited_out(tmp_path, passable):
    with day_on(xenforo.XenForoBoard, tmp_path) as (world, board):
        if not passable:
            cache_pages(board, 300, lambda age: xenforo.CACHE_HIT, by_page)
        world.clock.now = world.game().phase.deadline - timedelta(seconds=30)
        world.daemon.catch_up()
        board.post_as("Hugo", "vote Mira")
        world.pass_time(minutes=1)
        assert fact(world, "phase") == ("Night 1" if passable else "Day 1")
        world.pass_time(minutes=5)
        assert (fact(world, "phase"), "Mira (1)" in texts(world, "Erik")[-1]) == ("Night 1", True)
        assert gm_mails(world, "is held") == gm_mails(world, "Trouble") == []


def test_a_new_discourse_account_posts_its_vote_count_without_the_links(tmp_path):
    with day_on(DiscourseBoard, tmp_path) as (world, board):
        for name in EIGHT[:3]:
            board.post_as(name, "vote Mira")
        world.pass_time(minutes=2)
        [count] = board.sent[1:]
        assert ("http" in count, "Vote count" in count, texts(world, GM)) == (False, True, [])
        assert all(name in count for name in EIGHT[:3])


@pytest.mark.parametrize("kind", WRITABLE, ids=lambda kind: kind.__name__)
def test_a_refused_post_goes_out_plainer_or_to_the_gm_and_the_rest_go_on(tmp_path, kind):
    with day_on(kind, tmp_path) as (world, board):
        board.max_links, board.banned_word = 0, "casino"
        announce(world, "The map is at https://maps.example/1", "Meet at the casino", "Dusk comes")
        world.pass_time(minutes=2)
        shown = " ".join(post.text for post in board.posts)
        assert [shown.count(word) for word in ("The map", "casino", "Dusk comes")] == [1, 0, 1]
        [mail] = texts(world, GM)
        assert "That word is not allowed." in mail
        assert "Meet at the casino" in mail


def test_a_refusal_that_passes_with_time_does_not_trouble_the_gm(tmp_path):
    """Such as flood control, in a language that we don't know."""
    with day_on(DiscourseBoard, tmp_path) as (world, board):
        board.banned_word = "Dusk"
        announce(world, "Dusk comes")
        board.banned_word = None
        world.pass_time(minutes=2)
        assert ("Dusk comes" in board.sent[-1], texts(world, GM)) == (True, [])


def test_a_429_on_posting_is_told_with_its_reason_and_stops_no_reading(tmp_path):
    with day_on(DiscourseBoard, tmp_path) as (world, board):
        board.posting_wait = 7200
        announce(world, "Dusk comes")
        board.posting_wait = 0
        for name in [*EIGHT, "Elsa"]:
            board.post_as(name, "vote Mira")
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), len(board.sent)) == ("Night 1", 1)
        assert ["on your first day" in mail for mail in texts(world, GM)] == [True]
        world.pass_time(hours=2)
        assert ("Dusk comes" in board.sent[1], "is lynched" in board.sent[-1]) == (True, True)


def test_a_game_goes_on_where_robots_txt_bars_the_login_and_the_gm_hears_why_at_once(day_one):
    serve(day_one.board, "/robots.txt", Reply("User-agent: *\nDisallow: /ucp.php"))
    day_one.restart()
    day_one.board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"
    assert ["forbids /ucp.php" in mail for mail in texts(day_one, GM)] == [True]
