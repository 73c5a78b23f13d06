"""Boards that show a time only to the minute, in words, or with no zone."""

from datetime import timedelta

import pytest

from pbp.referee.orders import settling
from tests.boards.games import day_on, open_reviews
from tests.boards.mybb import MyBBBoard
from tests.boards.read_only import SMFBoard
from tests.players import EIGHT, fact


def eight_on_mira(world, board):
    """One more is a majority."""
    for name in EIGHT:
        board.post_as(name, "vote Mira")
    world.pass_time(minutes=2)
    deadline = world.game().phase.deadline
    world.run_until(deadline - timedelta(minutes=2))
    return deadline


@pytest.fixture
def mybb_day(tmp_path):
    with day_on(MyBBBoard, tmp_path) as day:
        yield day


@pytest.mark.parametrize(("seconds", "alive"), [(-1, "no"), (60, "yes")])
def test_the_minutes_before_and_after_the_deadlines_own_need_no_review(mybb_day, seconds, alive):
    world, mybb = mybb_day
    world.clock.now = eight_on_mira(world, mybb) + timedelta(seconds=seconds)
    mybb.post_as("Elsa", "vote Mira")
    world.pass_time(minutes=2)
    assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", alive)
    assert world.referee.store.reviews.count() == 0


def test_a_post_in_the_deadlines_own_minute_holds_the_day_for_the_gm(mybb_day):
    world, mybb = mybb_day
    world.clock.now = eight_on_mira(world, mybb) + timedelta(seconds=5)
    mybb.post_as("Elsa", "vote Mira")
    world.pass_time(minutes=2)
    [review] = open_reviews(world)
    assert (fact(world, "phase"), review.kind) == ("Day 1", "time")
    settling.pick(world.referee, review.id, 1)
    world.pass_time(minutes=2)
    assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", "no")


@pytest.mark.parametrize(("order", "alive"), [(1, "no"), (-1, "yes")])
def test_within_one_minute_the_threads_order_decides_a_hammer(mybb_day, order, alive):
    world, mybb = mybb_day
    eight_on_mira(world, mybb)
    for name, text in [("Elsa", "vote Mira"), ("Hugo", "unvote")][::order]:
        mybb.post_as(name, text)
    world.pass_time(minutes=5)
    assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", alive)


def test_the_threads_order_stands_when_the_boards_clock_is_behind_ours(mybb_day):
    world, mybb = mybb_day
    mybb.clock = lambda: world.clock() - timedelta(seconds=30)
    world.pass_time(seconds=35)
    mybb.post_as("Hugo", "vote Mira")
    world.pass_time(seconds=40)
    mybb.post_as("Hugo", "vote Milo")
    world.pass_time(seconds=10)
    assert fact(world, "Hugo.vote") == "Milo"


@pytest.mark.parametrize(("hours", "alive"), [(-1 / 60, "no"), (1 / 60, "yes")])
def test_yesterday_in_the_boards_zone_is_placed_against_the_deadline(tmp_path, hours, alive):
    with day_on(SMFBoard, tmp_path) as (world, smf):
        world.clock.now = eight_on_mira(world, smf) + timedelta(hours=hours)
        smf.post_as("Elsa", "vote Mira")
        world.pass_time(hours=20)
        assert "Yesterday" in smf.post(smf.posts[-1])
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", alive)


def test_with_no_zone_a_vote_counts_between_two_polls_and_is_reviewed_around_the_deadline(tmp_path):
    with day_on(SMFBoard, tmp_path, time_zone="") as (world, smf):
        world.daemon.catch_up()
        eight_on_mira(world, smf)
        assert (fact(world, "Hugo.vote"), open_reviews(world)) == ("Mira", [])
        smf.post_as("Elsa", "vote Mira")
        world.pass_time(minutes=4)
        assert (fact(world, "phase"), [review.kind for review in open_reviews(world)]) == (
            "Day 1",
            ["time"],
        )
