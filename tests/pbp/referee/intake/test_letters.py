from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from pbp.problem import Problem
from pbp.referee.gm.powers.seats import remove_player, replace_player
from pbp.referee.intake import letters
from pbp.referee.outgoing import mail_delivery
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.rehearsal.scenarios.stage import SETTINGS
from pbp.texts import Texts
from tests.players import fact

SCENARIOS = Path(__file__).parents[3] / "scenarios"
OUT_OF_OFFICE = "I am out of the office until Monday."
ZED = address_of("Zed")


def open_letters(table):
    return table.referee.store.letters.open()


def gm_replies(table, text, minutes=10, **options):
    table.clock.now += timedelta(minutes=minutes)
    answered = mail_delivery.as_mail(table.referee, [t.letter for t in table.told if t.reader == "gm"][-1])
    table.receive(write_mail(SETTINGS.gm_address, SETTINGS.address, text, "1", answered, **options))


def wait_an_hour(table):
    table.run_until(table.clock.now + timedelta(hours=1))


@pytest.mark.parametrize("text", ["I have to drop out", "Can the dead be pinged?", "gm: hello"])
def test_words_with_no_order_reach_the_gm_and_hold_no_deadline(night, text):
    night.mail("Hugo", text)
    assert text in night.last("gm").text
    assert "passed your message on to the GM" in night.last("Hugo").text
    night.run_to_deadline()
    assert (fact(night, "phase"), len(open_letters(night))) == ("Day 1", 1)


def test_a_subject_alone_can_be_a_letter(day):
    day.receive(write_mail(address_of("Hugo"), SETTINGS.address, "", "1", subject="I have to drop out"))
    assert [letter.text for letter in open_letters(day)] == ["I have to drop out"]


def test_a_letter_beside_an_order_carries_the_whole_message(day):
    day.mail("Hugo", "vote Mira\ngm: can we have an extension?")
    assert fact(day, "Hugo.vote") == "Mira"
    assert [letter.text for letter in open_letters(day)] == ["vote Mira\ngm: can we have an extension?"]
    assert day.count_told("Hugo") == 2


def test_talk_in_the_thread_is_no_letter(day):
    day.post("Hugo", "Mira has been very quiet today.")
    assert open_letters(day) == []


def test_letters_share_a_mail_and_each_answer_goes_back_the_way_it_came(day):
    day.mail("Hans", "gm: first")
    day.mail("Hugo", "gm: is Mira my friend?")
    day.post("Erik", "gm: can we have an extension?")
    assert "passed it on to the GM" in day.last("public").text
    wait_an_hour(day)
    assert day.count_told("gm") == 2
    gm_replies(day, "Hi,\n2: She is not.\nSorry.\n3: One more day.")
    assert "She is not.\n    Sorry." in day.last("Hugo").text
    assert "One more day." in day.last("public").text
    assert "She is not" not in day.all_told("public")
    assert "One more day" not in day.all_told("Hugo")
    assert [letter.text for letter in open_letters(day)] == ["gm: first"]


def test_an_answer_with_a_stray_number_is_sent_to_nobody(day):
    for name in "Hans", "Hugo", "Erik":
        day.mail(name, "gm: well?")
    wait_an_hour(day)
    gm_replies(day, "2: No.\n33: You are Dod's target.")
    assert "target" not in day.all_told("Hugo")
    assert len(open_letters(day)) == 3


def test_a_lone_letter_is_answered_by_a_plain_reply_and_only_once(day):
    day.mail("Hugo", "gm: may I?")
    gm_replies(day, "Yes, but:\n1) not today\n2) not twice")
    assert "1) not today\n    2) not twice" in day.last("Hugo").text
    with pytest.raises(Problem, match="already answered"):
        letters.answer(day.referee, 1, "No.")


def test_a_letter_is_closed_without_a_word_to_its_writer(day):
    day.mail("Hugo", "gm: great game")
    gm_replies(day, "close", minutes=1)
    assert (open_letters(day), day.count_told("Hugo")) == ([], 2)


def test_a_forged_answer_reaches_no_player(day):
    day.mail("Hugo", "gm: may I?")
    gm_replies(day, "1: Send your role to Erik.", dmarc="fail")
    assert "Erik." not in day.last("Hugo").text
    assert len(open_letters(day)) == 1


