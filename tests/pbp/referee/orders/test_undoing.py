from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.forums import Post
from parsers.words import OwnWords
from pbp.forums.changes import Change, Revision
from pbp.problem import Problem
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.gm.powers import seats
from pbp.referee.orders import settling
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from pbp.store.seats import Standing
from tests.players import EIGHT, fact

TOO_LONG = "word " * 50_000


def settle(table, verb, *args):
    number = table.reviews[0].id
    verb(table.referee, number, *args)
    table.settle()
    return number


def undo(table, number):
    words = settling.undo(table.referee, number)
    table.settle()
    return words


def test_the_earlier_order_stands_again_and_the_player_is_told_so(day):
    day.mail("Hugo", "vote Hans")
    day.mail("Hugo", "vote Mi")
    number = settle(day, settling.rewrite, "vote Mira")
    assert settling.summary(day.referee, number) == "Settled Hugo's order in Day 1: vote Mira"
    assert "The review is open again. Hugo is told." in undo(day, number)
    assert fact(day, "Hugo.vote") == "Hans"
    assert "taken back the decision" in day.last("Hugo").text
    assert "Your vote is for Hans" in day.last("Hugo").text
    assert settle(day, settling.rewrite, "vote Milo") == number
    assert fact(day, "Hugo.vote") == "Milo"
    assert [act.detail for act in day.referee.store.acts.all()] == [
        "Settled Hugo's order in Day 1: vote Mira",
        "Took back your decision on Hugo's order in Day 1 (vote Mira). "
        "The review is open again. Hugo is told.",
        "Settled Hugo's order in Day 1: vote Milo",
    ]


def test_a_rejected_post_is_taken_back_in_the_thread(day):
    day.post("Hugo", "vote Mi")
    undo(day, settle(day, settling.reject))
    assert "taken back the decision" in day.last("public").text
    assert len(day.reviews) == 1


def test_a_later_order_outlasts_the_undo(day):
    day.mail("Hugo", "vote Mi")
    number = settle(day, settling.rewrite, "vote Mira")
    day.mail("Hugo", "vote Hans")
    assert "A later order stands in its place" in undo(day, number)
    assert (fact(day, "Hugo.vote"), day.reviews) == ("Hans", [])


def test_a_review_that_the_settled_order_overtook_is_open_again(day):
    day.mail("Hugo", "vote Mi")
    day.mail("Hugo", "vote Ma")
    both = [review.id for review in day.reviews]
    settling.rewrite(day.referee, both[1], "vote Mads")
    assert day.reviews == []
    undo(day, both[1])
    assert [review.id for review in day.reviews] == both


def test_a_name_learnt_from_a_wrong_reading_is_forgotten(day):
    day.mail("Hugo", "vote Zorblax")
    number = settle(day, settling.rewrite, "vote Mira")
    assert day.referee.store.nicknames.count() == 1
    undo(day, number)
    day.mail("Erik", "vote Zorblax")
    assert fact(day, "Erik.vote") == "none"


def test_an_edited_post_stands_as_first_seen_again(day):
    post = Post("99", "Hugo", "Hugo", day.clock.now, words=OwnWords("vote Mira"))
    day.see(Change("new", post))
    now = replace(post, words=OwnWords("vote Hans"))
    day.see(Change("edited", now, post, revisions=(Revision(post, now, whole_text="vote Hans"),)))
    number = settle(day, settling.pick, 2)
    assert fact(day, "Hugo.vote") == "Hans"
    undo(day, number)
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_hammer_comes_apart_until_the_day_has_resolved(day):
    for name in EIGHT:
        day.post(name, "vote Mira")
    day.post("Elsa", "vote Mi")
    number = day.reviews[0].id
    settling.rewrite(day.referee, number, "vote Mira")
    undo(day, number)
    assert (fact(day, "phase"), fact(day, "Mira.alive")) == ("Day 1", "yes")
    settle(day, settling.rewrite, "vote Mira")
    with pytest.raises(Problem, match="Day 1 has resolved, so only a rollback"):
        undo(day, number)


@pytest.mark.parametrize("sent", [True, False])
def test_what_was_passed_on_is_corrected_without_naming_its_sender_or_is_never_sent(night, sent):
    night.mail("Mira", "ping Hugo: meet me")
    night.run_to_deadline()
    night.mail("Hugo", TOO_LONG)
    number, before = night.reviews[0].id, night.count_told("Mira")
    settling.rewrite(night.referee, number, "reply: bring a lantern")
    if sent:
        night.settle()
    assert ("already reached Mira" in undo(night, number)) == sent
    assert night.count_told("Mira") - before == 2 * sent
    assert ("Please disregard" in night.last("Mira").text) == sent
    assert not sent or "Hugo" not in night.last("Mira").text


def test_a_ruling_is_asked_again_while_the_result_waits(table):
    day = table(stalemate_days=1, approve_results="yes")
    for _ in range(2):
        settle(day, settling.pick, 1)
        day.run_to_deadline()
    number = settle(day, settling.rewrite, "The sky falls. [kill Hugo]")
    undo(day, number)
    assert number in [review.id for review in day.reviews]
    settle(day, settling.rewrite, "All is calm.")
    settle(day, settling.pick, 1)
    assert fact(day, "Hugo.alive") == "yes"


def test_a_result_that_was_held_back_waits_for_approval_again(table):
    day = table(approve_results="yes")
    undo(day, number := settle(day, settling.reject))
    assert (day.game.record.paused_at, [review.id for review in day.reviews]) == (None, [number])


def test_an_applicant_who_was_turned_down_can_be_admitted(bare):
    create_game(
        bare.referee, Plan("Winter", "trekongedommer", signup_until=bare.clock.now + timedelta(days=3))
    )
    bare.receive(write_mail(address_of("Ada"), SETTINGS.address, "I'd like to join as Ada.", "1"))
    if not bare.referee.store.reviews.waiting_for_gm():
        bare.mail("Ada", "yes", bare.last("Ada").letter)
    undo(bare, settle(bare, settling.reject))
    assert bare.game.seat("Ada").standing is Standing.JOINING
    assert "taken back the answer to your sign-up" in bare.last("Ada").text
    settle(bare, settling.pick, 1)
    assert fact(bare, "players") == "Ada"


def test_a_turn_gets_back_the_time_that_it_waited_once(bare):
    bare.start("underdark", ["Ada", "Bors", "Cyra", "Dag"], {}, None)
    for name in "Ada", "Bors", "Cyra", "Dag":
        bare.mail(name, "Drow")
    bare.run_to_deadline()
    deadline, name = bare.game.phase.deadline, bare.game.phase.turn_of
    bare.mail(name, TOO_LONG)
    bare.clock.now += timedelta(hours=2)
    undo(bare, settle(bare, settling.reject))
    bare.clock.now += timedelta(hours=1)
    settle(bare, settling.reject)
    assert bare.game.phase.deadline == deadline + timedelta(hours=3)


def test_only_what_the_gm_settled_and_what_still_stands_can_be_undone(day):
    day.mail("Hugo", "vote Mi")
    with pytest.raises(Problem, match="is open"):
        undo(day, 1)
    day.mail("Hugo", "2", day.last("Hugo").letter)
    with pytest.raises(Problem, match="that you have settled"):
        undo(day, 1)
    day.mail("Erik", "vote Mi")
    number = settle(day, settling.pick, 1)
    day.use(seats.replace_player, "Erik", "Nora", "nora@players.example")
    with pytest.raises(Problem, match="has changed since"):
        undo(day, number)
