from datetime import timedelta

import pytest

from pbp.problem import Problem
from pbp.referee.gm.powers import orders, phases, rollback, seats, timing
from pbp.referee.orders import settling
from pbp.referee.outgoing import mail_delivery
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import EIGHT, PLAYERS, fact


def lynch_mira(day):
    for name in [*EIGHT, "Elsa"]:
        day.post(name, "vote Mira")


def test_extending_moves_the_deadline_tells_everyone_and_is_logged(day):
    deadline = day.game.phase.deadline
    day.use(timing.extend, "12h")
    assert day.game.phase.deadline == deadline + timedelta(hours=12)
    for reader in "public", *PLAYERS:
        assert "Fri 11 Jan 2030, 00:00 UTC" in day.last(reader).text
    (act,) = day.referee.store.acts.all()
    assert (act.power, act.at) == ("extend", day.clock.now)
    day.use(timing.extend, "14 January 20:00")
    assert day.game.when(day.game.phase.deadline) == "Mon 14 Jan 2030, 20:00 UTC"


def test_an_order_that_missed_a_held_deadline_counts_once_it_is_extended(night):
    night.mail("Erik", "kill Mi")
    night.run_to_deadline()
    night.mail("Hugo", "kill Mona")
    night.use(timing.extend, "1 day")
    assert "kill Mona" in night.last("Hugo").text
    assert night.game.phase.hold == ""


def test_a_paused_game_takes_orders_and_gets_its_time_back(day):
    day.run_until(day.clock.now + timedelta(hours=70))
    day.use(timing.pause)
    day.run_until(day.clock.now + timedelta(days=10))
    day.mail("Hugo", "vote Mira")
    assert (fact(day, "phase"), fact(day, "Hugo.vote")) == ("Day 1", "Mira")
    day.use(timing.resume)
    assert day.game.phase.deadline == day.clock.now + timedelta(hours=2)


def test_a_late_click_on_resolve_does_not_run_the_next_phase(day):
    day.use(timing.resolve_now, "Day 1")
    with pytest.raises(Problem, match="is in Night 1, not Day 1"):
        day.use(timing.resolve_now, "Day 1")
    assert fact(day, "phase") == "Night 1"


def test_a_preview_shows_the_very_messages_and_changes_nothing(night):
    night.mail("Hugo", "scan Erik and ping Mira: hello")
    night.clock.now = night.game.phase.deadline
    told = len(night.told)
    preview = phases.preview(night.game)
    assert fact(night, "phase") == "Night 0"
    night.settle()
    assert [letter.body for _, letter in preview.messages] == [one.letter.body for one in night.told[told:]]
    assert {reader for reader, _ in preview.messages} == {"the thread", *PLAYERS}


def test_by_house_rule_nothing_goes_out_until_the_gm_approves(table):
    night = table(first_phase="night", approve_results="yes")
    assert not night.all_told("Dagny")  # the deal is a result too
    settling.pick(night.referee, night.reviews[0].id, 1)
    night.settle()
    night.mail("Dagny", "kill Hugo")
    night.run_to_deadline()
    assert fact(night, "phase") == "Night 0"
    assert "Hugo died" in night.last("gm").text
    assert "Hugo died" not in night.all_told("public")
    settling.pick(night.referee, night.reviews[0].id, 1)
    night.settle()
    assert "Hugo died" in night.all_told("public")


def test_a_rollback_warns_corrects_and_lets_the_orders_be_mended(day):
    lynch_mira(day)
    assert "the messages to Dagny" in rollback.rollback_warning(day.game)
    with pytest.raises(Problem, match="last phase resolved is Day 1"):
        day.use(rollback.roll_back, "Night 1")
    day.use(rollback.roll_back, "Day 1", "Elsa's account was hacked.")
    assert (fact(day, "phase"), fact(day, "Mira.alive"), fact(day, "Hugo.vote")) == ("Day 1", "yes", "Mira")
    assert all("account was hacked" in day.last(reader).text for reader in PLAYERS)
    day.use(orders.cancel_orders, "Elsa")
    day.use(timing.resume)
    day.mail("Hakon", "unvote")
    assert fact(day, "Hakon.vote") == "none"
    day.run_to_deadline()
    assert (fact(day, "phase"), fact(day, "Mira.alive")) == ("Night 1", "yes")


