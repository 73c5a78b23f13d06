import logging
from datetime import timedelta

import pytest

from pbp.mail.inbox import Arrival
from pbp.referee.intake import understanding
from pbp.referee.orders import settling
from pbp.referee.sources import inbox
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import PLAYERS, fact


def raw_mail(name, text, **options):
    return write_mail(address_of(name), SETTINGS.address, text, "1", **options)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("help", "protect"),
        ("Status please", "You are Baron Himmel"),
        ("Hi! What is my role?", "You are Baron Himmel"),
        ("Could you resend my role?", "Night 0 has begun"),
        ("history", "Night 0 has begun"),
        ("rules", "24 hours"),
        ("Lovely weather.", "I found no order"),
    ],
)
def test_each_mail_gets_one_answer_that_ends_with_the_deadline(night, text, answer):
    night.mail("Hugo", text)
    assert night.count_told("Hugo") == 2
    assert answer in night.last("Hugo").text
    assert night.last("Hugo").text.endswith("Wed 9 Jan 2030, 12:00 UTC")


def test_an_order_and_a_request_share_one_receipt(night):
    night.mail("Hugo", "scan Mira\nstatus")
    assert night.count_told("Hugo") == 2
    assert "scan Mira" in night.last("Hugo").text
    assert "Baron Himmel" in night.last("Hugo").text


def test_a_line_of_a_ping_is_never_a_request(night):
    night.mail("Hugo", "ping Mira: I need\nhelp\naway until Friday")
    night.run_to_deadline()
    assert "I need help away until Friday" in " ".join(night.last("Mira").text.split())
    assert night.game.seat("Hugo").away_until is None


def test_a_mail_that_starts_gm_is_passed_on_unparsed(day):
    day.mail("Hugo", "GM: may I vote Mira twice?\nvote Mira")
    assert "may I vote Mira twice?" in day.last("gm").text
    assert fact(day, "Hugo.vote") == "none"


@pytest.mark.parametrize(
    ("subject", "body", "vote", "reviews"),
    [
        ("vote Mira", "", "Mira", 0),
        ("vote Mira", "Thanks for running this!", "Mira", 0),
        ("vote Mira", "I vote Mira.", "Mira", 0),
        ("My vote", "vote Mira", "Mira", 0),
        ("Re: vote Milo", "vote Mira", "Mira", 0),
        ("vote Milo", "vote Mira", "none", 1),
    ],
)
def test_orders_in_the_subject(day, subject, body, vote, reviews):
    day.receive(raw_mail("Hugo", body, subject=subject))
    assert (fact(day, "Hugo.vote"), len(day.reviews)) == (vote, reviews)


def test_our_own_receipt_quoted_with_no_marks_gives_no_order(night):
    night.mail("Hugo", "kill Mira")
    night.mail("Hugo", f"Changed my mind, scan Erik\n\n{night.last('Hugo').text}")
    night.run_to_deadline()
    assert fact(night, "Mira.alive") == "yes"
    assert "King Erde" in night.last("Hugo").text


def test_reminders_go_to_those_who_owe_an_order_and_are_not_away(day):
    day.post("Hugo", "vote Mira")
    day.mail("Erik", "I'm away until 20 January")
    assert "Sun 20 Jan 2030" in day.last("gm").text
    day.run_until(day.game.phase.deadline - timedelta(hours=12))
    reminded = {name for name in PLAYERS if "reminder" in day.last(name).letter.title}
    assert reminded == set(PLAYERS) - {"Hugo", "Erik"}


def test_a_date_that_can_be_read_two_ways_is_not_guessed(day):
    day.mail("Erik", "away until 2/3")
    assert "two dates" in day.last("Erik").text
    assert day.game.seat("Erik").away_until is None


def test_ready_is_off_in_a_game_with_hidden_roles(day):
    for name in PLAYERS:
        day.mail(name, "ready")
    assert fact(day, "phase") == "Day 1"