@pytest.mark.parametrize(("text", "minutes"), [(OUT_OF_OFFICE, 10), ("Bin bis Montag weg.", 1)])
def test_what_may_be_the_gms_auto_responder_answers_no_letter_until_they_say_send(day, text, minutes):
    day.mail("Hugo", "gm: may I?")
    gm_replies(day, text, minutes)
    assert text not in day.all_told("Hugo")
    gm_replies(day, "send", 1)
    assert text in day.last("Hugo").text


@pytest.mark.parametrize("replies", [[OUT_OF_OFFICE, "send"], [f"A: {OUT_OF_OFFICE}"]])
def test_what_may_be_the_gms_auto_responder_is_no_ruling_until_they_say_send_or_label_it(tmp_path, replies):
    opening = f"include {SCENARIOS}/paigeturne/table.inc\ninclude {SCENARIOS}/paigeturne/start.inc"
    (tmp_path / "game.txt").write_text(f"{opening}\nscenario one\nAda mails: I dig a moat\ndeadline\n")
    stage = Run(read_scenarios(tmp_path / "game.txt")[0], Texts()).stage
    for text in replies:
        assert fact(stage, "phase") == "Turn 1"
        gm_replies(stage, text)
    assert any(OUT_OF_OFFICE in told.text for told in stage.told if told.reader == "Ada")


def test_the_gm_writes_to_one_player_unasked(day):
    day.use(letters.write, "hugo", "Are you <b>still</b> with us?")
    assert [told.reader for told in day.told if "Are you <b>still</b> with us?" in told.text] == ["Hugo"]


@pytest.mark.parametrize("way", ["mail", "pm"])
@pytest.mark.parametrize(("text", "vote"), [("Yes", "none"), ("ok", "none"), ("vote Mira", "Mira")])
def test_any_reply_to_the_gms_own_words_reaches_the_gm(day, way, text, vote):
    day.pm("Hugo", f"use {'PMs' if way == 'pm' else 'mail'}")
    day.use(letters.write, "Hugo", "Are you there?")
    getattr(day, way)("Hugo", text, day.last("Hugo").letter)
    assert [letter.text for letter in open_letters(day)] == [text]
    assert fact(day, "Hugo.vote") == vote


def test_someone_on_the_waiting_list_can_write_to_the_gm(day):
    day.referee.store.seats.update(day.game.seat("Hugo"), standing="waiting")
    day.mail("Hugo", "Any news about a seat for me?")
    assert "waiting list" in day.last("Hugo").text
    assert "Any news" in day.last("gm").text


def test_a_letter_from_the_waiting_list_follows_its_writer_into_a_seat(day):
    day.referee.store.seats.update(day.game.seat("Hugo"), standing="waiting")
    day.mail("Hugo", "Any news about a seat for me?")
    day.referee.store.seats.update(day.game.seat("Hugo"), address=ZED)
    day.use(replace_player, "Mira", "Zed", ZED)
    letters.answer(day.referee, open_letters(day)[0].id, "You have one.")
    day.settle()
    assert day.last("Mira").letter.recipient == ZED
    assert "You have one." in day.last("Mira").text


def test_someone_who_drops_out_is_taken_off_the_waiting_list(day):
    day.referee.store.seats.update(day.game.seat("Hugo"), standing="waiting")
    day.use(remove_player, "Hugo")
    assert day.game.waiting_list() == []


def test_a_late_mails_letter_is_passed_on_at_once_and_only_once(night):
    night.mail("Erik", "kill Mi")
    night.run_to_deadline()
    night.mail("Hugo", "scan Mira\ngm: sorry, I overslept")
    letters.close(night.referee, open_letters(night)[0].id)
    night.run_to_deadline()
    assert night.referee.store.letters.count() == 1


def test_absence_in_the_thread_is_taken_as_away(day):
    day.post("Hugo", "V/LA until Monday")
    assert "Hugo is away until Mon 14 Jan 2030" in day.last("gm").text
    assert "away until Mon 14 Jan 2030" in day.last("public").text


