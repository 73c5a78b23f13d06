from dataclasses import replace

import pytest

from pbp.mail.courier import Courier
from pbp.mail.settings import SmtpSettings
from pbp.mail.trouble import Deferred, MailTrouble, Undeliverable
from pbp.rehearsal.mail_servers import HANG, MailServers
from tests.servers.certificates import make_certificate
from tests.servers.dovecot import free_ports
from tests.servers.line import BadLine
from tests.servers.smtp import secure_smtp

GM, ADA, BO = "gm@pbp.example", "ada@players.example", "bo@players.example"
RAW = "Subject: Night 1\r\n\r\n.\r\nSøren is dead.\r\n".encode()


@pytest.fixture
def servers():
    with MailServers() as running:
        yield running


def once(servers, stage, reply):
    replies = [reply]
    servers.interfere = lambda at, address: replies.pop() if at == stage and replies else None


def test_mails_go_unchanged_over_one_connection(servers):
    with BadLine(servers.smtp) as line, Courier(line.settings) as courier:
        courier.send(GM, ADA, RAW)
        courier.send(GM, "søren@players.example", RAW)
    assert servers.received == [(ADA, RAW), ("søren@players.example", RAW)]
    assert line.connections == 1


@pytest.mark.parametrize(
    ("stage", "reply", "kind"),
    [
        ("RCPT", "450 4.2.0 Greylisted", Deferred),
        ("DATA", "451 4.3.0 Try later", Deferred),
        ("RCPT", "550 5.1.1 No such user", Undeliverable),
        ("RCPT", "552 5.2.2 Mailbox is over quota", Undeliverable),
        ("DATA", "554 5.7.1 Looks like spam", Undeliverable),
        ("DATA", "552 5.3.4 Message size limit exceeded", Undeliverable),
        ("MAIL", "553 5.7.1 Not yours", MailTrouble),
        ("MAIL", "451 4.3.0 Try later", MailTrouble),
        ("RCPT", "421 4.4.2 Closing", MailTrouble),
        ("RCPT", "530 5.7.0 Log in", MailTrouble),
        ("RCPT", "554 5.7.1 <ada@players.example>: Relay access denied", MailTrouble),
        ("RCPT", "553 5.7.1 <gm@pbp.example>: Sender address rejected: not owned by user", MailTrouble),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", MailTrouble),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", MailTrouble),
        ("DATA", "554 5.7.1 Outgoing message limit exceeded", MailTrouble),
        ("RCPT", "554 5.7.0 The limit on the number of allowed outgoing messages was exceeded", MailTrouble),
        ("DATA", "551 5.7.1 Not authorised to send from this header address", MailTrouble),
        ("RCPT", "551 5.7.1 Denied", MailTrouble),
        ("RCPT", "551 5.1.6 User has moved", Undeliverable),
        ("DATA", "550 5.7.708 Service unavailable. Access denied", MailTrouble),
        ("DATA", "550 The from address does not match a verified identity", MailTrouble),
        ("DATA", "Who knows", MailTrouble),
    ],
)
def test_a_refusal_is_laid_at_the_right_door_and_the_next_mail_still_goes(servers, stage, reply, kind):
    once(servers, stage, reply)
    with Courier(servers.smtp) as courier:
        with pytest.raises(MailTrouble) as trouble:
            courier.send(GM, ADA, RAW)
        courier.send(GM, BO, RAW)
    assert trouble.type is kind
    assert servers.received == [(BO, RAW)]


@pytest.mark.parametrize(("stage", "recipients"), [("RCPT", [BO]), ("TAKEN", [ADA, BO])])
def test_a_hang_is_nobodys_fault_and_may_follow_a_delivery(servers, stage, recipients):
    once(servers, stage, HANG)
    with Courier(replace(servers.smtp, timeout_seconds=1)) as courier:
        with pytest.raises(MailTrouble, match="did not answer in time") as trouble:
            courier.send(GM, ADA, RAW)
        courier.send(GM, BO, RAW)
    assert trouble.type is MailTrouble
    assert [delivery.recipient for delivery in servers.received] == recipients


@pytest.mark.parametrize("fails_at", [b"localhost", b"AUTH", b"2.7.0", b"End data"])
def test_a_reply_that_is_cut_off_is_nobodys_fault(servers, fails_at):
    with (
        BadLine(servers.smtp, fails_at) as line,
        pytest.raises(MailTrouble) as trouble,
        Courier(line.settings) as courier,
    ):
        courier.send(GM, ADA, RAW)
    assert trouble.type is MailTrouble
    assert servers.received == []


def test_an_address_cannot_carry_a_command(servers):
    with Courier(servers.smtp) as courier, pytest.raises(Undeliverable):
        courier.send(GM, f"{ADA}>\r\nRCPT TO:<{BO}", RAW)
    assert servers.received == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "hunter2"}, r"refused the login .*\[smtp\] user"),
        ({"security": "starttls"}, "STARTTLS"),
        ({"security": "tls"}, "does not speak TLS"),
    ],
)
def test_a_wrong_setting_is_named(servers, change, cause):
    with pytest.raises(MailTrouble, match=cause) as trouble, Courier(replace(servers.smtp, **change)):
        pass
    assert trouble.type is MailTrouble


@pytest.mark.parametrize(
    ("reply", "cure"),
    [
        ("SmtpClientAuthentication is disabled for the Mailbox.", "SMTP login is switched off"),
        ("user is locked by your organization's security defaults policy.", "SMTP login is switched off"),
        ("basic authentication is disabled.", "takes no password.*pbp authorize"),
        ("the user credentials were incorrect.", "its password"),
    ],
)
def test_microsofts_reasons_for_refusing_a_login_each_get_their_own_cure(tmp_path, reply, cure):
    refusal = f"535 5.7.139 Authentication unsuccessful, {reply}"
    with (
        secure_smtp(make_certificate(tmp_path), refuses_logins=refusal) as (smtp, _),
        pytest.raises(MailTrouble, match=cure),
        Courier(smtp),
    ):
        pass


@pytest.mark.parametrize(("offers_login", "login"), [(False, "auto"), (True, "none")])
def test_a_relay_that_needs_no_login_is_given_no_password(tmp_path, offers_login, login):
    with (
        secure_smtp(make_certificate(tmp_path), offers_login=offers_login) as (smtp, received),
        Courier(replace(smtp, password="the IMAP password", login=login)) as courier,
    ):
        courier.send(GM, ADA, RAW)
    assert received == [RAW]


def test_a_server_that_is_down_is_named():
    smtp = SmtpSettings("127.0.0.1", *free_ports(1))
    with pytest.raises(MailTrouble, match="refused the connection"), Courier(smtp):
        pass


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_needs_a_certificate_that_is_trusted_and_for_that_host(tmp_path, security):
    with secure_smtp(make_certificate(tmp_path), security) as (smtp, received):
        with Courier(smtp) as courier:
            courier.send(GM, ADA, RAW)
        for change in {"ca_file": ""}, {"host": "localhost"}:
            with pytest.raises(MailTrouble, match="can't be trusted"), Courier(replace(smtp, **change)):
                pass
    assert received == [RAW]