def test_by_house_rule_a_phase_ends_once_all_are_ready(table):
    day = table(early_end="yes")
    for name in PLAYERS[1:]:
        day.mail(name, "vote no lynch\nready" if name == "Hugo" else "I'm ready")
    day.mail("Helga", "not ready")
    day.post("Hakon", "Ready!")
    assert fact(day, "phase") == "Day 1"
    day.mail("Helga", "ready")
    assert fact(day, "phase") == "Night 1"


def test_a_player_with_anothers_key_speaks_only_for_their_own_seat(night):
    before = night.count_told("Hugo")
    night.mail("Erik", "kill Mira", night.last("Hugo").letter)
    assert night.count_told("Hugo") == before
    night.run_to_deadline()
    assert (fact(night, "Erik.stones"), fact(night, "Hugo.stones")) == ("1", "2")


def test_a_confirmed_order_keeps_its_time(night):
    night.mail("Dagny", "kill Hakon")
    night.clock.now += timedelta(minutes=1)
    night.receive(raw_mail("Mira", "re-attune Hakon", dmarc="none"))
    question = night.last("Mira").letter
    night.mail("Ebba", "re-attune Hakon")
    night.run_to_deadline()
    assert fact(night, "phase") == "Night 0"
    night.mail("Mira", "Yes, that was me.\n\nMira", question)
    assert fact(night, "Himmel.keys") == "Mira"


def test_a_mail_that_crashes_the_parser_is_set_aside_and_the_rest_go_on(night, monkeypatch, caplog):
    def read_with_subject(subject, words, grammar, context, real=understanding.read_with_subject):
        if "Mira" in words.text:
            raise RecursionError(words.text)
        return real(subject, words, grammar, context)

    monkeypatch.setattr(understanding, "read_with_subject", read_with_subject)
    mails = [raw_mail("Hugo", "kill Mira"), raw_mail("Erik", "kill Mona")]
    inbox.receive_mail(night.referee, [Arrival(str(raw), night.clock.now, raw) for raw in mails], "")
    with caplog.at_level(logging.DEBUG):
        night.settle()
    assert "RecursionError" in caplog.text
    assert "kill Mira" not in caplog.text
    assert "could not read" in night.last("Hugo").text
    settling.rewrite(night.referee, night.reviews[0].id, "kill Mira")
    night.run_to_deadline()
    assert (fact(night, "Mira.alive"), fact(night, "Mona.alive")) == ("no", "no")


@pytest.mark.parametrize(
    ("text", "oversize", "cause"),
    [("blah " * 50_000, False, "200"), ("", True, "larger than 10 MB")],
    ids=["text", "mail"],
)
def test_a_mail_past_a_limit_is_refused_and_kept_for_the_gm(day, text, oversize, cause):
    inbox.receive_mail(day.referee, [Arrival("big", day.clock.now, raw_mail("Hugo", text), oversize)], "")
    day.settle()
    assert cause in day.last("Hugo").text
    assert cause in day.last("gm").text


def test_an_unmarked_auto_responder_is_soon_left_unanswered(day):
    for _ in range(30):
        before = day.count_told("Hugo")
        day.mail("Hugo", "Thank you for writing. I will answer soon.", day.last("Hugo").letter)
        if day.count_told("Hugo") == before:
            break
    assert day.count_told("Hugo") <= 11
    day.mail("Hugo", "vote Mira")
    assert "vote Mira" in day.last("Hugo").text


def test_a_flood_of_forgeries_causes_few_answers_and_one_word_to_the_gm(day):
    forged = [
        Arrival(str(n), day.clock.now, raw_mail("Hugo", f"vote Mira ({n})", dmarc="fail")) for n in range(200)
    ]
    inbox.receive_mail(day.referee, forged, "")
    day.settle()
    assert day.count_told("Hugo") <= 11
    assert "I will not ask about more" in day.last("Hugo").text
    assert day.count_told("gm") == 1