def test_the_gm_enters_and_cancels_orders_and_the_player_is_told(night):
    night.use(orders.enter_order, "hugo", "kill Mira")
    assert "The GM has entered this for you" in night.last("Hugo").text
    night.mail("Erik", "kill Mona")
    night.use(orders.cancel_orders, "Erik")
    night.run_to_deadline()
    assert (fact(night, "Mira.alive"), fact(night, "Mona.alive")) == ("no", "yes")


def test_a_pasted_post_takes_its_place_by_its_time(day):
    posted = day.clock.now
    day.mail("Hugo", "vote Milo")
    day.use(orders.paste_post, "Hugo", "[b]vote Mira[/b]", posted)
    day.use(orders.paste_post, "Erik", "[quote]vote Milo[/quote][b]vote Mira[/b]")
    assert (fact(day, "Hugo.vote"), fact(day, "Erik.vote")) == ("Milo", "Mira")


def test_an_announcement_stays_text(day):
    day.use(orders.announce, "Mind <b>this</b> & that")
    assert "Mind <b>this</b> & that" in day.last("Hugo").text
    assert "&lt;b&gt;this" in day.last("public").letter.body


def test_a_prod_goes_to_those_who_owe_an_order(day):
    day.post("Hugo", "vote Mira")
    assert day.use(orders.prod) == "Reminded 15 players."
    assert day.count_told("Hugo") == 1


def test_a_replacement_gets_the_history_and_the_old_address_and_key_stop_working(night):
    night.mail("Hugo", "scan Erik")
    night.run_to_deadline()
    old_mail = mail_delivery.as_mail(night.referee, night.last("Hugo").letter)
    night.use(seats.replace_player, "Hugo", "Zelda", "zelda@new.example")
    welcome = night.last("Hugo")
    assert welcome.letter.recipient == "zelda@new.example"
    assert "Baron Himmel" in welcome.text
    assert "King Erde" in welcome.text
    night.receive(write_mail(address_of("Hugo"), SETTINGS.address, "vote Mira", "1", old_mail))
    night.post("Hugo", "vote Mira")
    assert (fact(night, "Hugo.vote"), night.reviews) == ("none", [])
    night.mail("Hugo", "vote Milo", welcome.letter)
    night.post("Erik", "vote Zelda")
    assert (fact(night, "Hugo.vote"), fact(night, "Erik.vote")) == ("Milo", "Hugo")


def test_a_renewed_key_ends_the_old_one(day):
    old_mail = mail_delivery.as_mail(day.referee, day.last("Hugo").letter)
    day.use(seats.renew_key, "Hugo")
    day.receive(write_mail(address_of("Hugo"), SETTINGS.address, "vote Mira", "1", old_mail, dmarc="none"))
    assert fact(day, "Hugo.vote") == "none"


@pytest.mark.parametrize("address", ["nonsense", address_of("Erik"), SETTINGS.address])
def test_a_wrong_new_address_changes_nothing(day, address):
    with pytest.raises(Problem):
        day.use(seats.change_address, "Hugo", address)
    assert day.game.seat("Hugo").address == address_of("Hugo")


def test_a_removed_player_hears_no_more_and_gives_no_orders(day):
    day.use(seats.remove_player, "Hugo")
    told = day.count_told("Hugo")
    day.post("Hugo", "vote Mira")
    day.run_to_deadline()
    assert day.count_told("Hugo") == told
    assert "Mira (1)" not in day.all_told("public")


def test_missed_phases_are_counted(day):
    day.post("Hugo", "vote Mira")
    day.run_to_deadline()
    assert (day.game.seat("Hugo").missed, day.game.seat("Erik").missed) == ([], ["Day 1"])


def test_ending_the_game_reveals_the_seed_whose_hash_was_published(day):
    day.use(phases.end_game)
    assert day.game.record.seed.hex() in day.last("public").text
    day.mail("Hugo", "vote Mira")
    assert "The game has ended" in day.last("Hugo").text
    with pytest.raises(Problem, match="is over"):
        day.use(timing.pause)
