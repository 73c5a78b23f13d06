"""MyBB merges an author's second post into the first, and keeps the first one's time."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.powers.orders import announce
from pbp.referee.orders import settling
from pbp.rehearsal.world import NAME
from tests.boards.games import day_on, open_reviews
from tests.boards.mybb import RULE, MyBBBoard
from tests.players import fact

# With a count between two of a player's posts, there would be no merge.
NO_COUNTS = {"count_minutes": "6000"}
GATEWAY_TIMEOUT = {"body": "", "status": 504}


@pytest.fixture
def day(tmp_path):
    with day_on(MyBBBoard, tmp_path, rules=NO_COUNTS) as (world, mybb):
        mybb.post_as("Espen", "vote Dagny")
        world.pass_time(minutes=2)
        yield world, mybb


@pytest.fixture
def merged(day):
    """Hugo has talked, and then voted."""
    world, mybb = day
    number = mybb.post_as("Hugo", "Let me think.")
    world.pass_time(minutes=2)
    mybb.merge("vote Mira")
    world.pass_time(minutes=2)
    assert fact(world, "Hugo.vote") == "Mira"
    return world, mybb, number


def versions(world):
    return [(review.text, review.choices) for review in open_reviews(world)]


def test_merged_text_takes_its_place_by_its_own_time(day):
    world, mybb = day
    mybb.post_as("Hugo", "vote Milo")
    world.clock.now += timedelta(minutes=5)
    world.mail("Hugo", "vote Dagny")
    world.clock.now += timedelta(minutes=5)
    mybb.merge("vote Mira")
    world.pass_time(minutes=5)
    assert (fact(world, "Hugo.vote"), versions(world)) == ("Mira", [])


def test_a_vote_merged_after_the_deadline_into_a_post_from_before_it_is_late(day):
    world, mybb = day
    deadline = world.game().phase.deadline
    world.run_until(deadline - timedelta(minutes=10))
    mybb.post_as("Hugo", "vote Milo")
    world.clock.now = deadline + timedelta(minutes=5)
    mybb.merge("vote Mira")
    world.pass_time(minutes=5)
    report = "".join(mybb.sent[-2:])
    assert (fact(world, "phase"), "[b]Milo[/b] (1)" in report) == ("Night 1", True)
    assert "[b]Mira[/b] (1)" not in report
    assert "did not count:\n- vote Mira" in report


def test_a_merge_with_no_edit_mark_around_the_deadline_goes_to_review(day):
    world, mybb = day
    mybb.shows_edits, deadline = False, world.game().phase.deadline
    world.run_until(deadline - timedelta(minutes=10))
    mybb.post_as("Hugo", "Let me think.")
    world.pass_time(minutes=8)
    world.clock.now += timedelta(minutes=4)
    mybb.merge("vote Mira")
    world.daemon.catch_up()
    review = world.referee.store.reviews.all()[0]
    assert (review.kind, review.text) == ("time", "vote Mira")


def test_deleting_a_merged_post_puts_its_merged_vote_to_review(merged):
    world, mybb, number = merged
    mybb.delete(number)
    world.pass_time(minutes=2)
    assert versions(world) == [("vote Mira", ("vote Mira", "no order"))]


def test_an_edit_to_a_merged_vote_goes_to_review(merged):
    world, mybb, number = merged
    mybb.edit(number, f"Let me think.{RULE}vote Milo")
    world.pass_time(minutes=2)
    assert versions(world) == [("vote Mira", ("vote Mira", "vote Milo"))]
    settling.pick(world.referee, open_reviews(world)[0].id, 2)
    assert fact(world, "Hugo.vote") == "Milo"


def test_an_edit_to_the_talk_above_a_merged_vote_troubles_nobody(merged):
    world, mybb, number = merged
    mybb.edit(number, f"Let me think a while.{RULE}vote Mira")
    world.pass_time(minutes=2)
    assert (fact(world, "Hugo.vote"), versions(world)) == ("Mira", [])


def test_a_vote_merged_where_another_was_edited_out_counts(merged):
    world, mybb, number = merged
    mybb.edit(number, "Let me think.")
    world.pass_time(minutes=2)
    assert versions(world) == [("vote Mira", ("vote Mira", "no order"))]
    mybb.merge("vote Milo")
    world.pass_time(minutes=2)
    assert (fact(world, "Hugo.vote"), versions(world)) == ("Milo", [])


def test_a_vote_merged_into_a_post_that_was_edited_since_the_last_poll_counts(day):
    world, mybb = day
    number = mybb.post_as("Hugo", "Let me thnik.")
    world.pass_time(minutes=2)
    mybb.edit(number, "Let me think.")
    mybb.merge("vote Mira")
    world.pass_time(minutes=2)
    assert (fact(world, "Hugo.vote"), versions(world)) == ("Mira", [])


def test_a_rule_typed_into_an_answered_post_is_no_merge(day):
    world, mybb = day
    number = mybb.post_as("Hugo", "Let me think.")
    mybb.post_as("Mira", "Take your time.")
    world.pass_time(minutes=2)
    mybb.edit(number, f"Let me think.{RULE}vote Mira")
    world.pass_time(minutes=2)
    assert fact(world, "Hugo.vote") == "none"
    world.run_to_close()
    assert "Please write a new post" in mybb.sent[-1]


def test_our_own_merged_report_is_known_as_posted_although_its_answer_was_lost(tmp_path):
    with day_on(MyBBBoard, tmp_path) as (world, mybb):
        usual = mybb.answer
        mybb.answer = lambda request: replace(usual(request), **(GATEWAY_TIMEOUT if request.form else {}))
        with locked_game(world.referee, NAME) as game:
            announce(game, "Nobody may vote Mira today.")
        world.daemon.catch_up()
        assert len(world.referee.store.outbox.unsent()) == 1
        mybb.answer = usual
        world.restart()
        world.pass_time(minutes=2)
        assert ["Nobody may" in text for text in mybb.sent] == [False, True]
        assert [post.author for post in mybb.posts] == ["Host", "Botty"]
        assert len(world.referee.store.outbox.unsent()) == 0
        assert world.referee.store.messages.count() == 0
