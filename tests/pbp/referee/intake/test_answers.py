from datetime import timedelta
from pathlib import Path

import pytest

from parsers.orders.order import START_OVER, Order
from pbp.referee.gm.powers.rollback import roll_back
from pbp.referee.orders import admission, reviews, standing
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.store.messages import Medium, Message, Progress
from pbp.store.reviews import Holding
from pbp.texts import Texts
from tests.players import fact

SCENARIOS = Path(__file__).parents[3] / "scenarios"
KILL, SCAN = Order("kill", {"target": "Mira"}), Order("scan", {"target": "Erik"})


def new_message(table):
    table.clock.now += timedelta(minutes=1)
    message = Message(uid="new", medium=Medium.MAIL, at=table.clock.now, raw=b"", progress=Progress.DONE)
    return table.referee.store.messages.add(message)


def context_of(table, name):
    return standing.context_for(table.game, table.game.seat(name), new_message(table))


def test_the_reader_is_told_what_stood_after_each_message(night):
    for text in "protect Hakon", "kill Mira", "also scan Erik":
        night.mail("Hugo", text)
    night.mail("Erik", "scan Hugo")
    history = [[order.verb for order in orders] for orders in context_of(night, "Hugo").history]
    assert history == [["protect"], ["kill"], ["kill", "scan"]]


def test_the_reader_is_told_what_stood_last_night_and_not_last_day(night):
    night.mail("Hugo", "protect Hakon")
    night.mail("Hugo", "scan Erik")
    night.run_to_deadline()
    night.mail("Hugo", "vote Mira")
    night.run_to_deadline()
    context = context_of(night, "Hugo")
    assert (list(context.history), list(context.last_time), context.phase) == ([], [SCAN], "Night 1")


def test_starting_over_cancels_all_that_is_not_restated_and_the_receipt_names_it(night):
    night.mail("Dagny", "kill Mira and scan Erik")
    verdict = admission.count(night.game, night.game.seat("Dagny"), new_message(night), (START_OVER, SCAN))
    assert verdict.notes == ["This cancels your earlier:\n- kill Mira"]
    night.run_to_deadline()
    assert fact(night, "Mira.alive") == "yes"
    assert "King Erde" in night.last("Dagny").text


def test_starting_over_with_a_refused_order_cancels_nothing(night):
    night.mail("Hugo", "kill Mira")
    admission.count(night.game, night.game.seat("Hugo"), new_message(night), (START_OVER, KILL, SCAN, SCAN))
    night.run_to_deadline()
    assert fact(night, "Mira.alive") == "no"


def test_a_receipt_names_what_was_replaced_and_not_what_was_added_to_or_repeated(night):
    night.mail("Hugo", "protect Hakon")
    night.mail("Hugo", "kill Mira")
    assert "This replaces your earlier:\n- protect Hakon\n\n" in night.last("Hugo").text
    for text in "kill Mira", "also scan Erik":
        night.mail("Hugo", text)
        assert "your earlier" not in night.last("Hugo").text


def test_yes_settles_one_likely_reading(day):
    day.mail("Hugo", "vote Mira if she posts again")
    assert '"yes" if that is right' in day.last("Hugo").text
    day.mail("Hugo", "Yes", day.last("Hugo").letter)
    assert (fact(day, "Hugo.vote"), day.reviews) == ("Mira", [])


def test_yes_does_not_pick_among_several(day):
    day.mail("Hugo", "vote Mi")
    day.mail("Hugo", "yes", day.last("Hugo").letter)
    assert (fact(day, "Hugo.vote"), len(day.reviews)) == ("none", 1)
    assert "one of these numbers" in day.last("Hugo").text


def test_yes_in_the_thread_settles_it_once_the_question_has_been_posted(table):
    day = table(count_minutes=30)
    day.post("Erik", "[b]vote Hans[/b]")
    day.post("Hugo", "[b]vote Mira[/b] if she posts again")
    day.post("Hugo", "Yes")
    assert fact(day, "Hugo.vote") == "none"
    day.run_until(day.clock.now + timedelta(minutes=30))
    day.post("Erik", "Yes")
    day.post("Hugo", "Yes")
    day.run_until(day.clock.now + timedelta(minutes=30))
    assert (fact(day, "Hugo.vote"), day.reviews) == ("Mira", [])
    assert "Hugo (vote Mira)" in day.last("public").text


def test_a_yes_in_the_thread_answers_no_private_question(day):
    day.mail("Hugo", "vote Mira if she posts again")
    day.post("Hugo", "yes")
    assert len(day.reviews) == 1


def test_an_order_under_a_yes_is_not_lost(night):
    night.mail("Hugo", "kill Mira", forged=True)
    night.mail("Hugo", "yes\nAlso scan Erik.", night.last("Hugo").letter)
    assert night.count_told("Hugo") == 3
    night.run_to_deadline()
    assert fact(night, "Mira.alive") == "no"
    assert "King Erde" in night.last("Hugo").text


