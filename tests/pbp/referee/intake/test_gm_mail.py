"""The GM's replies that answer many reviews at once, or have files attached."""

from datetime import timedelta

import pytest

from pbp.mail.inbox import Arrival
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.outgoing.mail_delivery import as_mail
from pbp.referee.sources import inbox
from pbp.rehearsal.letters import address_of, parse, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import fact


def gm_replies(table, text, *files):
    table.clock.now += timedelta(minutes=10)
    answered = as_mail(table.referee, table.last("gm").letter)
    mail = parse(write_mail(SETTINGS.gm_address, SETTINGS.address, text, str(len(table.told)), answered))
    for name in files:
        mail.add_attachment(b"%PDF-1.4", "application", "pdf", filename=name)
    table.receive(bytes(mail))


@pytest.fixture
def turn(bare):
    bare.start("freeform", ["Ada", "Bo"], {}, None)
    bare.run_to_deadline()
    return bare


@pytest.mark.parametrize("report", ["ok", "Winter comes."])
def test_results_that_come_with_a_file_wait_until_the_gm_sends_them_without_it(turn, report):
    gm_replies(turn, f"A: See the map. [gain 2 ships]\nB: The north holds.\nC: {report}", "map.pdf")
    assert "nobody has been sent map.pdf" in turn.last("gm").text
    assert (fact(turn, "phase"), "See the map" in turn.all_told("Ada")) == ("Turn 1", False)
    gm_replies(turn, "send", "logo.pdf")
    assert (fact(turn, "phase"), fact(turn, "Ada.ships")) == ("Turn 2", "2")
    assert "See the map." in turn.last("Ada").text
    assert "The north holds." in turn.last("Bo").text
    assert "The north holds." not in turn.all_told("Ada")


def test_an_ok_does_not_put_the_suggested_answer_in_the_place_of_words_that_wait(turn):
    gm_replies(turn, "ok\nA: See the map.", "map.pdf")
    gm_replies(turn, "ok")
    assert (fact(turn, "phase"), len(turn.reviews)) == ("Turn 1", 1)
    assert 'Reply "send"' in turn.last("gm").text
    gm_replies(turn, "A: 1")
    assert (fact(turn, "phase"), "See the map" in turn.all_told("Ada")) == ("Turn 2", False)


def test_an_answer_that_comes_with_a_file_waits_too(day):
    day.mail("Hugo", "gm: how big is my island?")
    gm_replies(day, "As big as in the picture.", "island.pdf")
    assert "nobody has been sent island.pdf" in day.last("gm").text
    assert "As big as" not in day.all_told("Hugo")
    gm_replies(day, "send")
    assert "As big as in the picture." in day.last("Hugo").text


def test_a_file_does_not_keep_an_order_from_being_settled(night):
    night.mail("Dagny", "kill Hugo or Erik")
    gm_replies(night, "kill Erik", "logo.pdf")
    assert night.reviews == []
    assert "nobody has been sent logo.pdf" in night.last("gm").text


def test_one_ok_admits_all_who_are_not_named(bare):
    create_game(bare.referee, Plan("Winter", "freeform", signup_until=bare.clock.now + timedelta(days=3)))
    mails = [
        write_mail(address_of(name), SETTINGS.address, f"I'd like to join as {name}.", "1")
        for name in ("Ada", "Bo", "Cy")
    ]
    inbox.receive_mail(
        bare.referee, [Arrival(f"m{n}", bare.clock.now, raw) for n, raw in enumerate(mails)], ""
    )
    bare.settle()
    assert '"ok" admits everyone' in bare.last("gm").text
    gm_replies(bare, "ok\nB: reject")
    assert (bare.reviews, [seat.name for seat in bare.game.seats()]) == ([], ["Ada", "Cy"])
