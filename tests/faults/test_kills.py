"""Whole games, with the daemon killed again and again in the middle of its work."""

from collections import Counter
from contextlib import nullcontext

import pytest

from pbp.rehearsal.letters import parse
from pbp.rehearsal.world import World
from pbp.store.records import Medium, Purpose
from tests.faults.killer import LATEST, Killer
from tests.faults.whole_game import play_through
from tests.players import bot_posts
from tests.servers.dovecot import needs_dovecot


def course_of(table):
    """Each phase with its orders applied, its report, and who was sent which results."""
    store = table.referee.store
    results = store.outbox.all("purpose IN (?, ?)", Purpose.NOTICE, Purpose.RELAY)
    return (
        [(phase.name, phase.state, phase.report) for phase in store.phases.all()],
        Counter((letter.seat_id, letter.title) for letter in results),
    )


def undisturbed(folder, game, seed):
    with World(folder) as world:

        def until(condition):
            assert any(world.daemon.catch_up() or condition() for _ in range(100))
            return True

        play_through(world, game, seed, until, nullcontext)
        return course_of(world)


@pytest.mark.parametrize(
    ("game", "seed", "least_kills"), [("trekongedommer", 2, 1), ("paigeturne", 1, 1), ("echo-deep", 1, 1)]
)
@needs_dovecot
def test_a_game_ends_as_it_does_undisturbed(game, seed, least_kills, rig, tmp_path_factory):
    expected = undisturbed(tmp_path_factory.mktemp("undisturbed"), game, seed)
    killer = Killer(rig, seed)
    play_through(rig, game, seed, killer.until, killer.asleep)
    print(f"{killer.kills.total()} kills: {dict(killer.kills)}")
    assert killer.kills.total() >= least_kills
    assert set(killer.kills) == set(LATEST)
    assert course_of(rig) == expected

    store = rig.referee.store
    mails = [parse(raw) for raw in {delivery.raw for delivery in rig.servers.received}]
    queued = store.outbox.all("medium = ?", Medium.MAIL)
    # A mail that went twice is the same to the byte, or it would be listed twice here.
    assert sorted((mail["To"], mail["Message-ID"]) for mail in mails) == sorted(
        (letter.recipient, f"<{letter.tag}@pbp.example>") for letter in queued
    )
    answered = {mail["In-Reply-To"] for mail in mails}
    assert [
        mail.text for mail in store.messages.all("medium = ?", Medium.MAIL) if mail.link not in answered
    ] == []
    assert len(bot_posts(rig)) == store.outbox.count("medium = ?", Medium.POST)
