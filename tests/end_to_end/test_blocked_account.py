"""A provider that accepts each mail, and then bounces it."""

from datetime import timedelta
from functools import partial

import pytest

from pbp.referee import sources
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME
from tests.players import PLAYERS, fact, texts
from tests.servers import bounces

ALARM = "provider is blocking"


def start(world, bounce):
    world.servers.bounce = bounce
    world.create(Plan(NAME, "trekongedommer", rules={"day_hours": "4"}), PLAYERS, in_thread=False)


def failing(world):
    return [source.name for source in sources.failing(world.referee)]


def flagged(world):
    return [seat.name for seat in world.game().seats() if seat.bouncing]


def told(world, name, words):
    return sum(words in text for text in texts(world, name))


@pytest.mark.parametrize("block", bounces.BLOCKS)
def test_a_block_is_one_alarm_and_the_day_starts_when_the_roles_have_gone(world, block):
    start(world, lambda mail: block(mail.raw))
    world.pass_time(hours=5)
    world.pass_time(minutes=15)
    assert (fact(world, "phase"), world.game().phase.hold) == ("Day 1", "notices")
    assert (failing(world), flagged(world), world.servers.received) == (["mail account"], [], [])

    world.servers.bounce = lambda mail: None
    world.pass_time(hours=2)
    lifted_at = world.clock()
    world.pass_time(minutes=15)
    assert world.game().phase.deadline == lifted_at + timedelta(hours=4)
    assert [told(world, name, "Day 1 has begun") for name in PLAYERS] == [1] * 16
    assert (told(world, GM, ALARM), told(world, GM, "bounces"), failing(world)) == (1, 0, [])


def test_so_it_is_when_every_mail_is_refused_in_words_that_we_do_not_know(world):
    start(world, lambda mail: bounces.refused(mail.raw, "550 5.7.26 Unauthenticated"))
    world.pass_time(hours=5)
    world.pass_time(minutes=15)
    assert (fact(world, "phase"), failing(world), flagged(world)) == ("Day 1", ["mail account"], [])
    world.servers.bounce = lambda mail: None
    world.pass_time(hours=2)
    world.pass_time(minutes=15)
    assert ([told(world, name, "Day 1 has begun") for name in PLAYERS], failing(world)) == ([1] * 16, [])


@pytest.mark.parametrize("diagnosis", ["550 5.1.1 No such user", "550 5.7.1 Not wanted here"])
def test_one_players_bounce_is_still_their_own(world, diagnosis):
    refuse = partial(bounces.refused, diagnosis=diagnosis)
    start(world, lambda mail: refuse(mail.raw) if mail.recipient == address_of("Hugo") else None)
    assert (flagged(world), failing(world), told(world, GM, diagnosis)) == (["Hugo"], [], 1)


def test_a_block_that_keeps_to_one_player_names_them_and_delays_nobody_elses_mail(world):
    start(world, lambda mail: bounces.gmail_block(mail.raw) if mail.recipient == address_of("Hugo") else None)
    assert flagged(world) == []
    world.mail("Elsa", "vote Mira")
    world.pass_time(minutes=31)
    assert (flagged(world), told(world, "Elsa", "vote Mira")) == (["Hugo"], 1)


def test_a_player_who_forges_a_block_late_in_the_day_does_not_stop_the_clock(world):
    start(world, lambda mail: None)
    world.pass_time(hours=3)
    for _ in range(2):
        world.servers.deliver(bounces.gmail_limit(world.mailbox("Hugo")[0]))
        world.pass_time(seconds=1)
        world.pass_time(minutes=31)
    assert fact(world, "phase") == "Night 1"
