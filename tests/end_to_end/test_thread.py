"""The real daemon against a board that speaks phpBB, on loopback."""

from datetime import timedelta

import pytest

from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers import timing
from pbp.referee.orders import settling
from pbp.rehearsal.world import GM, NAME, World
from tests.players import EIGHT, PLAYERS, bot_posts, fact, texts


def the_review(world):
    (review,) = world.referee.store.reviews.waiting_for_gm()
    return review


def test_counts_link_to_each_vote_and_come_no_more_often_than_allowed(day_one):
    first = day_one.board.post_as("Hugo", "[b]Vote: Mira[/b]")
    day_one.pass_time(minutes=1)
    assert len(bot_posts(day_one)) == 2
    assert f"p={first}#p{first}]Hugo[/url]" in bot_posts(day_one)[-1]
    day_one.board.post_as("Helga", "vote Mira")
    day_one.pass_time(minutes=29)
    assert len(bot_posts(day_one)) == 2
    day_one.pass_time(minutes=1)
    assert "Helga (vote Mira)" in bot_posts(day_one)[-1]
    day_one.pass_time(hours=5)
    assert len(bot_posts(day_one)) == 3


def test_a_refused_order_is_answered_in_the_bots_next_post(day_one):
    day_one.run_to_close()
    day_one.board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    assert "Hugo" in bot_posts(day_one)[-1]
    assert "Nothing has changed" in bot_posts(day_one)[-1]


def test_what_stood_in_the_thread_before_the_game_is_not_read(world):
    world.board.post_as("Hugo", "vote Mira")
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.run_until(world.clock.now + timedelta(hours=1))
    assert fact(world, "Hugo.vote") == "none"


def test_a_player_is_known_by_id_through_a_rename_and_their_old_name_gives_nothing(day_one):
    day_one.board.rename("Hugo", "Hugh")
    day_one.board.users["Hugo"] = "900"
    day_one.board.post_as("Hugh", "vote Mira")
    day_one.board.post_as("Hugo", "vote Dagny")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"


def test_a_guest_with_a_players_name_is_confirmed_by_mail(day_one):
    day_one.board.post_as("Hugo", "vote Mira", guest=True)
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "none"
    day_one.mail("Hugo", "yes", day_one.mailbox("Hugo")[-1])
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"


def test_an_unmarked_edit_pages_back_is_found_before_the_phase_resolves(day_one):
    edited = day_one.board.post_as("Hakon", "vote Mira")
    for name in EIGHT[1:]:
        day_one.board.post_as(name, "vote Mira")
    for number in range(25):
        day_one.board.post_as("Espen", f"Chatter {number}")
    day_one.pass_time(minutes=1)
    day_one.board.edit(edited, "vote Dagny")
    day_one.board.post_as("Elsa", "vote Mira")
    day_one.pass_time(minutes=1)
    review = the_review(day_one)
    assert (review.text, review.choices) == ("vote Mira", ("vote Mira", "vote Dagny"))
    assert (fact(day_one, "phase"), fact(day_one, "Hakon.vote")) == ("Day 1", "Mira")
    settling.pick(day_one.referee, review.id, 2)
    day_one.pass_time(minutes=1)
    assert (fact(day_one, "phase"), fact(day_one, "Hakon.vote")) == ("Day 1", "Dagny")


def test_a_deleted_vote_stands_until_the_gm_strikes_it(day_one):
    vote = day_one.board.post_as("Hugo", "vote Mira")
    day_one.pass_time(minutes=1)
    day_one.board.delete(vote)
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"
    settling.pick(day_one.referee, the_review(day_one).id, 2)
    assert fact(day_one, "Hugo.vote") == "none"


def test_an_edit_that_leaves_the_order_alone_troubles_nobody(day_one):
    vote = day_one.board.post_as("Hugo", "Teh wagon.\nvote Mira")
    day_one.pass_time(minutes=1)
    day_one.board.edit(vote, "The wagon.\nvote Mira", marked=True)
    day_one.pass_time(minutes=1)
    assert day_one.referee.store.reviews.waiting_for_gm() == []


