"""Bounces in each provider's shape. Each function takes the mail that is returned, as it was sent."""

import re

GMAIL = "Mail Delivery Subsystem <mailer-daemon@googlemail.com>"


def _header(raw, name):
    return re.search(rf"(?m)^{name}: (.*?)\r?$", raw.decode())[1]


def _report(sender, subject, words, recipient, status, diagnosis, returned, kind="message/rfc822"):
    return (
        (
            f"From: {sender}\nSubject: {subject}\nAuto-Submitted: auto-replied\n"
            "Content-Type: multipart/report; report-type=delivery-status; boundary=part\n\n"
            f"--part\nContent-Type: text/plain; charset=utf-8\n\n{words}\n"
            "--part\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.pbp.example\n\n"
            f"Final-Recipient: rfc822; {recipient}\nAction: failed\nStatus: {status}\n"
            f"Diagnostic-Code: smtp; {diagnosis}\n\n"
            f"--part\nContent-Type: {kind}\n\n"
        ).encode()
        + returned
        + b"\n--part--\n"
    )


def gmail_limit(raw, words="You have reached a limit for sending mail. Your message was not sent."):
    """It names no recipient, and returns nothing."""
    sent = _header(raw, "Message-ID")
    return (
        f"From: {GMAIL}\nSubject: Delivery Status Notification (Failure)\nIn-Reply-To: {sent}\n"
        f"References: {sent}\nContent-Type: text/plain; charset=utf-8\n\n{words}\n"
    ).encode()


def gmail_block(raw, words="** Message blocked **"):
    diagnosis = "Message rejected. For more information, go to\n https://support.google.com/mail/answer/69585"
    subject = "Delivery Status Notification (Failure)"
    return _report(GMAIL, subject, words, _header(raw, "To"), "5.7.1", diagnosis, raw)


def microsoft_block(raw, diagnosis="550 5.1.8 Access denied, bad outbound sender AS(42004)"):
    """Microsoft has put its own Message-ID on the mail."""
    returned = raw.replace(_header(raw, "Message-ID").encode(), b"<AM0PR01@outlook.example>")
    subject, words = f"Unzustellbar: {_header(raw, 'Subject')}", "Ihre Nachricht wurde nicht zugestellt."
    status = diagnosis.split()[1]
    return _report("postmaster@outlook.com", subject, words, _header(raw, "To"), status, diagnosis, returned)


def exim_limit(raw):
    """Plain words, with the mail below them, as a shared web host sends it."""
    recipient = _header(raw, "To")
    return (
        "From: Mail Delivery System <Mailer-Daemon@host.example>\nSubject: Mail delivery failed\n"
        f"X-Failed-Recipients: {recipient}\n\nThe following address(es) failed:\n\n  {recipient}\n"
        "    Domain pbp.example has exceeded the max emails per hour (25/25 (100%)) allowed.\n\n"
        "------ This is a copy of the message, including all the headers. ------\n\n"
        "Return-path: <game@pbp.example>\n"
    ).encode() + raw


def refused(raw, diagnosis="550 5.1.1 No such user"):
    """By the recipient's own server."""
    sender, subject = "MAILER-DAEMON@mx.pbp.example", "Undelivered Mail Returned to Sender"
    head, status = raw.partition(b"\r\n\r\n")[0], diagnosis.split()[1]
    recipient = _header(raw, "To")
    return _report(sender, subject, "It failed.", recipient, status, diagnosis, head, "text/rfc822-headers")


BLOCKS = gmail_limit, gmail_block, microsoft_block, exim_limit
