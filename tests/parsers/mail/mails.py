"""Mails for the tests to read."""

import base64

from parsers.mail import attachment_bytes, read_mail

BASE64 = "Content-Transfer-Encoding: base64\n"
HEAD = "From: Ada Lund <ada@players.example>\nTo: gm@pbp.example\nSubject: Re: Night 1\n"
ATTRIBUTION = "On Mon, Jun 7, 2021 at 9:15 PM The GM <gm@pbp.example> wrote:"


def part(body, kind="text/plain; charset=utf-8", more=""):
    body = body.encode() if isinstance(body, str) else body
    return f"Content-Type: {kind}\n{more}\n".encode() + body


def multipart(subtype, *parts):
    boundary = f"{subtype}{sum(map(len, parts))}"
    body = b"".join(f"--{boundary}\n".encode() + each + b"\n" for each in parts)
    return part(body + f"--{boundary}--\n".encode(), f"multipart/{subtype}; boundary={boundary}")


def mail(content):
    return HEAD.encode() + (part(content) if isinstance(content, str) else content)


def html(body):
    return part(body, "text/html; charset=utf-8")


def words(content, *sent):
    return read_mail(mail(content), sent_before=lambda envelope: sent).words


def own(content, *sent):
    """The own words that are sure to be so, without blank lines."""
    found = words(content, *sent)
    assert not found.maybe_quoted
    return "\n".join(filter(None, found.text.split("\n")))


def doubted(content, *sent):
    found = words(content, *sent)
    return [found.text[start:end] for start, end in found.maybe_quoted]


def attached(name, body, kind="text/plain"):
    return part(body, kind, f'Content-Disposition: attachment; filename="{name}"\n')


def encoded(data, kind, more=""):
    return part(base64.encodebytes(data), kind, BASE64 + more)


def unread(content):
    """The name and the bytes of each attachment that was not read."""
    raw = mail(content)
    return [(file.name, attachment_bytes(raw, file.number)) for file in read_mail(raw).unread]


PICTURE = part("iVBORw0KGgo=", "image/png", BASE64)
