from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.decisions import Decision
from parsers.forums import Post
from parsers.words import OwnWords
from pbp.forums.changes import Change
from pbp.problem import Problem
from pbp.referee.orders import settling
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import EIGHT, PLAYERS, fact


def eight_on_mira(day):
    for name in EIGHT:
        day.post(name, "vote Mira")


def test_the_sender_and_the_gm_are_both_asked(day):
    day.mail("Hugo", "vote Mi")
    for reader in "Hugo", "gm":
        assert "vote Milo" in day.last(reader).text
        assert "vote Mira" in day.last(reader).text
    assert "Hugo" not in day.last("public").text.partition("Alive")[0]


def test_the_sender_can_answer_with_the_number_of_a_reading(day):
    day.mail("Hugo", "vote Mi")
    second = day.reviews[0].choices[1]
    day.mail("Hugo", "2", day.last("Hugo").letter)
    assert f"vote {fact(day, 'Hugo.vote')}" == second
    assert day.reviews == []


def test_a_later_clear_order_closes_the_review(day):
    day.post("Hugo", "vote Mi")
    day.mail("Hugo", "vote Dagny")
    assert day.reviews == []


def test_a_later_order_that_leaves_the_doubt_standing_does_not_close_it(night):
    night.mail("Dagny", "kill Mi")
    night.mail("Dagny", "scan Hans")  # a stone order leaves Dod's own kill as it is
    assert len(night.reviews) == 1


def test_an_order_settled_late_keeps_its_place_in_time(night):
    night.mail("Dagny", "kill Hakon")
    night.mail("Mira", "re-attune H")
    night.mail("Ebba", "re-attune Hakon")
    settling.rewrite(night.referee, night.reviews[0].id, "re-attune Hakon")
    night.run_to_deadline()
    assert fact(night, "Himmel.keys") == "Mira"


def test_votes_after_a_hammer_that_is_settled_late_do_not_count(day):
    eight_on_mira(day)
    day.post("Elsa", "vote Mi")
    day.mail("Hakon", "unvote")
    settling.rewrite(day.referee, day.reviews[0].id, "vote Mira")
    day.settle()
    assert fact(day, "Mira.alive") == "no"
    assert "had already closed" in day.last("Hakon").text


def test_a_doubt_that_cannot_change_the_result_holds_nothing(day):
    day.post("Hugo", "vote Mi")
    day.run_to_deadline()
    assert fact(day, "phase") == "Night 1"
    assert day.reviews == []
    assert "did not count" in day.last("Hugo").text


def test_two_doubts_that_only_together_change_the_result_hold_it(day):
    for name in EIGHT[:7]:
        day.post(name, "vote Mira")
    day.post("Elsa", "vote Mi")
    day.post("Espen", "vote Mi")
    day.run_to_deadline()
    assert fact(day, "phase") == "Day 1"


def test_a_hold_ends_after_hold_hours_and_the_public_hears_only_that_the_result_is_late(table):
    night = table(first_phase="night", hold_hours=6)
    night.mail("Erik", "kill Mi")
    posts = night.count_told("public")
    night.run_to_deadline()
    closed = night.clock.now
    assert "Erik" in night.last("gm").text
    night.run_until(closed + timedelta(hours=6, seconds=-1))
    assert (fact(night, "phase"), night.count_told("public")) == ("Night 0", posts + 1)
    assert "the result is late" in night.last("public").text
    assert not any(name in night.last("public").text for name in PLAYERS)
    night.run_until(closed + timedelta(hours=6))
    assert (fact(night, "phase"), fact(night, "Erik.stones")) == ("Day 1", "2")


def test_mail_that_comes_during_a_hold_is_answered_and_never_slides_into_the_next_phase(night):
    night.mail("Erik", "kill Mi")
    night.run_to_deadline()
    night.mail("Hugo", "vote Erik")
    assert "I am keeping it" in night.last("Hugo").text
    night.clock.now += timedelta(minutes=1)
    settling.reject(night.referee, night.reviews[0].id)
    night.settle()
    assert (fact(night, "phase"), fact(night, "Hugo.vote")) == ("Day 1", "none")
    night.mail("Hugo", "yes", night.last("Hugo").letter)
    assert fact(night, "Hugo.vote") == "Erik"


def test_a_reply_to_an_old_phases_mail_is_checked_with_its_sender(night):
    role = night.last("Hugo").letter
    night.run_to_deadline()
    night.mail("Hugo", "vote Erik", role)
    assert fact(night, "Hugo.vote") == "none"
    night.mail("Hugo", "Yes, but not if Erik is our King", night.last("Hugo").letter)
    assert fact(night, "Hugo.vote") == "none"


def test_a_rewrite_that_is_unsure_or_against_the_rules_leaves_the_review_open(night):
    night.mail("Erik", "kill Mi")
    for text in "kill M", "hello", "kill Mira, kill Milo and kill Mona":
        with pytest.raises(Problem):
            settling.rewrite(night.referee, night.reviews[0].id, text)
    assert settling.try_rewrite(night.referee, night.reviews[0].id, "NK mira") == "kill Mira"
    assert len(night.reviews) == 1


