from datetime import timedelta
from pathlib import Path

import pytest

from pbp.mail.inbox import Arrival
from pbp.referee.intake import pending, understanding
from pbp.referee.outgoing import mail_delivery, receipts
from pbp.referee.sources import inbox
from pbp.referee.tick import tick
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.rehearsal.scenarios.stage import SETTINGS
from pbp.store.outbox import Purpose
from pbp.texts import Texts
from tests.players import fact

SCENARIOS = Path(__file__).parents[3] / "scenarios"


def raw_mail(name, text, unique="1", **options):
    return write_mail(address_of(name), SETTINGS.address, text, unique, **options)


def test_orderless_forgeries_do_not_use_up_the_requests_to_confirm(night):
    for number in range(12):
        night.mail("Hugo", f"Lovely weather, day {number}.", forged=True)
    night.mail("Hugo", "kill Mira", forged=True)
    assert "It would count as:\n- kill Mira" in night.last("Hugo").text
    night.mail("Hugo", "yes", night.last("Hugo").letter)
    night.run_to_deadline()
    assert fact(night, "Mira.alive") == "no"


def test_the_last_receipt_says_so_the_gm_is_told_and_orders_still_count(day, monkeypatch):
    monkeypatch.setitem(receipts.DAILY_LIMITS, Purpose.RECEIPT, 3)
    for name in "Mira", "Milo", "Mona", "Mads", "Hans":
        day.mail("Hugo", f"vote {name}")
    assert (day.count_told("Hugo"), day.count_told("gm")) == (4, 1)
    assert "your last receipt" in day.last("Hugo").text
    assert fact(day, "Hugo.vote") == "Hans"


def test_going_and_coming_back_all_day_costs_the_gm_three_mails(day):
    for _ in range(5):
        day.mail("Hugo", "I'm back")
        day.mail("Hugo", "away until 20 January")
    assert day.count_told("gm") == 3
    assert "no more changes" in day.last("gm").text
    assert "not told the GM again" in day.last("Hugo").text
    assert day.game.seat("Hugo").away_until


def test_a_mail_delivered_twice_gets_one_receipt_and_does_not_undo_a_later_one(day):
    first = raw_mail("Hugo", "vote Mira", "first")
    day.receive(first)
    day.mail("Hugo", "vote Milo")
    day.receive(b"Received: by another route\r\n" + first)
    assert (day.count_told("Hugo"), fact(day, "Hugo.vote")) == (3, "Milo")


def test_a_forged_copy_that_comes_first_does_not_hide_the_real_mail(day):
    day.receive(raw_mail("Hugo", "vote Mira", dmarc="none"))
    day.receive(raw_mail("Hugo", "vote Mira"))
    assert fact(day, "Hugo.vote") == "Mira"


def test_mails_of_one_poll_are_answered_in_the_order_sent(day):
    texts = ["Lovely weather.", "status", "vote Mira"]
    mails = [Arrival(f"m{n}", day.clock.now, raw_mail("Hugo", text, str(n))) for n, text in enumerate(texts)]
    inbox.receive_mail(day.referee, mails, "")
    tick(day.referee)
    outbox = day.referee.store.outbox
    due = map(outbox.get, outbox.mails_due(day.clock.now, day.clock.now, 10))
    answered = [mail.in_reply_to for mail in due if mail.in_reply_to]
    assert answered == [f"<{n}.hugo@players.example>" for n in range(3)]


@pytest.mark.parametrize("pasted", ["Re: A message for you (#{key}.3)", "game+{key}@pbp.example", "{KEY}"])
def test_a_key_pasted_into_a_reply_does_not_reach_the_pinger(night, pasted):
    night.mail("Hugo", "ping Mira: who?")
    night.run_to_deadline()
    key = night.game.seat("Mira").key
    night.mail("Mira", "Not I. " + pasted.format(key=key, KEY=key.upper()), night.last("Mira").letter)
    assert "Not I." in night.last("Hugo").text
    assert key not in night.all_told("Hugo").lower()


def test_an_emoji_reaction_gets_no_answer_and_does_not_use_up_the_reply_to_a_ping(night):
    night.mail("Hugo", "ping Mira: who?")
    night.run_to_deadline()
    ping, before = night.last("Mira").letter, len(night.told)
    reply = raw_mail("Mira", "👍", "emoji", answering=mail_delivery.as_mail(night.referee, ping))
    night.receive(
        b"Content-Disposition: reaction\r\n" + reply.partition(b"\r\n\r\n")[0] + "\r\n\r\n👍".encode()
    )
    assert len(night.told) == before
    night.mail("Mira", "Not I.", ping)
    assert "Not I." in night.last("Hugo").text


def test_a_long_mail_is_read_for_orders_once_and_while_others_can_write(day, monkeypatch):
    locked = []

    def read_with_subject(*arguments, real=understanding.read_with_subject):
        locked.append(day.referee.store._connection().in_transaction)
        return real(*arguments)

    monkeypatch.setattr(understanding, "read_with_subject", read_with_subject)
    monkeypatch.setattr(pending, "CHARACTERS_A_LOCK", 100)
    day.mail("Hugo", "vote Mira\n\n" + "The weather is lovely here. " * 10)
    assert (locked, fact(day, "Hugo.vote")) == ([False], "Mira")


@pytest.mark.parametrize(
    ("words", "most"),
    [("I will answer soon.", 20), ("Thank you for your mail.", 20), ("Your ticket is number {}.", 80)],
)
def test_two_auto_responders_soon_stop_after_a_relayed_message(words, most):
    opening = SCENARIOS / "paigeturne" / "diplomacy.txt"
    table = Run(read_scenarios(opening)[0], Texts()).stage
    answered = start = len(table.told)
    table.mail("Ada", 'message Bo: "Shall we be allies?"')
    while answered < len(table.told) <= start + most:
        told, answered = table.told[answered], answered + 1
        if told.reader in ("Ada", "Bo"):
            table.mail(told.reader, words.format(answered), told.letter)
            table.clock.now -= timedelta(seconds=59)
    assert len(table.told) <= start + most
