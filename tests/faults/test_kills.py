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


def undisturbed(folder, game, seed, mail):
    with World(folder, mail=mail) as world:

        def until(condition):
            assert any(world.daemon.catch_up() or condition() for _ in range(100))
            return True

        play_through(world, game, seed, until, nullcontext)
        return course_of(world)


@pytest.mark.parametrize(
    ("game", "mail", "least_kills"),
    [("trekongedommer", False, 30), ("paigeturne", True, 30), ("echo-deep", True, 20), ("crown", True, 20)],
)
@needs_dovecot
def test_each_game_ends_as_it_does_undisturbed(game, mail, least_kills, tmp_path_factory):
    """How often a game is hit varies with the machine, so games are played until there have been enough."""
    kills, seeds = Counter(), count(1)
    while kills.total() < least_kills:
        seed = next(seeds)
        expected = undisturbed(tmp_path_factory.mktemp("undisturbed"), game, seed, mail)
        with Rig(tmp_path_factory.mktemp("killed"), mail=mail) as rig:
            killer = Killer(rig, seed)
            play_through(rig, game, seed, killer.until, killer.asleep)
            assert course_of(rig) == expected
            (check_mail if mail else check_private_messages)(rig)
            posts = [row for row in rig.referee.store.outbox.all() if row.medium is Medium.POST]
            assert len(bot_posts(rig)) == sum(not post.withdrawn for post in posts)
            rig.check_logs()
        kills += killer.kills
    print(f"{game}: {kills.total()} kills in {seed} games: {dict(kills)}")


def check_private_messages(rig):
    """Each was stored and answered, and each of ours was sent exactly once."""
    store, board = rig.referee.store, rig.board
    queued = [row for row in store.outbox.all() if row.medium is Medium.PM]
    ours = [pm for pm in board.messages if pm.author == board.settings.user]
    assert sorted(pm.id for pm in ours) == sorted(row.part_ids for row in queued if row.part_ids)
    assert sum(1 + len(row.riders.split()) for row in queued if row.part_ids) == len(queued)
    stored = [row for row in store.messages.all() if row.medium is Medium.PM]
    assert len(stored) == len(board.messages) - len(ours) > 0
    assert {row.link for row in stored} <= {row.in_reply_to for row in queued}


def check_mail(rig):
    """Each was answered, and each of ours was sent."""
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
