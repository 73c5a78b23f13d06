"""Whole games, with the daemon killed again and again in the middle of its work."""

from collections import Counter
from contextlib import nullcontext
from itertools import count

import pytest

from pbp.rehearsal.letters import parse
from pbp.rehearsal.world import World
from pbp.store.messages import Medium
from pbp.store.outbox import Purpose
from tests.faults.killer import Killer
from tests.faults.rig import Rig
from tests.faults.whole_game import play_through
from tests.players import bot_posts
from tests.servers.dovecot import needs_dovecot


def course_of(table):
    """Each phase with its orders applied, its report, and who was sent which results."""
    store = table.referee.store
    results = [one for one in store.outbox.all() if one.purpose in (Purpose.NOTICE, Purpose.RELAY)]
    phases = [f"{phase.name} {phase.state.decode()} {phase.report}" for phase in store.phases.all()]
    return (
        [phase.replace(table.board.url, "") for phase in phases],  # each board has a port of its own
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
    ("game", "least_kills"), [("trekongedommer", 30), ("paigeturne", 30), ("echo-deep", 20), ("crown", 20)]
)
@needs_dovecot
def test_each_game_ends_as_it_does_undisturbed(game, least_kills, tmp_path_factory):
    """How often a game is hit varies with the machine, so games are played until there have been enough."""
    kills, seeds = Counter(), count(1)
    while kills.total() < least_kills:
        seed = next(seeds)
        expected = undisturbed(tmp_path_factory.mktemp("undisturbed"), game, seed)
        with Rig(tmp_path_factory.mktemp("killed")) as rig:
            killer = Killer(rig, seed)
            play_through(rig, game, seed, killer.until, killer.asleep)
            assert course_of(rig) == expected
            check_all_was_answered_and_sent_once(rig)
            rig.check_logs()
        kills += killer.kills
    print(f"{game}: {kills.total()} kills in {seed} games: {dict(kills)}")


def check_all_was_answered_and_sent_once(rig):
    store = rig.referee.store
    mails = [parse(raw) for raw in {delivery.raw for delivery in rig.servers.received}]
    queued = [row for row in store.outbox.all() if row.medium is Medium.MAIL]
    # A mail that went twice is the same to the byte, or it would be listed twice here.
    assert sorted((mail["To"], mail["Message-ID"]) for mail in mails) == sorted(
        (letter.recipient, f"<{letter.tag}@pbp.example>") for letter in queued
    )
    answered = {mail["In-Reply-To"] for mail in mails}
    assert [
        mail.text
        for mail in [row for row in store.messages.all() if row.medium is Medium.MAIL]
        if mail.link not in answered
    ] == []
    assert len(bot_posts(rig)) == sum(row.medium is Medium.POST for row in store.outbox.all())
