import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from imapclient import IMAPClient

from parsers.limits import MAX_MAIL_BYTES
from parsers.mail import read_envelope
from pbp.mail.inbox import Inbox
from pbp.mail.settings import ImapSettings
from pbp.mail.trouble import MailTrouble
from pbp.rehearsal.mail_servers import MailServers
from tests.servers.dovecot import Dovecot, free_ports, needs_dovecot
from tests.servers.line import BadLine

NOON = datetime(2021, 7, 1, 12, tzinfo=UTC)


@pytest.fixture(params=[MailServers, pytest.param(Dovecot, marks=pytest.mark.faults)])
def server(request):
    with request.param() as running:
        yield running


def mail(text):
    return f"From: ada@players.example\r\nMessage-ID: <same@players.example>\r\n\r\n{text}\r\n".encode()


def read(imap, cursor="", **options):
    batches = list(Inbox(imap).read(cursor, **options))
    return [arrival for batch in batches for arrival in batch.arrivals], batches[-1].cursor


def raws(imap, cursor="", **options):
    return [arrival.raw for arrival in read(imap, cursor, **options)[0]]


def owner(imap):
    client = IMAPClient(imap.host, imap.port, ssl=False)
    client.login(imap.user, imap.password)
    return client


def test_an_empty_mailbox_still_gives_a_cursor(server):
    arrivals, cursor = read(server.imap)
    server.deliver(mail("vote Bo"))
    assert arrivals == []
    assert raws(server.imap, cursor) == [mail("vote Bo")]


def test_each_mail_is_read_once_though_they_share_a_message_id(server):
    server.deliver(mail("vote Bo"))
    _, cursor = read(server.imap)
    assert raws(server.imap, cursor) == []
    server.deliver(mail("vote Cy"))
    assert raws(server.imap, cursor) == [mail("vote Cy")]


def test_a_mail_has_the_servers_time_in_summer_and_winter(server):
    times = [NOON, NOON + timedelta(days=180)]
    for at in times:
        server.deliver(b"Date: Mon, 1 Jan 2001 00:00:00 +0000\r\n" + mail("hi"), at)
    first, second = read(server.imap)[0]
    assert [first.at, second.at] == times
    assert first.uid != second.uid


def test_reading_can_resume_after_any_batch(server):
    mails = [mail(number) for number in range(205)]
    for raw in mails:
        server.deliver(raw)
    batch = next(Inbox(server.imap).read(""))
    assert [arrival.raw for arrival in batch.arrivals] == mails[:200]
    assert raws(server.imap, batch.cursor) == mails[200:]


def test_the_mailbox_is_left_as_it_was(server):
    server.deliver(mail("vote Bo"))
    read(server.imap)
    with owner(server.imap) as client:
        client.select_folder("INBOX", readonly=True)
        assert len(client.search("UNSEEN")) == 1


def test_a_mail_keeps_its_uid_when_it_is_moved_out_of_spam(server):
    server.deliver(mail("vote Bo"), NOON, "Junk")
    [in_spam], cursor = read(server.imap)
    with owner(server.imap) as client:
        client.select_folder("Junk")
        client.move(client.search(), "INBOX")
    assert read(server.imap, cursor)[0] == [in_spam]


def test_the_spam_folder_can_be_named_or_left_out(server):
    server.deliver(mail("in junk"), folder="Junk")
    server.deliver(mail("in held"), folder="Held")
    assert raws(replace(server.imap, spam_folder="Held")) == [mail("in held")]
    assert raws(replace(server.imap, spam_folder="none")) == []


def test_old_mail_is_passed_over_for_good_and_never_downloaded(server):
    server.deliver(mail("ancient"), NOON - timedelta(days=400))
    server.deliver(mail("vote Bo"), NOON)
    server.deliver(mail("ancient, by a second"), NOON - timedelta(seconds=1))
    server.deliver(mail("ancient spam"), NOON - timedelta(days=400), "Junk")
    with BadLine(server.imap, b"ancient") as line:
        arrivals, cursor = read(line.settings, since=NOON)
    assert [arrival.raw for arrival in arrivals] == [mail("vote Bo")]
    assert raws(server.imap, cursor) == []


