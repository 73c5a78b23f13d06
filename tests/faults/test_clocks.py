"""Downtime, daylight saving, and a system clock that jumps."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from pbp.catalog import find_engine
from pbp.daemon.clock_watch import steady_clock
from pbp.referee.gm.new_game import Plan
from pbp.referee.orders import settling
from pbp.rehearsal.world import GM, NAME
from tests.players import PLAYERS, bot_posts, fact
from tests.servers.dovecot import needs_dovecot


@needs_dovecot
def test_after_days_of_downtime_one_phase_resolves_and_the_next_has_its_full_length(rig):
    rig.create(Plan(NAME, "trekongedommer", rules={"day_hours": "12", "night_hours": "12", "hammer": "no"}))
    rig.start()
    rig.until_sent()
    rig.daemon.kill()
    rig.skip(hours=1)
    for name in PLAYERS[:5]:
        rig.mail(name, "vote Mira")
    for name in PLAYERS[5:9]:
        rig.board.post_as(name, "vote Mira")
    rig.skip(days=3)
    rig.mail("Hakon", "unvote")

    back_at = rig.clock()
    rig.start()
    rig.until_phase("Night 1")
    rig.until_read()
    rig.until_sent(hurry=30)
    assert (fact(rig, "phase"), fact(rig, "Mira.alive")) == ("Night 1", "no")
    assert rig.game().phase.deadline - back_at >= timedelta(hours=12)
    assert sum("Night 1 has begun" in post for post in bot_posts(rig)) == 1


@pytest.mark.parametrize("is_a_mac", [True, False])
@needs_dovecot
def test_a_laptops_sleep_is_downtime(is_a_mac, rig):
    rig.create(in_thread=False)
    rig.start(is_a_mac=is_a_mac)
    rig.until_sent()
    rig.skip(hours=9)
    rig.mail("Hugo", "vote Mira")
    rig.until(lambda: fact(rig, "Hugo.vote") == "Mira")
    rig.skip_past_close()
    rig.until_phase("Night 1")
    assert (rig.game().record.paused_at, rig.mailbox(GM)) == (None, [])


@pytest.mark.skipif(steady_clock() is None, reason="this machine has no clock that counts its sleep")
@needs_dovecot
def test_on_linux_a_clock_that_is_set_nine_hours_on_is_still_a_jump(day_one):
    day_one.clock.set_wrong_by(hours=9)
    day_one.until(lambda: day_one.count(GM, "The clock has jumped"))
    assert day_one.game().record.paused_at


def rule_until(rig, phase):
    """The GM takes each suggested ruling."""

    def has_opened():
        with rig.referee.store.transaction():
            while waiting := rig.referee.store.reviews.waiting_for_gm():
                settling.pick(rig.referee, waiting[0].id, 1)
        return rig.game("Deep").phase.name == phase

    rig.until(has_opened, hurry=30)


# Oslo's clocks go forward on Sunday 31 March 2030, and back on Sunday 27 October.
@pytest.mark.parametrize(
    ("thursday", "monday"),
    [
        (datetime(2030, 3, 28, 19, tzinfo=UTC), datetime(2030, 4, 1, 18, tzinfo=UTC)),
        (datetime(2030, 10, 24, 18, tzinfo=UTC), datetime(2030, 10, 28, 19, tzinfo=UTC)),
    ],
    ids=["spring", "autumn"],
)
@needs_dovecot
def test_across_a_clock_change_a_weekly_deadline_keeps_its_local_time_and_a_length_its_hours(
    thursday, monday, rig
):
    rig.clock.now = thursday - timedelta(days=3)
    cast = find_engine("echo-deep").cast
    weekly = Plan("Deep", "echo-deep", time_zone="Europe/Oslo", rules={"deadlines": "Mon 20:00, Thu 20:00"})
    rig.create(weekly, cast.players, in_thread=False)
    rig.start()
    rig.until_sent()
    for name in cast.players:
        for sheet in cast.entry(rig.game("Deep").state.table, name, Random(1)):
            rig.mail(name, sheet.text)
    rig.until_read()
    rig.command("resolve", "Deep", "Sign-up")
    rule_until(rig, "Day 1")
    rig.until_sent()
    assert rig.game("Deep").phase.deadline == thursday

    rig.skip_past_close("Deep")
    rule_until(rig, "Day 2")
    rig.create(Plan(NAME, "trekongedommer", time_zone="Europe/Oslo"))
    rig.until_sent()
    assert rig.game("Deep").phase.deadline == monday
    day = rig.game().phase
    assert timedelta(hours=72) <= day.deadline - day.opened_at <= timedelta(hours=72, minutes=1)

    rig.clock.now = monday - timedelta(minutes=30)
    rig.until_phase("Night 1")
    rig.until_read()
    assert (rig.game("Deep").phase.name, rig.game("Deep").phase.hold) == ("Day 2", "")
    rig.skip_past_close("Deep")
    rule_until(rig, "Day 3")


@pytest.mark.parametrize("days", [30, -30])
@pytest.mark.parametrize("while_running", [True, False])
@needs_dovecot
def test_a_jump_of_a_month_holds_the_games_and_tells_the_gm(days, while_running, day_one):
    deadline = day_one.game().phase.deadline
    if not while_running:
        day_one.daemon.stop()
    day_one.clock.set_wrong_by(days=days)
    if not while_running:
        day_one.start()
    day_one.until(lambda: day_one.count(GM, "The clock has jumped"))
    assert day_one.game().record.paused_at
    assert fact(day_one, "phase") == "Day 1"

    day_one.clock.set_wrong_by()
    day_one.mail("Hugo", "vote Mira")
    day_one.until(lambda: fact(day_one, "Hugo.vote") == "Mira", hurry=30)
    day_one.command("resume", NAME)
    day_one.until_sent(hurry=30)
    assert day_one.game().record.paused_at is None
    assert timedelta() <= day_one.game().phase.deadline - deadline < timedelta(hours=1)
    day_one.skip_past_close()
    day_one.until_phase("Night 1")