@pytest.mark.parametrize(("answer", "phase", "alive"), [("Mira", "Day 1", "no"), ("Mona", "Night 0", "yes")])
def test_after_the_deadline_only_one_of_the_readings_settles_a_review(night, answer, phase, alive):
    night.mail("Dagny", "kill Mads or maybe Mira?")
    question = night.last("Dagny").letter
    night.run_to_deadline()
    night.mail("Dagny", f"kill {answer}", question)
    assert (fact(night, "phase"), fact(night, f"{answer}.alive")) == (phase, alive)


def test_a_yes_admits_the_stored_orders_without_reading_the_mail_again(night):
    night.mail("Hugo", "kill Mira", forged=True)
    messages = night.referee.store.messages
    (first,) = messages.all()
    messages.update(first, raw=b"")
    night.mail("Hugo", "yes", night.last("Hugo").letter)
    assert [entry.at for entry in night.game.inputs()] == [first.at]
    assert "I read your message as:\n- kill Mira" in night.last("Hugo").text


@pytest.mark.parametrize(
    ("text", "vote", "left"), [("vote Mira", "Mira", 0), ("vote Mira if she posts", "none", 1)]
)
def test_a_confirmation_with_only_what_format_1_kept_counts_if_its_mail_was_clear(day, text, vote, left):
    day.mail("Hugo", text, forged=True)
    day.referee.store.reviews.update(day.reviews[0], stretches=(), hold=Holding.IF_IT_MATTERS)
    day.mail("Hugo", "yes", day.last("Hugo").letter)
    assert (fact(day, "Hugo.vote"), len(day.reviews)) == (vote, left)


@pytest.mark.parametrize(("choice", "vote", "relayed"), [("1", "Erik", False), ("2", "none", True)])
def test_an_order_in_reply_to_a_ping_is_asked_about_before_it_is_relayed(night, choice, vote, relayed):
    night.mail("Hugo", "ping Mira: who?")
    night.run_to_deadline()
    before = night.count_told("Hugo")
    night.mail("Mira", "vote Erik", night.last("Mira").letter)
    assert (night.count_told("Hugo"), fact(night, "Mira.vote")) == (before, "none")
    night.mail("Mira", choice, night.last("Mira").letter)
    assert (fact(night, "Mira.vote"), "vote Erik" in night.last("Hugo").text) == (vote, relayed)


def test_a_reviews_stretches_are_its_whole_text(day):
    day.mail("Hugo", "Nice weather we are having.\n\nvote Mi")
    stretches = reviews.stretches_of(day.reviews[0])
    assert "".join(text for _, text in stretches) == day.reviews[0].text
    assert any(kind and text.strip() == "Nice weather we are having." for kind, text in stretches)


def test_the_gm_is_told_who_would_read_a_reason(day):
    day.post("Hugo", "[b]vote Mads or Mira[/b]")
    assert "goes into the thread" in day.last("gm").text
    day.mail("Erik", "vote Mads or Mira")
    assert "goes to Erik alone" in day.last("gm").text


def test_a_yes_that_could_answer_two_questions_answers_neither(day):
    day.mail("Hugo", "vote Mira", forged=True)
    day.mail("Hugo", "vote Milo", forged=True)
    day.mail("Hugo", "yes")
    assert "more than one question" in day.last("Hugo").text
    assert (fact(day, "Hugo.vote"), len(day.reviews)) == ("none", 2)


def test_a_reply_to_a_mail_of_a_phase_that_was_rolled_back_to_needs_no_yes(night):
    notice = night.last("Hugo").letter
    night.run_to_deadline()
    night.use(roll_back, "Night 0", "Sorry")
    night.mail("Hugo", "scan Erik", notice)
    assert "I read your message as" in night.last("Hugo").text


def test_an_unconfirmed_order_that_its_seat_sends_again_after_the_deadline_counts(night):
    night.mail("Hugo", "kill Mira", forged=True)
    night.run_to_deadline()
    night.mail("Hugo", "kill Mona")
    assert fact(night, "phase") == "Night 0"
    night.mail("Hugo", "kill Mira")
    assert (fact(night, "Mira.alive"), fact(night, "Mona.alive")) == ("no", "yes")


def test_words_that_are_neither_a_yes_nor_an_order_leave_an_unconfirmed_order_holding(night):
    night.mail("Hugo", "kill Mira", forged=True)
    night.mail("Hugo", "What is this about?", night.last("Hugo").letter)
    assert "is not confirmed, so it does not count" in night.last("Hugo").text
    night.run_to_deadline()
    assert fact(night, "phase") == "Night 0"


def test_orders_sent_ahead_stand_through_other_players_turns(tmp_path):
    lines = (
        "Cyra mails: attack Blackwater with 3 men\nAda mails: pass\nCyra mails: attack Blackwater with 4 men"
    )
    (tmp_path / "game.txt").write_text(f"include {SCENARIOS}/underdark/small.inc\nscenario ahead\n{lines}\n")
    stage = Run(read_scenarios(tmp_path / "game.txt")[0], Texts()).stage
    replaced = stage.told[-1].text.partition("This replaces your earlier:")[2].partition("\n\n")[0]
    assert "3 fighting men" in replaced
    assert [len(orders) for orders in context_of(stage, "Cyra").history] == [1, 1]
