"""Mail and private messages in one game."""

from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.forums import Post, PrivateMessage
from parsers.words import OwnWords
from pbp.forums.changes import Change, ThreadRead
from pbp.forums.messages import InboxRead
from pbp.mail.inbox import Arrival
from pbp.problem import Problem
from pbp.referee.gm.new_game import Plan, Thread, create_game
from pbp.referee.gm.powers import seats
from pbp.referee.orders import settling
from pbp.referee.outgoing import outbox, pm_delivery
from pbp.referee.sources import inbox, private_messages, threads
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.rehearsal.scenarios.stage import BOARD, SETTINGS, THREAD
from pbp.store.messages import Medium
from pbp.store.outbox import Purpose
from pbp.store.reviews import ReviewKind
from tests.pbp.chronicle.games import Game
from tests.pbp.referee.conftest import TEXTS
from tests.players import EIGHT, PLAYERS, fact


def way_to(table, name):
    return table.last(name).letter.medium


def test_an_answer_goes_back_the_way_that_the_message_came_and_results_the_way_that_was_chosen(day):
    day.pm("Mira", "vote Milo")
    assert way_to(day, "Mira") is Medium.PM
    day.mail("Milo", "I'd prefer private messages, thanks")
    assert way_to(day, "Milo") is Medium.MAIL
    day.run_to_deadline()
    assert (way_to(day, "Mira"), way_to(day, "Milo")) == (Medium.MAIL, Medium.PM)
    day.pm("Milo", "Please send my results by email from now on")
    day.run_to_deadline()
    assert way_to(day, "Milo") is Medium.MAIL


def test_a_forged_mail_cannot_change_the_channel(day):
    day.mail("Mira", "use PMs", forged=True)
    assert day.game.seat("Mira").channel is Medium.MAIL


def test_asking_for_mail_with_no_address_goes_to_the_gm_and_sets_none(day):
    day.referee.store.seats.update(day.game.seat("Mira"), address="")
    day.pm("Mira", "use mail: mira@elsewhere.example")
    assert (day.game.seat("Mira").address, len(day.referee.store.letters.open())) == ("", 1)


def test_no_private_message_holds_a_key(day):
    day.pm("Mira", "history")
    letter = day.last("Mira").letter
    assert day.game.seat("Mira").key not in pm_delivery.subject_of(letter) + letter.markup


def test_a_reply_to_an_old_phases_message_is_checked_with_its_sender(night):
    night.pm("Mira", "status")
    old = night.last("Mira").letter
    night.run_to_deadline()
    night.pm("Mira", "vote Milo", old)
    assert fact(night, "Mira.vote") == "none"
    night.pm("Mira", "yes", night.last("Mira").letter)
    assert fact(night, "Mira.vote") == "Milo"


def test_nobody_answers_anothers_question_by_copying_its_subject(day):
    day.pm("Hakon", "vote Mi")
    day.pm("Helga", "1", day.last("Hakon").letter)
    assert (fact(day, "Hakon.vote"), fact(day, "Helga.vote"), len(day.reviews)) == ("none", "none", 1)


def test_a_message_that_cannot_be_read_is_set_aside_and_its_sender_told(day):
    day.receive_pm("Mira", "", fault="it is nested too deeply")
    assert [review.kind for review in day.reviews] == [ReviewKind.UNREADABLE]
    assert (way_to(day, "Mira"), "could not read" in day.last("Mira").text) == (Medium.PM, True)


def test_a_file_that_the_forum_will_not_take_is_named(day):
    file = day.referee.store.files.keep("clue.pdf", b"%PDF")
    day.pm("Mira", "use PMs")
    day.use(outbox.write_to, day.game.seat("Mira"), Purpose.NEWS, "A clue", attachments=[file])
    letter = day.last("Mira").letter
    assert [one.content for one in pm_delivery.files_of(day.referee, letter)] == [b"%PDF"]
    assert ["clue.pdf" in pm_delivery.words_of(day.referee, letter, attaches=can) for can in (1, 0)] == [0, 1]


