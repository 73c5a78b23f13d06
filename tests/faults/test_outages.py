"""Each server down, hanging and cut off in mid-reply, across a deadline."""

import pytest

from pbp.referee import sources
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.board import StandInBoard
from pbp.rehearsal.world import GM
from tests.faults.rig import MINUTES, TIMEOUT
from tests.players import EIGHT, PLAYERS, bot_posts, fact
from tests.servers.dovecot import needs_dovecot

WAYS = pytest.mark.parametrize("way", ["down", "hanging", "cut_off"])


def break_line(line, way, at):
    if way == "down":
        line.go_down()
    else:
        line.fails_at, line.hangs = at, way == "hanging"


def mend_line(line, way):
    line.fails_at = None
    if way == "down":
        line.come_up()


def open_with_eight_votes(rig, server, way):
    """One more vote is a majority."""
    if way == "hanging":
        rig.configure(**{server: {"timeout_seconds": TIMEOUT}})
    rig.create()
    rig.start()
    rig.until_sent(hurry=30)
    rig.skip(hours=1)
    for name in EIGHT:
        rig.board.post_as(name, "vote Mira")
    rig.until(lambda: fact(rig, f"{EIGHT[-1]}.vote") == "Mira", hurry=120)


def error_of(rig, source):
    return rig.referee.store.sources.named(source).error


def assert_mira_is_lynched_once(rig):
    rig.until_phase("Night 1", hurry=MINUTES)
    rig.until_sent(hurry=MINUTES)
    assert fact(rig, "Mira.alive") == "no"
    assert [rig.count(name, "Night 1 has begun") for name in PLAYERS] == [1] * 16
    assert sum("Night 1 has begun" in post for post in bot_posts(rig)) == 1


@WAYS
@needs_dovecot
def test_a_deadline_waits_for_the_order_in_an_inbox_that_is(way, rig):
    open_with_eight_votes(rig, "imap", way)
    break_line(rig.imap_line, way, at=b"Mira")
    rig.mail("Elsa", "vote Mira")
    rig.skip_past_close()
    rig.until(lambda: error_of(rig, sources.INBOX) and rig.count(GM, "Day 1 is held"))
    assert (fact(rig, "phase"), fact(rig, "Elsa.vote")) == ("Day 1", "none")
    assert rig.health()[0] == 503
    mend_line(rig.imap_line, way)
    assert_mira_is_lynched_once(rig)
    rig.until(lambda: rig.health()[0] == 200, hurry=30)
    rig.until(lambda: "inbox: works again" in rig.daemon.log)


@WAYS
@needs_dovecot
def test_a_deadline_waits_for_the_order_in_a_forum_that_is(way, rig):
    open_with_eight_votes(rig, "forum", way)
    with rig.board.lock:
        setattr(rig.board, way, True)
        rig.board.post_as("Elsa", "vote Mira")
    rig.skip_past_close()
    rig.until(lambda: rig.count(GM, "Day 1 is held"), hurry=30)
    assert (fact(rig, "phase"), fact(rig, "Elsa.vote")) == ("Day 1", "none")
    setattr(rig.board, way, False)
    assert_mira_is_lynched_once(rig)


@WAYS
@needs_dovecot
def test_no_night_runs_out_on_players_whose_smtp_server_is(way, rig):
    open_with_eight_votes(rig, "smtp", way)
    rig.servers.interfere = lambda stage, address: "250 Taken" if stage == "TAKEN" else None
    break_line(rig.smtp_line, way, at=b"aken")
    rig.mail("Elsa", "vote Mira")
    rig.until_phase("Night 1", hurry=120)
    rig.until(lambda: error_of(rig, sources.SENDING))
    rig.skip_past_close()
    rig.until(lambda: rig.game().phase.hold == "notices")
    assert fact(rig, "phase") == "Night 1"
    back_at = rig.clock()
    mend_line(rig.smtp_line, way)
    assert_mira_is_lynched_once(rig)
    rig.until(lambda: (rig.game().phase.deadline - back_at).days == 2)
    assert fact(rig, "phase") == "Night 1"


@needs_dovecot
def test_a_stalled_forum_delays_no_game_on_another(rig):
    with StandInBoard(rig.clock) as stalled:
        rig.configure(**{"forum stalled": {"url": stalled.url, "timeout_seconds": 600, "pause_seconds": 0}})
        rig.create(Plan("Stalled", "trekongedommer"), [f"Old{name}" for name in PLAYERS], board=stalled)
        stalled.hanging, asked = True, stalled.requests
        rig.create()
        rig.start()
        rig.until(lambda: stalled.requests > asked and bot_posts(rig))
        rig.skip(hours=1)
        for name in [*EIGHT, "Elsa"]:
            rig.board.post_as(name, "vote Mira")
        rig.until_phase("Night 1", hurry=120)
        rig.until(lambda: any("Night 1 has begun" in post for post in bot_posts(rig)), hurry=30)
        assert stalled.requests == asked + 1