def test_a_review_is_settled_once(day):
    day.post("Hugo", "vote Mi")
    number = day.reviews[0].id
    settling.rewrite(day.referee, number, "vote Mira")
    with pytest.raises(settling.AlreadySettled):
        settling.rewrite(day.referee, number, "vote Milo")
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_nickname_that_the_gm_settles_is_remembered(day):
    day.post("Hugo", "[b]Vote: Sparrow[/b]")
    settling.rewrite(day.referee, day.reviews[0].id, "vote Mira")
    day.mail("Erik", "vote sparrow")
    assert fact(day, "Erik.vote") == "Mira"


def test_a_nickname_from_a_secret_order_is_known_for_its_sender_alone(night):
    night.mail("Hugo", "scan Sparrow")
    settling.rewrite(night.referee, night.reviews[0].id, "scan Mira")
    night.mail("Hugo", "kill Sparrow")
    assert night.reviews == []
    night.mail("Erik", "kill Sparrow")
    assert len(night.reviews) == 1


def test_a_pronoun_is_never_learnt_as_a_nickname(day):
    day.post("Hugo", "[b]Vote: that guy[/b]")
    settling.rewrite(day.referee, day.reviews[0].id, "vote Mira")
    day.post("Erik", "[b]Vote: that guy[/b]")
    assert fact(day, "Erik.vote") == "none"


@pytest.mark.parametrize(("choice", "alive"), [(1, "no"), (2, "yes")])
def test_a_near_tie_between_a_post_and_a_mail_goes_to_review(table, choice, alive):
    day = table(replace(SETTINGS, clock_slack=timedelta(seconds=20)))
    eight_on_mira(day)
    day.post("Elsa", "vote Mira")
    day.clock.now -= timedelta(seconds=55)
    day.mail("Hakon", "unvote")
    day.run_until(day.clock.now + timedelta(minutes=1))
    (review,) = day.reviews
    assert "5 seconds apart" in review.why
    settling.pick(day.referee, review.id, choice)
    day.settle()
    assert fact(day, "Mira.alive") == alive


def test_a_near_tie_that_changes_nothing_is_no_review(table):
    day = table(replace(SETTINGS, clock_slack=timedelta(seconds=20)))
    eight_on_mira(day)
    day.post("Elsa", "vote Mira")
    day.clock.now -= timedelta(seconds=55)
    day.mail("Espen", "vote Mira")
    day.run_until(day.clock.now + timedelta(minutes=1))
    assert fact(day, "phase") == "Night 1"


def test_a_post_dated_only_to_the_deadlines_own_minute_goes_to_review(day):
    eight_on_mira(day)
    deadline = day.game.phase.deadline
    day.clock.now = deadline + timedelta(seconds=40)
    day.see(Change("new", Post("99", "Elsa", "Elsa", deadline, 60, words=OwnWords("vote Mira"))))
    (review,) = day.reviews
    assert fact(day, "phase") == "Day 1"
    settling.pick(day.referee, review.id, 1)
    day.settle()
    assert fact(day, "Mira.alive") == "no"


def test_words_merged_into_an_old_post_count_from_when_they_were_added(day):
    old = Post("99", "Elsa", "Elsa", day.clock.now, words=OwnWords("Hmm."))
    eight_on_mira(day)
    day.see(Change("new", old))
    day.clock.now = day.game.phase.deadline + timedelta(minutes=5)
    added = replace(
        old, id="99+1", posted_at=day.clock.now - timedelta(minutes=2), words=OwnWords("vote Mira")
    )
    day.see(Change("added", replace(old, words=OwnWords("Hmm.\nvote Mira")), old, added))
    assert (fact(day, "phase"), fact(day, "Mira.alive")) == ("Night 1", "yes")


def test_a_post_that_is_settled_before_the_bot_has_answered_it_gets_only_the_later_answer(table):
    day = table(count_minutes=30)
    day.post("Hakon", "[b]vote Hugo[/b]")
    day.post("Erik", "[b]vote Mi[/b]")
    settling.rewrite(day.referee, day.reviews[0].id, "vote Mira")
    day.run_until(day.clock.now + timedelta(minutes=30))
    assert "Erik (vote Mira)" in day.last("public").text
    assert "More than one name" not in day.all_told("public")


def test_a_reading_numbered_zero_is_refused(day):
    day.post("Erik", "[b]vote Mi[/b]")
    with pytest.raises(Problem, match="no reading 0"):
        settling.decide(day.referee, day.reviews[0].id, Decision(number=0))


def test_a_hammer_dated_only_to_the_minute_waits_from_the_latest_time_it_could_have(table):
    day = table(replace(SETTINGS, clock_slack=timedelta(seconds=20)))
    eight_on_mira(day)
    minute = day.clock.now + timedelta(minutes=1)
    day.clock.now = minute + timedelta(seconds=30)
    day.see(Change("new", Post("99", "Elsa", "Elsa", minute, 60, words=OwnWords("vote Mira"))))
    assert fact(day, "phase") == "Day 1"
    day.run_until(minute + timedelta(seconds=30 + 20))
    assert fact(day, "phase") == "Night 1"