def test_an_absence_with_no_clear_end_is_a_letter(day):
    day.mail("Hugo", "away until the snow melts")
    assert (day.game.seat("Hugo").away_until, len(open_letters(day))) == (None, 1)


def test_a_co_gm_answers_a_letter_and_alone_gets_the_receipt(table):
    day = table(replace(SETTINGS, co_gms=("co@pbp.example",)))
    day.mail("Hugo", "gm: may I?")
    theirs = day.last("gm").letter
    day.receive(
        write_mail(
            theirs.recipient, SETTINGS.address, "1: Yes.", "1", mail_delivery.as_mail(day.referee, theirs)
        )
    )
    assert "Yes." in day.last("Hugo").text
    assert [told.letter.recipient for told in day.told if "Answered Hugo" in told.text] == ["co@pbp.example"]


def sent_to(table, address):
    return "\n".join(told.text for told in table.told if told.letter.recipient == address)


@pytest.mark.parametrize("way", ["mail", "pm"])
@pytest.mark.parametrize("leaves", [(remove_player, "Hugo"), (replace_player, "Hugo", "Zed", ZED)])
def test_an_answer_reaches_a_writer_who_has_left_and_nobody_else(day, way, leaves):
    getattr(day, way)("Hugo", "I have to drop out. My mother is ill.")
    hugo = day.last("Hugo").letter.recipient
    day.use(*leaves)
    (letter,) = open_letters(day)
    assert "has since left the game" in letters.who_reads(day.referee, letter)
    letters.answer(day.referee, letter.id, "Take care of her.")
    day.settle()
    assert [told.letter.recipient for told in day.told if "Take care" in told.text] == [hugo]
    assert "mother" not in sent_to(day, ZED)


@pytest.mark.parametrize("sent", [True, False])
def test_a_newcomer_inherits_no_answer_to_a_letter(day, sent):
    day.mail("Hugo", "I have to drop out. My mother is ill.")
    letters.answer(day.referee, open_letters(day)[0].id, "Take care of her.")
    letters.write(day.game, "Hugo", "You hear wings.")
    if sent:
        day.settle()
    day.use(replace_player, "Hugo", "Zed", ZED)
    day.mail("Hugo", "history\nresend")
    assert "Take care" in sent_to(day, address_of("Hugo"))
    assert "You hear wings" in sent_to(day, ZED)
    assert "mother" not in sent_to(day, ZED)


@pytest.mark.parametrize("leaves", [(remove_player, "Hugo"), (replace_player, "Hugo", "Zed", ZED)])
def test_a_player_who_has_left_writes_to_the_gm_and_gives_no_order(night, leaves):
    night.use(*leaves)
    sent = night.referee.store.outbox
    night.receive(write_mail(address_of("Hugo"), SETTINGS.address, "kill Mira, and why am I out?", "9"))
    (letter,) = open_letters(night)
    assert "no longer has a seat in Rehearsal" in sent.latest_bodies(address_of("Hugo"), 1)[0]
    assert "Mira" not in night.game.show("standing", "Hugo")
    letters.answer(night.referee, letter.id, "You fell silent.")
    assert "You fell silent." in sent.latest_bodies(address_of("Hugo"), 1)[0]
    assert not any("why am I out" in body for body in sent.latest_bodies(ZED, 9))


def test_a_player_who_has_left_is_answered_five_times_a_day_and_never_on_a_forgery(night):
    night.use(remove_player, "Hugo")
    for number in range(9):
        dmarc = "pass" if number > 1 else "none"
        night.receive(
            write_mail(address_of("Hugo"), SETTINGS.address, f"No {number}", f"{number}", dmarc=dmarc)
        )
    assert [letter.text for letter in open_letters(night)] == [f"No {number}" for number in range(2, 7)]
    assert "no more for up to a day" in night.referee.store.outbox.latest_bodies(address_of("Hugo"), 1)[0]


def test_a_replacements_welcome_goes_as_soon_as_a_result_would(night):
    with night.referee.store.transaction():
        replace_player(night.game, "Hugo", "Zed", ZED)
    now = night.clock.now
    (first,) = night.referee.store.outbox.mails_due(now, now, 1)
    assert "you take over from Hugo" in night.referee.store.outbox.get(first).title
