"""The house rules of the clock, and what players are told of it."""

from datetime import UTC, datetime, timedelta

import pytest

from parsers.limits import Unreadable
from pbp.referee.gm.powers import timing
from tests.players import EIGHT, PLAYERS, fact


def at(day, hour):
    return datetime(2030, 1, day, hour, tzinfo=UTC)


def test_a_fixed_hour_does_not_drift_after_a_hammer_or_a_hold(table):
    game = table(deadline_at="8pm", day_hours=72, night_hours=24)
    assert game.game.phase.deadline == at(10, 20)  # from noon on the 7th
    game.run_until(at(9, 3))
    for name in [*EIGHT, "Elsa"]:
        game.post(name, "vote Mira")
    assert (fact(game, "phase"), game.game.phase.deadline) == ("Night 1", at(9, 20))
    game.mail("Dagny", "kill Hugo or Erik")
    game.run_until(at(9, 23))
    game.use(timing.resolve_now, "Night 1", go_on=True)
    assert (fact(game, "phase"), game.game.phase.deadline) == ("Day 2", at(12, 20))


@pytest.mark.parametrize(
    ("paused", "resumed", "deadline"),
    [
        (at(8, 9), at(8, 10), at(10, 20)),
        (at(8, 9), at(9, 2), at(11, 20)),
        (at(8, 9), at(13, 12), at(15, 20)),
        (at(10, 17), at(10, 18), at(10, 20)),
        (at(10, 17), at(10, 19), at(11, 20)),  # one hour is less than half of the three that were left
    ],
)
def test_a_fixed_hour_does_not_drift_after_a_pause(table, paused, resumed, deadline):
    game = table(deadline_at="20:00", day_hours=72)
    game.run_until(paused)
    game.use(timing.pause)
    game.run_until(resumed)
    game.use(timing.resume)
    assert game.game.phase.deadline == deadline
    assert game.game.when(deadline) in game.last("public").text


@pytest.mark.parametrize(("extension", "deadline"), [("24h", at(11, 20)), ("6h", at(11, 3))])
def test_only_the_gms_own_extension_takes_a_deadline_off_the_fixed_hour(table, extension, deadline):
    game = table(deadline_at="20:00", day_hours=72)
    game.use(timing.pause)
    game.run_until(at(7, 14))
    game.use(timing.extend, extension)
    game.run_until(at(7, 15))
    game.use(timing.resume)
    assert game.game.phase.deadline == deadline


def test_after_downtime_a_phase_at_a_fixed_hour_has_its_full_length(table):
    game = table(deadline_at="20:00", night_hours=24)
    game.clock.now = at(11, 2)
    game.settle()
    assert game.game.phase.deadline == at(12, 20)


@pytest.mark.parametrize("hour", ["evening", "25:00", "13pm", "20:75"])
def test_an_hour_that_is_none_is_refused(table, hour):
    with pytest.raises(Unreadable, match="write a time of day"):
        table(deadline_at=hour)


def test_a_deadline_waits_once_for_an_order_that_is_openly_owed(table):
    day = table(grace_hours=6)
    deadline = day.game.phase.deadline
    day.post("Hugo", "vote Mira")
    day.run_to_deadline()
    assert (fact(day, "phase"), day.game.phase.deadline) == ("Day 1", deadline + timedelta(hours=6))
    assert all(day.game.when(day.game.phase.deadline) in day.last(one).text for one in ("public", *PLAYERS))
    day.mail("Erik", "vote Mira")
    assert fact(day, "Erik.vote") == "Mira"
    day.run_to_deadline()
    assert fact(day, "phase") == "Night 1"


def test_no_deadline_waits_for_a_secret_role(table):
    night = table(grace_hours=6, first_phase="night")
    night.run_to_deadline()
    assert fact(night, "phase") == "Day 1"


def test_there_is_no_grace_when_the_gm_ends_the_phase(table):
    day = table(grace_hours=6)
    day.use(timing.resolve_now, "Day 1")
    assert fact(day, "phase") == "Night 1"


def test_everyone_hears_once_that_a_held_result_is_late_and_not_why(night):
    night.mail("Dagny", "kill Hugo or Erik")
    night.run_to_deadline()
    night.run_until(night.clock.now + timedelta(hours=5))
    late = [told for told in night.told if "the result is late" in told.text]
    assert sorted(told.reader for told in late) == sorted(["public", *PLAYERS])
    assert len({told.text for told in late}) == 1
    assert "Dagny" not in late[0].text


def test_what_happened_to_a_player_comes_first_and_then_what_is_due(night):
    night.mail("Hugo", "scan Erik")
    night.run_to_deadline()
    text = night.last("Hugo").text
    places = [
        text.index(words) for words in ("King Erde", "For example", "Next deadline", "What everyone is told")
    ]
    assert places == sorted(places)


def test_a_reply_to_the_second_asking_ends_the_hold(night):
    night.mail("Hugo", "kill Mads or Mira")
    night.run_to_deadline()
    assert "waits for your answer" in night.last("Hugo").text
    night.mail("Hugo", "2", night.last("Hugo").letter)
    assert (night.game.phase.name, night.game.present.out) == ("Day 1", ["Mira"])
