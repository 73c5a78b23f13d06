import pytest

from parsers.mail import Envelope, bare_subject, is_reply, read_envelope, read_mail
from tests.parsers.mail.mails import mail, multipart, part

ADA = "ada@players.example"


def envelope(*headers, trusted_server=""):
    return read_envelope("\r\n".join(headers).encode(), trusted_server=trusted_server)


def test_the_headers_alone_are_enough():
    assert envelope(
        "Delivered-To: GM+K3y@pbp.example",
        'From: "Lund, Ada" <Ada@Players.Example>',
        'To: "gm@pbp.example" <gm@pbp.example>, Friends: bo@players.example;',
        "Cc: gm@pbp.example (again)",
        "Subject: =?utf-8?q?Re=3A_Natt_p=C3?=\r\n =?utf-8?q?=A5?= Røros",
        "Message-ID: m3@players.example",
        "In-Reply-To: <m2@pbp.example> (the GM's message)",
        "References: <m0@pbp.example>\r\n\t<m1@pbp.example> <m2@pbp.example>",
    ) == Envelope(
        sender=ADA,
        sender_name="Lund, Ada",
        recipients=("gm@pbp.example", "bo@players.example", "gm+k3y@pbp.example"),
        subject="Re: Natt på Røros",
        message_id="<m3@players.example>",
        references=("<m2@pbp.example>", "<m1@pbp.example>", "<m0@pbp.example>"),
        automatic=False,
        dmarc="none",
    )


@pytest.mark.parametrize(
    ("written", "sender"),
    [
        (f"{ADA} (Ada)", ADA),
        (f"Lund, Ada <{ADA}>", ADA),
        (f"{ADA} <{ADA}>", ADA),
        (f'"bo@players.example"<{ADA}>', ADA),
        (f'"\\" <bo@players.example>" <{ADA}>', ADA),
        (f"=?utf-8?q?<bo@players.example>?= <{ADA}>", ADA),
        (f"bo@players.example <{ADA}>", ""),
        (f"{ADA}, bo@players.example", ""),
        (f"{ADA}\r\nFrom: bo@players.example", ""),
        (f'<"x"{ADA}>', ""),
        (f"{ADA}@evil.example", ""),
        ("ada@", ""),
        ("<>", ""),
    ],
)
def test_there_is_a_sender_only_if_there_is_exactly_one(written, sender):
    assert envelope(f"From: {written}").sender == sender


def test_broken_headers_are_read_as_far_as_they_go():
    found = envelope("Message-ID: <>", "Subject: =?utf-8?b?A?= =?nonsense?q?x?= vote\x1b Bo")
    assert found.message_id == ""
    assert found.subject.endswith(" vote Bo")


PASS = "dmarc=pass (p=NONE; sp=NONE) header.from=players.example"
MICROSOFT = (
    "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=x;dmarc=pass action=none header.from=players.example;"
)


