from datetime import timedelta

import pytest

from engines.dice import Dice
from pbp.chronicle.record import from_json
from pbp.store.seats import Seat, Standing
from tests.players import EIGHT, PLAYERS, fact


def game(gm, power):
    return gm.get("/games/1").follow(power)


def last_mail(stage, name):
    stage.settle()
    return stage.last(name).text


def test_extending_moves_the_deadline_and_is_logged_with_its_time(day, gm):
    deadline = day.game.phase.deadline
    page = game(gm, "Extend").press("Extend", until="12h")
    assert day.game.phase.deadline == deadline + timedelta(hours=12)
    assert page.follow("Log").all(".log li") == [
        "Mon 7 Jan 2030, 12:00 UTC Day 1 now ends Fri 11 Jan 2030, 00:00 UTC."
    ]


def test_an_unreadable_time_is_one_line_and_the_input_is_kept(day, gm):
    page = game(gm, "Extend").press("Extend", until="a <good> while")
    assert page.status == 422
    assert page.all("[role=alert]") == ['Not done: "a <good> while" is no date. Write it like 3 May 20:00.']
    assert page.value("until") == "a <good> while"


def test_a_paused_game_gets_its_time_back(day, gm):
    day.clock.now += timedelta(minutes=10)
    assert "Paused" in game(gm, "Pause").press("Pause").all(".clock .chip")
    day.run_until(day.clock.now + timedelta(days=5))
    assert game(gm, "Resume").press("Resume").all(".left") == ["2 d 23 h left"]


def test_resolving_asks_first(day, gm):
    question = game(gm, "Resolve now")
    day.settle()
    assert fact(day, "phase") == "Day 1"
    assert "Resolving" in question.press("Resolve Day 1").text
    day.settle()
    assert fact(day, "phase") == "Night 1"


def test_a_late_click_does_not_act_on_the_next_phase(day, gm):
    stale = gm.get("/games/1")
    forms = [(game(gm, "Resolve now"), "Resolve"), (game(gm, "End the game"), "End")]
    forms += [(gm.seat("Hugo").follow(power), power) for power in ("Remove", "Cancel")]
    day.run_to_deadline()
    for form, button in [*forms, (stale.follow("Resolve now"), "Resolve")]:
        refused = form.press(button)
        assert "Rehearsal is in Night 1, not Day 1" in refused.text
        assert refused.press(button).status == 422
    assert day.referee.store.acts.all() == []


def test_a_preview_shows_every_message_folded_and_sends_none(day, gm):
    sent = day.referee.store.outbox.count()
    page = game(gm, "Preview")
    assert len(page.all(".letters a.secret")) == 17  # sixteen players and the thread
    assert "Night 1" in page.follow("To Mira").text
    assert (day.referee.store.outbox.count(), fact(day, "phase")) == (sent, "Day 1")


def test_a_rollback_warns_of_what_is_out_and_corrects_it_once(day, gm):
    day.run_to_deadline()
    question = game(gm, "Roll back")
    assert "Any rulings that it asked for are asked again." in question.text
    assert "Already out, and not to be unlearnt: the public report of Day 1" in question.text
    page = question.press("Roll back Day 1", text="I miscounted.")
    assert fact(day, "phase") == "Day 1"
    assert "I miscounted." in last_mail(day, "Hugo")
    assert page.follow("History").all("h2") == ["Day 1", "Day 1 Rolled back", "Sign-up"]
    assert question.press("Roll back Day 1").status == 422


def test_ending_the_game(day, gm):
    assert "The game is over" in game(gm, "End the game").press("End the game").text
    assert "Finished Rehearsal Trekongedommer" in gm.get("/").text


def test_the_chronicle_can_be_downloaded_once_the_game_is_over_and_not_before(stage, start, gm):
    stage.referee.dice = Dice  # a game with set dice does not replay
    start()
    token = gm.get("/games/1").soup.select_one("[name=token]")["value"]
    assert gm.post("/games/1/chronicle", {"token": token}).status == 422
    page = game(gm, "End the game").press("End the game")
    story, record = (page.press(label).response for label in ("Download the chronicle", "The record"))
    assert story.headers["Content-Disposition"] == "attachment; filename=rehearsal-chronicle.html"
    assert "Dagny" in story.text
    assert from_json(record.content).seal in story.text


def test_an_announcement_reaches_the_thread_and_the_players(day, gm):
    game(gm, "Announce").press("Send", text="Back on Monday.\nBehave.")
    assert "Back on Monday.\nBehave." in last_mail(day, "Hugo")
    assert "Back on Monday." in day.last("public").text