def test_an_order_in_invisible_text_goes_to_review(day_one):
    day_one.board.post_as("Hugo", "Nothing to see.\n[color=transparent][b]vote Mira[/b][/color]")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "none"
    assert "can't see" in the_review(day_one).why


def test_an_unreadable_thread_holds_the_day_until_it_is_back(day_one):
    day_one.board.down = True
    day_one.board.post_as("Hugo", "vote Mira")
    day_one.run_to_close()
    day_one.pass_time(hours=30)
    assert (fact(day_one, "phase"), day_one.game().phase.hold) == ("Day 1", "source")
    assert any("Day 1 is held" in text for text in texts(day_one, GM))
    day_one.board.down = False
    day_one.pass_time(hours=1)
    assert fact(day_one, "phase") == "Night 1"
    assert "Mira (1)" in texts(day_one, "Erik")[-1]
    assert day_one.game().phase.deadline - day_one.clock.now >= timedelta(hours=48)


def test_the_gm_can_go_on_without_an_unreadable_thread(day_one):
    day_one.board.down = True
    day_one.run_to_close()
    with locked_game(day_one.referee, NAME) as game:
        timing.resolve_now(game, "Day 1", go_on=True)
    day_one.daemon.catch_up()
    assert fact(day_one, "phase") == "Night 1"


@pytest.mark.parametrize(("private_messages", "phase"), [("no", "Day 2"), ("yes", "Night 1")])
def test_a_night_waits_for_the_forum_only_if_it_takes_private_messages(world, private_messages, phase):
    world.create(Plan(NAME, "trekongedommer", rules={"private_messages": private_messages}), PLAYERS)
    world.run_to_close()
    world.board.down = True
    world.run_to_close()
    assert fact(world, "phase") == phase


def test_a_post_that_landed_unanswered_is_not_posted_twice(tmp_path):
    with World(tmp_path, {"forum": {"timeout_seconds": 0.5}}) as world:
        world.board.timeout_after_post = True
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        world.board.timeout_after_post = False
        world.restart()
        world.pass_time(hours=1)
        assert len(bot_posts(world)) == 1
        assert len(world.referee.store.outbox.unsent()) == 0


def test_a_locked_thread_is_told_to_the_gm_and_the_post_waits(day_one):
    day_one.board.locked = True
    day_one.run_to_close()
    day_one.pass_time(minutes=20)
    assert "locked" in texts(day_one, GM)[-1]
    day_one.board.locked = False
    day_one.pass_time(minutes=20)
    assert "Night 1 has begun" in bot_posts(day_one)[-1]


def test_a_post_held_for_approval_is_told_to_the_gm_and_not_sent_again(world):
    world.board.holds_posts = True
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.board.holds_posts = False
    world.pass_time(hours=1)
    assert ["waits for a moderator" in text for text in texts(world, GM)] == [True]
    assert bot_posts(world) == []
    assert len(world.referee.store.outbox.unsent()) == 1


def test_a_refused_password_is_not_tried_again_even_after_a_restart(day_one):
    day_one.board.password = "changed"
    day_one.board.sessions.clear()
    day_one.board.post_as("Hugo", "vote Mira")
    for _ in range(3):
        day_one.pass_time(hours=2)
        day_one.restart()
    assert day_one.board.wrong_passwords == 1
    assert any("password" in text for text in texts(day_one, GM))


def test_where_the_bot_cannot_post_the_gm_is_mailed_the_report_to_paste(tmp_path):
    with World(tmp_path, {"forum": {"user": "", "password": ""}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        assert "[b]Day 1 has begun[/b]" in texts(world, GM)[-1]
        world.board.post_as("Hugo", "vote Mira")
        world.pass_time(minutes=1)
        assert fact(world, "Hugo.vote") == "Mira"