@pytest.mark.parametrize(
    ("trusted_server", "results", "verdict"),
    [
        ("mx.example", [f"mx.example; dkim=pass header.b=a/b+; {PASS}"], "pass"),
        ("MX.example", ["mx.example 1; DMARC=Pass header.from=Players.Example"], "pass"),
        (
            "mx.example",
            ["other.example; dmarc=fail", "a.mx.example; spf=pass", f"a.mx.example; {PASS}"],
            "pass",
        ),
        ("mx.example", ["mx.example; dmarc=pass policy.policy-from=p header.from=players.example"], "pass"),
        ("mx.example", ["mx.example; dmarc=fail header.from=players.example", f"mx.example; {PASS}"], "fail"),
        ("mx.example", ["mx.example; dmarc=none header.from=players.example", f"mx.example; {PASS}"], "none"),
        ("mx.example", ["mx.example; spf=pass", "other.example; spf=pass", f"mx.example; {PASS}"], "none"),
        ("mx.example", ["a.mx.example; spf=pass", f"b.mx.example; {PASS}"], "none"),
        ("mx.example", ["mx.example; dmarc=pass header.from=evil.example"], "none"),
        ("mx.example", ["mx.example; dmarc=pass"], "none"),
        ("mx.example", ["mx.example; dmarc=@@", f"mx.example; {PASS}"], "none"),
        ("mx.example", [f"evilmx.example; {PASS}", f"mx.example.evil.example; {PASS}"], "none"),
        ("mx.example", [f"mx.example; spf=pass (from ; {PASS};) smtp.mailfrom=x"], "none"),
        ("mx.example", [f'mx.example; spf=pass smtp.mailfrom="; {PASS};"@evil.example'], "none"),
        ("mx.example", [MICROSOFT], "none"),
        ("microsoft", [MICROSOFT], "pass"),
        ("microsoft", [f"mx.microsoft.com 1; {MICROSOFT}"], "pass"),
        ("microsoft", ["spf=none;dmarc=fail action=oreject header.from=players.example", MICROSOFT], "fail"),
        ("microsoft", ["spf=none", MICROSOFT], "none"),
        ("microsoft", [MICROSOFT.replace("=pass action", "=bestguesspass action")], "none"),
        ("", [f"; {PASS}", MICROSOFT], "none"),
    ],
)
def test_only_the_receiving_servers_word_on_the_from_domain_counts(trusted_server, results, verdict):
    headers = [f"Authentication-Results: {result}" for result in results]
    assert envelope(*headers, f"From: {ADA}", trusted_server=trusted_server).dmarc == verdict


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied (vacation)",
        "Return-Path: <>",
        "Precedence: bulk",
        "List-Id: <news.shop.example>",
        "X-Autoreply: yes",
        "X-Apple-Action: VACATION",
        "Content-Type: multipart/report; report-type=disposition-notification",
        "From: Mail Delivery System <MAILER-DAEMON@players.example>",
        "From: MAILER-DAEMON",
        "From: no-reply@shop.example",
        "Subject: Automatic reply: Night 1",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique=C2=A0=3A?= Night 1",
        "Subject: Undeliverable: Night 1",
    ],
)
def test_automatic_mail_is_known_by_its_headers(header):
    assert envelope(header).automatic


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: no",
        "X-Auto-Response-Suppress: All",
        "Precedence: normal",
        f"Return-Path: <{ADA}>",
        f"From: Postmaster General <{ADA}>",
        "Subject: Out of office next week, so I vote Bo",
        "Subject: Fwd: Undeliverable: Night 1",
    ],
)
def test_a_persons_mail_is_not_automatic(header):
    assert not envelope(header).automatic


DAEMON = b"From: mailer-daemon@pbp.example\nSubject: About your mail\n"


@pytest.mark.parametrize(("action", "bounced"), [("failed", (ADA,)), ("delayed", ()), ("delivered", ())])
def test_a_delivery_report_names_only_addresses_that_failed_for_good(action, bounced):
    status = f"Reporting-MTA: dns; x\n\nFinal-Recipient: rfc822; Ada@players.example\nAction: {action}\n"
    report = multipart("report", part(f"<{ADA}>: see below"), part(status, "message/delivery-status"))
    assert read_mail(DAEMON + report).bounced == bounced


@pytest.mark.parametrize(
    ("text", "bounced"),
    [("It could not be delivered.", (ADA,)), ("It is delayed. We will keep trying.", ())],
)
def test_a_bounce_in_plain_words_is_read_too(text, bounced):
    assert read_mail(DAEMON + part(f"{text}\n\n<{ADA}>:\nMailbox closed")).bounced == bounced


def test_a_person_cannot_make_another_seem_to_bounce_by_writing_so():
    assert (
        read_mail(mail("Delivery to the following recipient failed permanently:\n\nbo@x.example")).bounced
        == ()
    )


@pytest.mark.parametrize(
    "prefix", ["Re: ", "RE:", "Re[2]: Fwd: ", "SV: AW: ", "RE : ", "[EXT] Re: ", "回复：", "R: "]
)
def test_a_replys_prefixes_are_known(prefix):
    assert is_reply(f"{prefix}[k3y] Night 1")
    assert bare_subject(f"{prefix}[k3y] Night 1") == "[k3y] Night 1"


@pytest.mark.parametrize("subject", ["vote Bo", "Vote: Bo", "Revive: Bo", "[k3y] rez: Bo", "i: Bo", ""])
def test_a_subject_of_ones_own_is_no_reply(subject):
    assert not is_reply(subject)
    assert bare_subject(subject) == subject