@pytest.mark.parametrize(
    ("other", "seconds", "is_tie"), [("mail", 5, True), ("post", 0, True), ("post", 5, False)]
)
def test_a_hammer_by_private_message_is_a_near_tie_only_where_the_times_cannot_tell(
    table, other, seconds, is_tie
):
    day = table(replace(SETTINGS, clock_slack=timedelta(seconds=20)))
    for name in EIGHT:
        day.post(name, "vote Mira")
    at = day.clock.now = day.clock.now + timedelta(minutes=1)
    hammer = PrivateMessage("99", "Elsa", "Elsa", at, words=OwnWords("vote Mira"))
    private_messages.receive(day.referee, BOARD, InboxRead([hammer], ""))
    later = at + timedelta(seconds=seconds)
    if other == "mail":
        raw = write_mail(address_of("Hakon"), SETTINGS.address, "unvote", "late")
        inbox.receive_mail(day.referee, [Arrival("late", later, raw)], "")
    else:
        unvote = Change("new", Post("99", "Hakon", "Hakon", later, words=OwnWords("unvote")))
        threads.receive(day.referee, day.game.record, ThreadRead([unvote], ""), lambda post: False)
    day.run_until(at + timedelta(minutes=1))
    assert (day.game.phase.hold == "tie", fact(day, "phase")) == (is_tie, "Day 1" if is_tie else "Night 1")


def test_a_member_who_only_shares_a_players_name_is_told_nothing(bare):
    thread = Thread(THREAD, True, ThreadRead([], ""), BOARD)
    create_game(
        bare.referee, Plan("Open", "mafia", thread=thread, signup_until=bare.clock.now + timedelta(days=1))
    )
    bare.receive(write_mail(address_of("Bo"), SETTINGS.address, "join as Bo", "1"))
    settling.pick(bare.referee, bare.reviews[0].id, 1)
    bare.post("Bo", "Just watching!")
    bare.pm("Bo", "history")
    assert {told.letter.medium for told in bare.told if told.reader == "Bo"} == {Medium.MAIL}


def test_what_is_unsent_follows_a_seat_to_its_new_account(day):
    seat = day.game.seat("Mira")
    day.referee.store.seats.update(seat, address="")
    outbox.write_to(day.game, seat, Purpose.NEWS, "Waiting")
    day.use(seats.change_account, "Mira", "Mira2", "77")
    assert day.last("Mira").letter.recipient == f"77 at {BOARD}"
    with pytest.raises(Problem, match="no other address"):
        day.use(seats.change_account, "Mira", "Misspelt", "")
    with pytest.raises(Problem, match="no key"):
        day.use(seats.renew_key, "Mira")


def test_the_gm_can_move_a_player_whose_address_is_dead_to_private_messages(day):
    day.use(seats.change_address, "Mira", "none")
    day.run_to_deadline()
    assert way_to(day, "Mira") is Medium.PM


def test_a_map_that_cannot_be_attached_comes_as_text_where_the_notice_lacks_it():
    war = Game("underdark")
    war.play_to(1)
    name = war.players[0]
    war.pm(name, "use PMs")
    outbox.write_to(war.game, war.game.seat(name), Purpose.NEWS, "News", picture=b"PNG")
    (letter,) = war.referee.store.outbox.unsent()
    assert ["Adjoins" in pm_delivery.words_of(war.referee, letter, attaches=can) for can in (1, 0)] == [0, 1]


def test_a_key_pasted_into_a_private_message_reaches_nobody(night):
    key = night.game.seat("Hugo").key
    night.pm("Hugo", f'ping Mira: "mine says (#{key}.1)"')
    night.pm("Hugo", f"gm: is {key} a secret?")
    night.run_to_deadline()
    assert ("mine says" in night.all_told("Mira"), key in night.all_told("Mira") + night.all_told("gm")) == (
        True,
        False,
    )


def test_what_a_player_sees_by_private_message_does_not_count_others_secret_messages(tmp_path):
    def seen(secret):
        path = tmp_path / "twin.txt"
        lines = ["game trekongedommer", f"seats {' '.join(PLAYERS)}", "rule first_phase = night"]
        lines += ["Mira pms: use PMs", secret, "Mira pms: scan Hugo", "deadline", "Mira pms: history"]
        path.write_text("\n".join(lines))
        return Run(read_scenarios(path)[0], TEXTS).seen_by("Mira")

    assert "=== private message" in seen("wait")
    assert seen("wait") == seen("Helga pms: protect Hakon")
