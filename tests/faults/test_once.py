"""`pbp run --once`, as cron would start it."""

import signal

from tests.players import PLAYERS, bot_posts, fact
from tests.servers.dovecot import needs_dovecot


@needs_dovecot
def test_each_run_does_all_that_is_due_and_says_nothing(rig):
    rig.create()
    assert rig.command("run", "--once") == ""
    assert [len(rig.mailbox(name)) for name in PLAYERS] == [1] * 16
    rig.skip(hours=1)
    for name in PLAYERS[:5]:
        rig.mail(name, "vote Mira")
    for name in PLAYERS[5:9]:
        rig.board.post_as(name, "vote Mira")
    rig.skip(days=4)
    assert rig.command("run", "--once") == ""
    assert (fact(rig, "phase"), fact(rig, "Mira.alive")) == ("Night 1", "no")
    assert [rig.count(name, "Night 1 has begun") for name in PLAYERS] == [1] * 16
    assert sum("Night 1 has begun" in post for post in bot_posts(rig)) == 1
    assert rig.referee.store.outbox.unsent() == []


@needs_dovecot
def test_a_run_that_cannot_read_resolves_nothing_and_exits_with_the_cause(rig):
    rig.create()
    rig.command("run", "--once")
    rig.imap_line.go_down()
    rig.board.down = True
    rig.skip_past_close()
    run = rig.launch("run", "--once")
    assert (run.wait(), fact(rig, "phase")) == (1, "Day 1")
    assert "pbp: failing: inbox, thread of Demo" in run.log


@needs_dovecot
def test_a_run_waits_out_the_rate_unless_it_is_stopped(rig):
    rig.configure(mail={"per_minute": 6})
    rig.create(in_thread=False)
    rig.daemon = rig.launch("run", "--once")
    rig.until(lambda: len(rig.servers.received) == 6)
    rig.daemon.signal(signal.SIGINT)
    assert (rig.daemon.wait(), len(rig.servers.received)) == (0, 6)
    rig.daemon = rig.launch("run", "--once")
    rig.until(lambda: rig.daemon.status == 0, hurry=120, mortal=True)
    assert [len(rig.mailbox(name)) for name in PLAYERS] == [1] * 16
