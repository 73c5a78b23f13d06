from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.daemon import Daemon
from pbp.referee import sources
from pbp.referee.gm.new_game import Plan
from pbp.referee.outgoing import outbox
from pbp.rehearsal.letters import address_of, parse
from pbp.rehearsal.world import GM, NAME, World
from pbp.store.outbox import Purpose
from tests.players import PLAYERS, texts
from tests.servers.line import BadLine

HUGO = address_of("Hugo")


def test_mail_goes_no_faster_than_the_rate_and_all_of_it_goes(tmp_path):
    with World(tmp_path, {"mail": {"per_minute": 6}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        sent = [len(world.servers.received)]
        for _ in range(4):
            world.pass_time(seconds=30)
            sent.append(len(world.servers.received))
    assert sent == [6, 6, 12, 12, 16]


def test_the_gm_hears_of_a_mail_that_has_been_put_off_for_a_day(world):
    world.servers.interfere = lambda stage, address: "452 Full" if address == address_of("Hugo") else None
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.pass_time(hours=23)
    assert world.mailbox(GM) == []
    world.pass_time(hours=2)
    assert "Mail to Hugo bounces" in texts(world, GM)[0]


def test_a_seats_alarm_ends_when_its_refused_mail_has_gone(world):
    world.servers.interfere = lambda stage, address: "550 No such user" if address == HUGO else None
    world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
    assert world.game().seat("Hugo").bouncing
    world.servers.interfere = lambda stage, address: None
    world.referee.store.outbox.retry()
    world.pass_time(seconds=1)
    assert (len(world.mailbox("Hugo")), world.game().seat("Hugo").bouncing) == (1, False)


@pytest.mark.parametrize("stage", ["connecting", "MAIL"])
def test_after_an_outage_retry_sends_at_once_and_tries_only_once(world, stage):
    with BadLine(world.servers.smtp, b"" if stage == "connecting" else None) as line:
        world.daemon = Daemon(replace(world.config, smtp=line.settings), world.referee)
        world.servers.interfere = lambda at, address: "451 Not now"
        world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
        for _ in range(6):
            world.pass_time(minutes=10)
        tries = line.connections
        assert world.referee.store.outbox.retry() >= 16
        world.pass_time(seconds=1)
        world.pass_time(seconds=1)
        assert line.connections == tries + 1

        line.fails_at, world.servers.interfere = None, lambda at, address: None
        world.referee.store.outbox.retry()
        world.pass_time(seconds=1)
    assert openings(world) == [1] * 16


def test_mails_within_one_poll_are_answered_in_the_order_of_their_coming(day_one):
    for text in "nice weather", "status", "vote Mira":
        day_one.mail("Hugo", text)
        day_one.clock.now += timedelta(seconds=1)
    day_one.daemon.catch_up()
    answered = [parse(raw)["In-Reply-To"] for raw in day_one.mailbox("Hugo")[1:]]
    assert answered == [f"<{number}.hugo@players.example>" for number in (1, 2, 3)]


def test_results_go_ahead_of_receipts_when_the_daily_cap_is_near(tmp_path):
    with World(tmp_path, {"mail": {"per_day": 40}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        for name in PLAYERS + PLAYERS[:4]:
            world.mail(name, f"vote {name}")
        world.pass_time(minutes=1)
        # Of the 40, 16 are kept for results and 4 for the GM. The word of it to the GM is among the 20.
        assert (len(world.servers.received), len(world.mailbox(GM))) == (20, 1)
        for name in PLAYERS[:9]:
            world.board.post_as(name, "vote Mira")
        world.pass_time(minutes=1)
        subjects = [parse(delivery.raw)["Subject"] for delivery in world.servers.received[20:]]
        assert len(subjects) == 16
        assert all("Night 1 has begun" in subject for subject in subjects)


def queue(world, name, purpose, count):
    with world.referee.store.transaction():
        game = world.game()
        for _ in range(count):
            if name == GM:
                outbox.write_to_gm(world.referee, "Flood")
            else:
                outbox.write_to(game, game.seat(name), purpose, "Flood")


FLOODS = {
    "one seat's receipts, and the GM's word of each": [("Hugo", Purpose.RECEIPT, 150), (GM, None, 150)],
    "two seats' relays": [("Hugo", Purpose.RELAY, 150), ("Erik", Purpose.RELAY, 150)],
    "news for every seat": [(name, Purpose.NEWS, 15) for name in PLAYERS],
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_leaves_the_cap_for_others_and_for_results_and_raises_one_alarm(flood, tmp_path):
    with World(tmp_path, {"mail": {"per_day": 150}}) as world:
        world.create(Plan(NAME, "trekongedommer", rules={"day_hours": "12"}), PLAYERS, in_thread=False)
        for mails in FLOODS[flood]:
            queue(world, *mails)
        world.pass_time(minutes=10)
        assert failing(world) == ["daily cap"]
        for name in PLAYERS[6:15]:
            world.mail(name, "vote Mira")
        world.pass_time(minutes=1)
        world.pass_time(minutes=1)
        assert all(any("Night 1 has begun" in text for text in texts(world, name)) for name in PLAYERS)
        assert "<3.elsa@players.example>" in [parse(raw)["In-Reply-To"] for raw in world.mailbox("Elsa")]
        assert len(world.servers.received) <= 150
        assert sum("waiting on the daily cap" in text for text in texts(world, GM)) == 1


def test_mail_that_waited_on_the_cap_goes_the_next_day_and_the_alarm_ends(tmp_path):
    with World(tmp_path, {"mail": {"per_day": 50}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
        queue(world, "Hugo", Purpose.RECEIPT, 10)
        world.pass_time(hours=1)
        assert failing(world) == ["daily cap"]
        world.pass_time(hours=25)
        assert (texts(world, "Hugo").count("Flood\n"), failing(world)) == (10, [])


def test_many_refusals_in_words_that_we_do_not_know_are_the_accounts(world):
    world.servers.interfere = lambda stage, address: "554 5.7.1 Nope" if stage == "DATA" else None
    world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
    assert failing(world) == ["mail account"]
    assert not any(seat.bouncing for seat in world.game().seats())
    world.servers.interfere = lambda stage, address: None
    for _ in range(3):
        world.pass_time(hours=2)
    assert (openings(world), failing(world)) == ([1] * 16, [])


def failing(world):
    return [source.name for source in sources.failing(world.referee)]


def openings(world):
    return [sum("Day 1 has begun" in text for text in texts(world, name)) for name in PLAYERS]
