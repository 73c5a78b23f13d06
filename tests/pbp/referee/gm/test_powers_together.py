"""Each power works alone. Here they meet each other, and the daemon's own doings."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.problem import Problem
from pbp.referee.gm.powers import orders, seats, timing
from pbp.referee.gm.powers.consequences import foresee
from pbp.referee.gm.powers.rollback import roll_back
from pbp.referee.outgoing import delivery
from pbp.referee.tick import tick
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.scenarios.stage import SETTINGS
from pbp.store.seats import Standing
from tests.players import EIGHT, PLAYERS, fact


def vote_mira(day, names):
    for name in names:
        day.post(name, "vote Mira")


def follows(table, power, *arguments):
    return foresee(table.referee, table.game.name, lambda game: power(game, *arguments))


def test_a_rollback_undoes_a_later_removal_and_gives_the_seat_back(day):
    day.run_to_deadline()
    day.use(seats.remove_player, "Hugo")
    assert "Hugo will be back in the game." in follows(day, roll_back, "Day 1")
    day.use(roll_back, "Day 1")
    assert "Hugo is back in the game" in day.last("Hugo").text
    day.mail("Hugo", "vote Mira")
    assert (fact(day, "Hugo.alive"), fact(day, "Hugo.vote")) == ("yes", "Mira")


def test_a_seat_that_comes_back_takes_no_address_that_another_now_has(day):
    day.run_to_deadline()
    day.use(seats.remove_player, "Hugo")
    day.use(seats.replace_player, "Erik", "Hugh", address_of("Hugo"), "Hugo", "Hugo")
    assert "Hugo will have no address or account, until you give one." in follows(day, roll_back, "Day 1")
    day.use(roll_back, "Day 1")
    assert (day.game.seat("Hugo").address, day.game.seat("Erik").address) == ("", address_of("Hugo"))


@pytest.mark.parametrize(("by", "hours"), [("12h", 60), ("31 January 12:00", 72)])
def test_an_extension_in_a_pause_adds_only_itself(day, by, hours):
    day.run_until(day.game.phase.deadline - timedelta(hours=48))
    day.use(timing.pause)
    day.run_until(day.clock.now + timedelta(days=20))
    assert f"{hours} hours left when you resume" in day.use(timing.extend, by)
    day.run_until(day.clock.now + timedelta(days=3))
    day.use(timing.resume)
    assert day.game.phase.deadline == day.clock.now + timedelta(hours=hours)


@pytest.mark.parametrize("resumed_first", [False, True])
def test_a_hammered_day_is_really_open_after_a_rollback(day, resumed_first):
    vote_mira(day, [*EIGHT, "Elsa"])
    day.use(roll_back, "Day 1")
    assert "The last order from Elsa ended the phase, so it is struck out" in day.last("Elsa").text
    if resumed_first:
        day.use(timing.resume)
    day.post("Hakon", "unvote")
    if not resumed_first:
        day.use(timing.resume)
    day.post("Elsa", "vote Mira")
    assert (fact(day, "phase"), fact(day, "Hakon.vote"), fact(day, "Hugo.vote")) == ("Day 1", "none", "Mira")


def test_an_unread_order_for_the_undone_phase_does_not_slide_into_the_reopened_one(day):
    day.run_to_deadline()
    day.run_to_deadline()
    day.use(roll_back, "Night 1")
    day.clock.now += timedelta(minutes=1)
    before = day.clock.now
    day.clock.now += timedelta(minutes=1)
    day.use(roll_back, "Day 1")
    day.use(orders.paste_post, "Hugo", "[b]vote Mira[/b]", before)
    assert fact(day, "Hugo.vote") == "none"


def test_a_correction_goes_out_though_a_withdrawn_mail_was_on_its_way(day):
    store = day.referee.store
    day.run_to_deadline()
    with store.transaction():
        orders.announce(day.game, "Soon to be untrue")
    on_their_way = store.outbox.unsent()
    with store.transaction():
        roll_back(day.game, "Day 1")
    for mail in on_their_way:
        delivery.note_sent(day.referee, mail)
    day.settle()
    assert all("Correction" in day.last(reader).text for reader in ["public", *PLAYERS])


def test_a_mail_that_was_on_its_way_to_the_old_address_still_goes_to_the_new(day):
    with day.referee.store.transaction():
        orders.prod(day.game, "Hugo")
    (on_its_way,) = day.referee.store.outbox.unsent()
    with day.referee.store.transaction():
        seats.change_address(day.game, "Hugo", "hugo@new.example")
    delivery.note_sent(day.referee, on_its_way)
    day.settle()
    assert any("a reminder" in told.text and told.letter.recipient == "hugo@new.example" for told in day.told)


def test_resolve_now_sends_no_reminders_while_the_last_read_is_awaited(table):
    day = table(replace(SETTINGS, clock_slack=timedelta(seconds=20)))
    day.run_until(day.clock.now + timedelta(hours=1))
    day.use(timing.resolve_now, "Day 1")
    tick(day.referee)
    day.run_until(day.clock.now + timedelta(minutes=1))
    assert fact(day, "phase") == "Night 1"
    assert "reminder" not in day.all_told("Hugo")


@pytest.mark.parametrize(("account", "account_id"), [("erik", ""), ("Erik the Red", "Erik")])
def test_a_replacement_cannot_have_another_seats_account(day, account, account_id):
    with pytest.raises(Problem, match="Erik already posts as"):
        day.use(seats.replace_player, "Hugo", "Zelda", "zelda@new.example", account, account_id)
    assert day.game.seat("Hugo").address == address_of("Hugo")


def test_the_player_who_left_is_told_and_gets_no_key(day):
    day.use(seats.replace_player, "Hugo", "Zelda", "zelda@new.example")
    (farewell,) = (told.letter for told in day.told if "You have left" in told.text)
    assert farewell.recipient == address_of("Hugo")
    assert day.game.seat("Hugo").key not in farewell.tag


def test_the_gm_is_warned_that_a_removal_will_end_the_day(day):
    vote_mira(day, EIGHT)
    assert follows(day, seats.remove_player, "Milo") == [
        "This ends Day 1 at once, with the orders as they stand."
    ]
    assert follows(day, seats.remove_player, "Hugo") == []
    assert (fact(day, "phase"), day.game.seat("Milo").standing) == ("Day 1", Standing.PLAYING)


def test_an_extension_and_a_prod_carry_their_reasons(day):
    day.use(timing.extend, "12h", "The forum was <down>.")
    assert all("The forum was <down>." in day.last(reader).text for reader in ("public", "Hugo"))
    day.use(orders.prod, "Hugo", "We miss you.")
    assert "We miss you." in day.last("Hugo").text
    assert day.referee.store.acts.all()[-1].detail == "Reminded Hugo. The reason given: We miss you."


def test_each_gm_is_mailed_and_the_log_says_who_did_what(table):
    day = table(replace(SETTINGS, co_gms=("second@pbp.example",)))
    day.post("Hugo", "vote Mira or Mona")
    assert [told.letter.recipient for told in day.told if told.reader == "gm"][-2:] == list(
        day.referee.settings.gm_addresses
    )
    day.referee = day.referee.acting_as("second@pbp.example")
    day.use(timing.pause)
    assert day.referee.store.acts.all()[-1].gm == "second@pbp.example"


def test_a_ruling_that_ends_the_game_names_the_winner_to_everyone_once(day):
    day.use(orders.decree, "The dragon tires of it all. [end the game]")
    for reader in "public", "gm", *PLAYERS:
        assert "The dragon tires of it all." in day.last(reader).text
        assert day.all_told(reader).count("The dragon tires of it all.") == 1


def test_the_dead_are_not_prodded(night):
    night.mail("Dagny", "kill Hugo")
    night.run_to_deadline()
    with pytest.raises(Problem, match="Hugo is out of the game"):
        night.use(orders.prod, "Hugo")


def test_a_removal_that_resets_the_votes_says_so_first(bare):
    bare.start("mafia", PLAYERS[:9], {}, "2x Goon, 7x VT")
    for name in PLAYERS[:2]:
        bare.post(name, f"[b]vote {PLAYERS[2]}[/b]")
    (line,) = follows(bare, seats.remove_player, PLAYERS[8])
    assert all(name in line for name in PLAYERS[:2])
    assert "no order standing" in line


def test_in_a_signup_new_rules_bring_a_new_reminder_of_what_a_sheet_lacks(bare, monkeypatch):
    bare.start("paigeturne", ["Ada", "Bo"], {}, None)
    bare.run_until(bare.game.phase.deadline - timedelta(hours=1))
    told = bare.count_told("Ada")
    monkeypatch.setattr(bare.game.engine, "version", bare.game.engine.version + 1)
    bare.settle()
    assert bare.count_told("Ada") == told + 1
    assert "sheet" in bare.last("Ada").text
