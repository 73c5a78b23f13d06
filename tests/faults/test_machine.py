"""The daemon's own machine: a full disk, a second daemon, a stop, and a backup put back."""

import signal

import pytest

from pbp.rehearsal.world import GM, NAME
from tests.faults.rig import MINUTES
from tests.players import PLAYERS, bot_posts, fact
from tests.servers.dovecot import needs_dovecot


@needs_dovecot
def test_a_full_disk_across_a_deadline_loses_nothing_and_the_gm_hears(day_one):
    day_one.skip(hours=1)
    day_one.daemon.set_disk_full(True)
    for name in PLAYERS[:9]:
        day_one.mail(name, "vote Mira")
    day_one.skip_past_close()
    day_one.until(lambda: day_one.count(GM, "cannot write to its database"), hurry=30)
    day_one.until(lambda: day_one.health()[0] == 503)
    assert (fact(day_one, "phase"), fact(day_one, "Hakon.vote")) == ("Day 1", "none")

    day_one.daemon.set_disk_full(False)
    day_one.until_phase("Night 1", hurry=MINUTES)
    day_one.until_sent(hurry=MINUTES)
    assert fact(day_one, "Mira.alive") == "no"
    assert [day_one.count(name, "Night 1 has begun") for name in PLAYERS] == [1] * 16
    assert day_one.count(GM, "cannot write to its database") == 1
    day_one.until(lambda: day_one.health()[0] == 200, hurry=30)
    day_one.until(lambda: "reading mail works again" in day_one.daemon.log)


@needs_dovecot
def test_a_second_daemon_says_why_it_stops_and_the_first_goes_on(day_one):
    second = day_one.launch("run")
    assert second.wait() == 1
    assert "another pbp daemon is already running" in second.log
    day_one.mail("Hugo", "vote Mira")
    day_one.until_read()
    day_one.until_sent()
    assert (fact(day_one, "Hugo.vote"), len(day_one.mailbox("Hugo"))) == ("Mira", 2)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@needs_dovecot
def test_a_stop_in_the_middle_of_sending_repeats_no_mail(number, rig):
    def stop_at_the_fifth(stage, _):
        if stage == "TAKEN" and len(rig.servers.received) == 5:
            rig.daemon.signal(number)

    rig.servers.interfere = stop_at_the_fifth
    rig.create()
    rig.daemon = rig.launch("run")
    assert rig.daemon.wait() == 0
    assert rig.daemon.log.endswith("Stopped.\n")
    rig.start()
    rig.until_sent()
    assert [len(rig.mailbox(name)) for name in PLAYERS] == [1] * 16
    assert len(bot_posts(rig)) == 1


@needs_dovecot
def test_a_backup_taken_while_running_is_restored_with_every_order_since(day_one):
    day_one.skip(hours=1)
    day_one.mail("Hugo", "vote Mira")
    day_one.until_read()
    day_one.command("backup", "copy.db")
    day_one.mail("Elsa", "vote Mads")
    day_one.board.post_as("Erik", "vote Mona")
    day_one.until(lambda: fact(day_one, "Erik.vote") == "Mona", hurry=120)
    refused = day_one.launch("restore", "copy.db")
    assert (refused.wait(), "already running" in refused.log) == (1, True)

    day_one.daemon.stop()
    day_one.referee.store.close()
    for file in day_one.folder.glob("pbp.db*"):
        file.unlink()
    assert "Paused: Demo" in day_one.command("restore", "copy.db")
    day_one.start()
    voters = "Hugo", "Elsa", "Erik"
    day_one.until(lambda: [fact(day_one, f"{name}.vote") for name in voters] == ["Mira", "Mads", "Mona"])
    day_one.until(lambda: day_one.count(GM, "A backup was restored"))
    day_one.command("resume", NAME)
    day_one.until_sent(hurry=30)
    day_one.skip_past_close()
    day_one.until_phase("Night 1")