def test_an_unasked_ruling_takes_effect(day, gm):
    page = game(gm, "Make a ruling").press("See how it reads", text="Lightning. [kill hugo]")
    assert page.all(".reading, .readers") == [
        "That reads as Lightning. [kill Hugo]",
        "Everyone reads the narration. There is no undo.",
    ]
    assert fact(day, "Hugo.alive") == "yes"
    page.press("Rule")
    assert fact(day, "Hugo.alive") == "no"
    assert "You ruled: Lightning. [kill Hugo]" in gm.get("/games/1/history").follow("Details").opened.text


def test_prodding_reaches_those_who_owe_an_order_or_one_player(day, gm):
    day.mail("Hugo", "vote Mira")
    assert "Reminded 15 players." in game(gm, "Prod").press("Send").text
    before = day.count_told("Hugo")
    gm.seat("Hugo").follow("Prod").press("Send")
    day.settle()
    assert day.count_told("Hugo") == before + 1


def test_an_order_is_entered_and_cancelled(day, gm):
    page = gm.seat("Hugo").follow("Enter an order").press("Enter it", text="vote mira")
    assert fact(day, "Hugo.vote") == "Mira"
    page.follow("Cancel orders").press("Cancel the orders")
    assert fact(day, "Hugo.vote") == "none"


def test_a_pasted_post_counts_at_its_own_time(day, gm):
    day.clock.now += timedelta(minutes=10)
    gm.seat("Hugo").follow("Paste a post").press("Hand it in", text="[b]Vote: Mira[/b]", at="12:05")
    day.settle()
    assert fact(day, "Hugo.vote") == "Mira"
    assert f"{day.game.inputs()[0].at:%H:%M}" == "12:05"


def test_a_removed_player_is_listed_apart(day, gm):
    gm.seat("Hugo").follow("Remove").press("Remove Hugo")
    assert "No longer in the game 1 Hugo" in gm.get("/games/1/seats").text


@pytest.mark.parametrize(
    ("path", "button", "hint", "readers"),
    [
        (
            "do/extend",
            "Extend",
            "It goes to every player, in private and in the thread.",
            {*PLAYERS, "public"},
        ),
        ("do/prod", "Send", "It goes in private to those who are reminded.", {*PLAYERS} - {"Mira"}),
        ("seats/3/do/prod", "Send", "Only Hugo reads it.", {"Hugo"}),
    ],
)
def test_a_reason_reaches_just_those_whom_its_field_names(day, gm, path, button, hint, readers):
    day.mail("Mira", "vote Hugo")
    form = gm.get(f"/games/1/{path}")
    assert form.soup.select_one("[name=reason] + small").text == hint
    form.press(button, reason="It is the holidays.")
    day.settle()
    assert {told.reader for told in day.told if "It is the holidays." in told.text} == readers


def test_a_removal_that_would_end_the_day_says_so_first(day, gm):
    for name in EIGHT:
        day.post(name, "vote Mira")
    assert "Day 1" in gm.seat("Milo").follow("Remove").all(".note.warn")[0]
    assert gm.seat("Hugo").follow("Cancel orders").all(".note.warn") == []
    assert (fact(day, "phase"), day.referee.store.acts.all()) == ("Day 1", [])


def test_a_ruling_that_would_end_the_game_says_so_first(day, gm):
    form = game(gm, "End the game").follow("make a ruling")
    page = form.press("See how it reads", text="[end the game for Meer]")
    assert page.all(".note.warn p") == ["This ends Day 1 at once, and with it the game."]
    assert (fact(day, "winner"), day.referee.store.acts.all()) == ("none", [])


def test_resolving_warns_of_open_reviews_and_is_not_offered_once_the_phase_has_closed(night, gm):
    night.mail("Dagny", "kill H")
    question = game(gm, "Resolve now")
    assert "It may first wait for 1 open review" in question.text
    powers = question.press("Resolve Night").all(".powers a")
    assert "Extend" in powers
    assert {"Resolve now", "Prod"}.isdisjoint(powers)


def test_a_long_outcome_is_cut_between_its_lines(day, gm):
    day.run_to_deadline()
    page = game(gm, "Roll back").press("Roll back Day 1")
    assert page.all("[role=status]")[0].endswith("with any secrets in them. …")


def test_someone_can_be_taken_off_the_waiting_list(day, gm):
    seats = day.referee.store.seats
    seats.add(
        Seat(game_id=1, name="Nora", address="nora@players.example", key="k", standing=Standing.WAITING)
    )
    question = gm.seat("1. Nora").follow("Take off the list")
    assert "everyone is told" not in question.text
    question.press("Remove Nora")
    assert day.game.waiting_list() == []