def test_an_oversize_mail_comes_as_its_headers_alone(server):
    for text in "before", ("x" * 998 + "\r\n") * (MAX_MAIL_BYTES // 1000), "after":
        server.deliver(mail(text))
    before, huge, after = read(server.imap)[0]
    assert (before.oversize, huge.oversize, after.oversize) == (False, True, False)
    assert len(huge.raw) < 100
    assert read_envelope(huge.raw).sender == "ada@players.example"


@pytest.mark.parametrize("fails_at", [b"OK", b"UIDVALIDITY", b"SEARCH", b"RFC822.SIZE", b"Bo\r\n"])
def test_a_reply_that_is_cut_off_loses_nothing(server, fails_at):
    server.deliver(mail("vote Bo"))
    with BadLine(server.imap, fails_at) as line, pytest.raises(MailTrouble, match="this usually passes"):
        next(Inbox(line.settings).read(""))
    assert raws(server.imap) == [mail("vote Bo")]


def test_the_cursor_does_not_pass_a_mail_that_was_listed_but_not_handed_over(server, monkeypatch):
    server.deliver(mail("vote Bo"))
    search = IMAPClient.search
    monkeypatch.setattr(IMAPClient, "search", lambda *asked: [*search(*asked), 999])
    with pytest.raises(MailTrouble, match="withheld"):
        next(Inbox(server.imap).read(""))


@pytest.mark.parametrize("fails_at", [b"", b"Bo\r\n"])
def test_a_server_that_hangs_is_given_up_on(server, fails_at):
    server.deliver(mail("vote Bo"))
    with BadLine(server.imap, fails_at, hangs=True) as line, pytest.raises(MailTrouble, match="in time"):
        read(replace(line.settings, timeout_seconds=0.5))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "hunter2"}, r"refused the login .*\[imap\] user"),
        ({"password": "hünter2"}, r"refused the login"),
        ({"folder": "Games"}, 'open the folder "Games"'),
        ({"security": "tls"}, "does not speak TLS"),
        ({"security": "tls", "ca_file": "missing.pem"}, "ca_file missing.pem"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(server, change, cause):
    with pytest.raises(MailTrouble, match=cause) as trouble:
        read(replace(server.imap, **change))
    assert "\n" not in str(trouble.value)
    assert "nter2" not in str(trouble.value)


def test_a_server_that_is_down_is_named():
    with pytest.raises(MailTrouble, match=r"127.0.0.1:\d+ refused the connection"):
        read(ImapSettings("127.0.0.1", *free_ports(1)))


def test_a_host_name_that_cannot_exist_is_named():
    with pytest.raises(MailTrouble, match="check the host name"):
        read(ImapSettings("two..dots"))


def test_the_password_is_not_sent_to_a_server_that_offers_no_starttls():
    with MailServers() as servers, pytest.raises(MailTrouble, match="offers no STARTTLS"):
        read(replace(servers.imap, security="starttls"))


def test_no_mail_or_password_is_logged(server, caplog):
    caplog.set_level(logging.DEBUG)
    server.deliver(mail("kill Bo"))
    assert raws(server.imap)
    assert "kill Bo" not in caplog.text + repr(read(server.imap))
    assert server.imap.password not in caplog.text + repr(server.imap)


@needs_dovecot
def test_mail_keeps_its_uid_when_the_mailbox_is_renumbered():
    with Dovecot() as dovecot:
        dovecot.deliver_many([mail("deleted"), mail("vote Bo")], NOON)
        [_, known], cursor = read(dovecot.imap)
        with owner(dovecot.imap) as client:
            client.select_folder("INBOX")
            client.delete_messages([1])
            client.expunge()
        dovecot.deliver(mail("vote Cy"))
        dovecot.change_uidvalidity()
        again, new = read(dovecot.imap, cursor)[0]
    assert again == known
    assert new.raw == mail("vote Cy")


@needs_dovecot
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_needs_a_certificate_that_is_trusted_and_for_that_host(security):
    with Dovecot(password="blåbær") as dovecot:
        dovecot.deliver(mail("vote Bo"))
        port = (dovecot.imap_tls if security == "tls" else dovecot.imap).port
        imap = replace(dovecot.imap_tls, port=port, security=security)
        assert raws(imap) == [mail("vote Bo")]
        for change in {"ca_file": ""}, {"host": "localhost"}:
            with pytest.raises(MailTrouble, match="certificate that can't be trusted"):
                read(replace(imap, **change))
