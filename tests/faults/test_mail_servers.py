"""Mail servers that answer, but badly: renumbered, refusing, or with a certificate that can't be trusted."""

import pytest

from pbp.referee import sources
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import ADDRESS, GM
from tests.faults.rig import MINUTES
from tests.players import PLAYERS, fact, texts
from tests.servers.certificates import make_certificate
from tests.servers.dovecot import needs_dovecot
from tests.servers.smtp import PASSWORD, USER, secure_smtp

BOUNCE = f"""\
From: Mail Delivery System <MAILER-DAEMON@mx.pbp.example>
To: {ADDRESS}
Subject: Undelivered Mail Returned to Sender
Content-Type: multipart/report; report-type=delivery-status; boundary=part

--part

Your message could not be delivered.
--part
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.pbp.example

Final-Recipient: rfc822; {address_of("Hugo")}
Action: failed
Status: 5.1.1
--part--
""".encode()


def refuse_hugo(rig, reply):
    rig.servers.interfere = lambda stage, address: reply if address == address_of("Hugo") else None


@needs_dovecot
def test_a_renumbered_mailbox_loses_no_order_and_counts_none_twice(day_one):
    day_one.skip(hours=1)
    day_one.mail("Hugo", "vote Mira")
    day_one.until_read()
    day_one.board.post_as("Hugo", "unvote")
    day_one.until(lambda: fact(day_one, "Hugo.vote") == "none", hurry=120)

    day_one.imap_line.go_down()
    day_one.mail("Elsa", "vote Mads")
    day_one.dovecot.change_uidvalidity()
    day_one.imap_line.come_up()
    day_one.until_read()
    day_one.until_sent()
    assert (fact(day_one, "Hugo.vote"), fact(day_one, "Elsa.vote")) == ("none", "Mads")
    assert [len(day_one.mailbox(name)) for name in ("Hugo", "Elsa")] == [2, 2]


@needs_dovecot
def test_a_mail_that_is_put_off_goes_later_and_delays_nobody_elses(rig):
    refuse_hugo(rig, "451 Greylisted, try again")
    rig.create()
    rig.start()
    rig.until(lambda: all(rig.mailbox(name) for name in PLAYERS if name != "Hugo"))
    assert rig.mailbox("Hugo") == []
    refuse_hugo(rig, None)
    rig.until_sent(hurry=MINUTES)
    assert [len(rig.mailbox(name)) for name in PLAYERS] == [1] * 16
    assert rig.mailbox(GM) == []


@needs_dovecot
def test_a_mail_that_is_refused_flags_its_seat_and_holds_the_deadline(rig):
    refuse_hugo(rig, "550 No such user")
    rig.create()
    rig.start()
    rig.until(lambda: rig.count(GM, "Mail to Hugo bounces"))
    assert "No such user" in texts(rig, GM)[0]
    rig.skip_past_close()
    rig.until(lambda: rig.count(GM, "Day 1 is held"))
    assert fact(rig, "phase") == "Day 1"

    rig.command("address", "Demo", "Hugo", address_of("Hugo2"))
    rig.until(lambda: rig.count("Hugo2", "Day 1"), hurry=MINUTES)
    rig.until(lambda: not rig.game().phase.hold)
    assert rig.count(GM, "Mail to Hugo bounces") == 1


@needs_dovecot
def test_a_bounce_flags_its_seat_once_even_from_the_spam_folder(day_one):
    for number in range(2):
        day_one.dovecot.deliver(b"Message-ID: <%d@mx>\n" % number + BOUNCE, day_one.clock(), "Junk")
    day_one.until_read()
    day_one.until_sent()
    assert day_one.game().seat("Hugo").bouncing
    assert (day_one.count(GM, "Mail to Hugo bounces"), len(day_one.mailbox(GM))) == (1, 1)
    assert len(day_one.mailbox("Hugo")) == 1


@needs_dovecot
def test_an_inbox_with_a_bad_certificate_holds_the_deadline_until_it_is_trusted(rig):
    secure = rig.dovecot.imap_tls
    rig.configure(imap={"port": secure.port, "security": "tls"})
    rig.create()
    rig.start()
    rig.until_sent()
    rig.skip(hours=1)
    rig.mail("Hugo", "vote Mira")
    rig.skip_past_close()
    rig.until(lambda: rig.count(GM, "Day 1 is held"))
    assert any("certificate" in text for text in texts(rig, GM))
    assert fact(rig, "Hugo.vote") == "none"

    rig.daemon.stop()
    rig.configure(imap={"ca_file": secure.ca_file})
    rig.start()
    rig.until_phase("Night 1")
    rig.until_sent()
    assert any("vote Mira" in text for text in texts(rig, "Hugo"))


@pytest.mark.parametrize("security", ["tls", "starttls"])
@needs_dovecot
def test_an_smtp_server_with_a_bad_certificate_is_sent_nothing_until_it_is_trusted(security, rig):
    with secure_smtp(make_certificate(rig.folder), security) as (server, received):
        rig.configure(smtp={"port": server.port, "security": security, "user": USER, "password": PASSWORD})
        rig.create()
        rig.start()
        rig.until(lambda: "certificate" in rig.referee.store.sources.named(sources.SENDING).error)
        assert (received, rig.health()[0]) == ([], 503)

        rig.daemon.stop()
        rig.configure(smtp={"ca_file": server.ca_file})
        rig.start()
        rig.until_sent(hurry=MINUTES)
        assert len(received) == 16
