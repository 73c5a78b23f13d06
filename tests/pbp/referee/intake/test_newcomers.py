from datetime import timedelta

import pytest

from parsers.forums import Post
from parsers.words import OwnWords
from pbp.forums.changes import Change, ThreadRead
from pbp.referee.gm.new_game import Plan, Thread, create_game
from pbp.referee.gm.powers import phases, seats, timing
from pbp.referee.orders import settling
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS, THREAD
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Standing
from tests.players import PLAYERS, fact


@pytest.fixture
def lobby(bare):
    until, thread = bare.clock.now + timedelta(days=3), Thread(THREAD, True, ThreadRead([], ""))
    create_game(
        bare.referee,
        Plan("Winter", "trekongedommer", rules={"count_minutes": "0"}, thread=thread, signup_until=until),
    )
    bare.settle()
    return bare


def apply(lobby, name, dmarc="pass"):
    lobby.clock.now += timedelta(minutes=1)
    lobby.receive(
        write_mail(address_of(name), SETTINGS.address, f"Hi! I'd like to join as {name}.", "1", dmarc=dmarc)
    )


def post(lobby, name, text):
    lobby.clock.now += timedelta(minutes=1)
    number = str(lobby.clock.now.minute)
    lobby.see(Change("new", Post(number, name, f"id of {name}", lobby.clock.now, words=OwnWords(text))))


def admit_all(lobby):
    for review in lobby.reviews:
        settling.pick(lobby.referee, review.id, 1)
    lobby.settle()


def test_an_unverified_address_is_confirmed_before_the_gm_is_asked(lobby):
    apply(lobby, "Ada", dmarc="none")
    assert [review.kind for review in lobby.reviews] == [ReviewKind.CONFIRMATION]
    assert lobby.count_told("gm") == 0
    lobby.mail("Ada", "yes", lobby.last("Ada").letter)
    assert "Ada asks to join" in lobby.last("gm").text
    admit_all(lobby)
    assert "You have a seat" in lobby.last("Ada").text
    assert "1 of 16: Ada" in lobby.last("public").text


def test_signing_up_in_the_thread_needs_an_address_that_its_owner_confirms(lobby):
    post(lobby, "Ada", "/in")
    assert "needs your mail address" in lobby.last("public").text
    post(lobby, "Ada", f"/in {address_of('Ada')}")
    assert lobby.count_told("gm") == 0
    lobby.mail("Ada", "yes", lobby.last("Ada").letter)
    admit_all(lobby)
    assert (fact(lobby, "players"), lobby.game.seat("Ada").forum_id) == ("Ada", "id of Ada")


def test_talk_in_the_thread_signs_nobody_up(lobby):
    post(lobby, "Ada", "I wish I could join, but I'm in two games already.")
    assert lobby.game.seats() == []


def test_those_who_find_no_seat_wait_and_can_replace_a_player(lobby):
    for name in [*PLAYERS[:13], "Zelda"]:
        apply(lobby, name)
    admit_all(lobby)
    lobby.run_to_deadline()
    assert fact(lobby, "phase") == "Day 1"
    assert lobby.game.seat("Zelda").standing is Standing.WAITING
    assert "waiting list" in lobby.last("Zelda").text
    lobby.use(seats.replace_player, "Hugo", "Zelda", address_of("Zelda"))
    lobby.receive(write_mail(address_of("Zelda"), SETTINGS.address, "vote Mira", "2"))
    assert fact(lobby, "Hugo.vote") == "Mira"


def test_only_those_who_are_sure_of_a_seat_are_told_that_they_have_one(lobby):
    names = [*PLAYERS[:13], "Zelda", "Abe"]
    for name in names:
        apply(lobby, name)
    admit_all(lobby)
    assert [name for name in names if "You have a seat" in lobby.all_told(name)] == names[:13]
    assert "you have a seat if 2 more join. Until then you are number 1" in lobby.last("Zelda").text
    assert "you have a seat if 1 more joins. Until then you are number 2" in lobby.last("Abe").text
    lobby.run_to_deadline()
    assert [seat.name for seat in lobby.game.waiting_list()] == ["Zelda", "Abe"]


def test_a_rejected_or_withdrawn_applicant_has_no_seat(lobby):
    apply(lobby, "Ada")
    apply(lobby, "Bo")
    settling.reject(lobby.referee, lobby.reviews[0].id, "Next time.")
    lobby.mail("Bo", "Sorry. Count me out.")
    assert "Next time." in lobby.last("Ada").text
    assert (fact(lobby, "players"), lobby.reviews) == ("none", [])


def test_too_few_players_hold_the_start_and_a_late_applicant_counts_after_an_extension(lobby):
    lobby.run_to_deadline()
    assert "at least 13 players" in lobby.last("gm").text
    lobby.use(timing.extend, "2 days")
    apply(lobby, "Ada")
    assert len(lobby.reviews) == 1
    lobby.use(phases.end_game)
    assert "called the game off" in lobby.last("public").text


def test_two_applicants_with_one_name_get_a_seat_each(lobby):
    apply(lobby, "Ada")
    lobby.receive(write_mail("other@players.example", SETTINGS.address, "join as ada", "1"))
    assert [seat.name for seat in lobby.game.seats()] == ["Ada", "ada 2"]


@pytest.mark.parametrize(
    "text",
    ["Leave", "drop out", "Sorry, I have to drop out."],
)
def test_a_player_leaves_the_signup_in_their_own_words(lobby, text):
    apply(lobby, "Ada")
    admit_all(lobby)
    lobby.mail("Ada", text, lobby.last("Ada").letter)
    assert fact(lobby, "players") == "none"


def test_someone_who_leaves_can_apply_again(lobby):
    apply(lobby, "Ada")
    for text in "leave", "join":
        lobby.mail("Ada", text)
    assert [review.kind for review in lobby.reviews] == [ReviewKind.SIGNUP]
