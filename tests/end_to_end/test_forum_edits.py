"""Posts that change after the daemon has read them."""

from datetime import timedelta

import pytest

from pbp.referee.orders import settling
from pbp.referee.phases import holds
from pbp.referee.sources import threads
from pbp.referee.tick import tick
from pbp.rehearsal.world import GM
from tests.boards.games import day_on, gm_mails, open_reviews
from tests.boards.mybb import MyBBBoard
from tests.boards.watcher import Watcher
from tests.players import EIGHT, bot_posts, fact


def post(world, name, text):
    number = world.board.post_as(name, text)
    world.pass_time(minutes=1)
    return number


def edit(world, number, text):
    world.board.edit(number, text)
    world.pass_time(minutes=1)


def choices(world):
    return [review.choices for review in open_reviews(world)]


def test_the_gm_is_mailed_both_versions_and_the_thread_hears_the_ruling(day_one):
    edit(day_one, post(day_one, "Hugo", "She lied.\nvote Mira"), "He lied.\nvote Milo")
    day_one.pass_time(hours=1)
    [mail] = gm_mails(day_one, "was edited")
    assert mail.index("She lied.") < mail.index("It now says") < mail.index("He lied.")
    assert "first text stands" in bot_posts(day_one)[-1]
    day_one.mail(GM, "2", day_one.mailbox(GM)[-1])
    day_one.pass_time(hours=1)
    assert fact(day_one, "Hugo.vote") == "Milo"
    assert "Hugo (vote Milo)" in bot_posts(day_one)[-1]


def test_an_edit_that_is_taken_back_closes_its_review_and_made_again_opens_one(day_one):
    vote = post(day_one, "Hugo", "vote Mira")
    for _ in range(2):
        edit(day_one, vote, "vote Milo")
        assert choices(day_one) == [("vote Mira", "vote Milo")]
        edit(day_one, vote, "vote Mira")
        assert choices(day_one) == []


def test_an_edit_is_compared_with_what_the_gm_has_ruled(day_one):
    vote = post(day_one, "Hugo", "vote Mira")
    edit(day_one, vote, "vote Milo")
    settling.pick(day_one.referee, open_reviews(day_one)[0].id, 2)
    edit(day_one, vote, "As I said.\nvote Milo")
    assert choices(day_one) == []
    edit(day_one, vote, "vote Mira")
    assert choices(day_one) == [("vote Milo", "vote Mira")]


def test_an_unclear_vote_that_is_mended_by_an_edit_is_one_review(day_one):
    edit(day_one, post(day_one, "Hugo", "[b]vote Mira or Milo[/b]"), "[b]vote Milo[/b]")
    [review] = open_reviews(day_one)
    assert (review.text, review.choices) == ("vote Mira or Milo", ("no order", "vote Milo", "vote Mira"))
    assert review.why.index("leaves a choice open") < review.why.index("was edited")
    settling.pick(day_one.referee, review.id, 2)
    assert (fact(day_one, "Hugo.vote"), choices(day_one)) == ("Milo", [])


def test_a_vote_that_is_edited_into_talk_goes_to_review(day_one):
    edit(day_one, post(day_one, "Hugo", "Good morning."), "Good morning.\nvote Mira")
    assert (fact(day_one, "Hugo.vote"), choices(day_one)) == ("none", [("no order", "vote Mira")])


def test_an_edit_to_a_vote_that_its_author_has_replaced_troubles_nobody(day_one):
    old = post(day_one, "Hugo", "vote Mira")
    post(day_one, "Hugo", "vote Dagny")
    edit(day_one, old, "vote Milo")
    day_one.pass_time(hours=1)
    assert (fact(day_one, "Hugo.vote"), choices(day_one)) == ("Dagny", [])
    assert not any("was edited" in text for text in bot_posts(day_one))


def test_an_edit_to_an_earlier_phases_post_gives_no_order(day_one):
    old = post(day_one, "Hugo", "Good morning.")
    day_one.run_to_close()
    day_one.run_to_close()
    edit(day_one, old, "vote Mira")
    assert (fact(day_one, "phase"), fact(day_one, "Hugo.vote"), choices(day_one)) == ("Day 2", "none", [])
    assert "Please write a new post" in bot_posts(day_one)[-1]


@pytest.mark.parametrize(("struck", "left"), [(False, []), (True, [("no order", "vote Mira")])])
def test_a_post_that_a_moderator_restores_is_seen_again(day_one, struck, left):
    post(day_one, "Hugo", "vote Mira")
    before = list(day_one.board.posts)
    day_one.board.posts[:] = [each for each in before if each.author != "Hugo"]
    day_one.pass_time(minutes=1)
    if struck:
        settling.pick(day_one.referee, open_reviews(day_one)[0].id, 2)
    day_one.board.posts[:] = before
    day_one.pass_time(minutes=1)
    assert choices(day_one) == left


def test_a_closed_phase_waits_for_an_edit_that_is_stored_but_not_yet_read(day_one):
    vote = post(day_one, "Hugo", "vote Mira")
    day_one.clock.now = day_one.game().phase.deadline + timedelta(minutes=1)
    tick(day_one.referee)
    day_one.board.edit(vote, "vote Milo")
    referee, game = day_one.referee, day_one.game().record
    read = Watcher(day_one.board).board.read(game.thread, "", threads.SeenPosts(referee.store, game))
    threads.receive(referee, game, read, is_ours=lambda post: False)
    referee.store.phases.update(day_one.game().phase, waived=True)
    assert holds.first_hold(day_one.game()).kind == holds.READING


def test_a_vote_deleted_on_mybb_pages_back_holds_the_hammer(tmp_path):
    with day_on(MyBBBoard, tmp_path) as (world, mybb):
        first, *_ = [mybb.post_as(name, "vote Mira") for name in EIGHT]
        world.pass_time(minutes=2)
        mybb.delete(first)
        mybb.post_as("Elsa", "vote Mira")
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), choices(world)) == ("Day 1", [("vote Mira", "no order")])
        settling.reject(world.referee, open_reviews(world)[0].id)
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", "no")
