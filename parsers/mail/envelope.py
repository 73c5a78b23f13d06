"""What a mail's headers say about it."""

import re
from dataclasses import dataclass

from parsers.mail.automatic import is_automatic
from parsers.mail.dmarc import Verdict, dmarc_verdict
from parsers.mail.mime import (
    ENCODED_WORDS,
    MAX_HEADER_CHARACTERS,
    Headers,
    first,
    header_text,
    headers_of,
    parse_head,
)

RECIPIENT_HEADERS = (
    "to",
    "cc",
    "delivered-to",
    "x-original-to",
    "envelope-to",
    "x-delivered-to",
    "resent-to",
)
QUOTED_OR_COMMENT = re.compile(r'"(?>(?:[^"\\]|\\.)*)"|\((?>(?:[^()\\]|\\.)*)\)')
ADDRESS = re.compile(r'(?<![^\s<,;:])[^\s<>()\[\],;:"\\@]++@[^\s<>()\[\],;:"\\@]++(?![^\s>,;])')
MESSAGE_ID = re.compile(r"<[!-;=?-~]+>")


@dataclass(frozen=True)
class Envelope:
    sender: str
    """In lower case. Empty unless the mail names exactly one."""
    sender_name: str
    recipients: tuple[str, ...]
    """In lower case, with their plus tags."""
    subject: str
    message_id: str
    """With its angle brackets, as are the references."""
    references: tuple[str, ...]
    """The mails that this one answers, nearest first."""
    automatic: bool
    dmarc: Verdict


def read_envelope(raw: bytes, *, trusted_server: str = "") -> Envelope:
    """Needs only the headers, and reads any bytes at all."""
    return envelope_of(headers_of(parse_head(raw)), trusted_server)


def envelope_of(headers: Headers, trusted_server: str) -> Envelope:
    sender = _sender(headers.get("from", []))
    subject = header_text(first(headers, "subject"))
    recipients = (
        address
        for name in RECIPIENT_HEADERS
        for value in headers.get(name, ())
        for address in _addresses(_without_names(value))
    )
    references = MESSAGE_ID.findall(first(headers, "in-reply-to"))
    references += reversed(MESSAGE_ID.findall(first(headers, "references")))
    message_id = MESSAGE_ID.search(f"<{first(headers, 'message-id')}>")  # some clients omit the brackets
    return Envelope(
        sender=sender,
        sender_name=_name(first(headers, "from")),
        recipients=tuple(dict.fromkeys(recipients)),
        subject=subject,
        message_id=message_id[0] if message_id else "",
        references=tuple(dict.fromkeys(references)),
        automatic=is_automatic(headers, subject),
        dmarc=dmarc_verdict(headers, sender, trusted_server),
    )


def _sender(values: list[str]) -> str:
    """With two senders, the server may have vouched for one while we believe the other."""
    if len(values) != 1 or len(values[0]) > MAX_HEADER_CHARACTERS:
        return ""
    bare = _without_names(values[0])
    addresses = _addresses(bare)
    return addresses[0] if len(set(addresses)) == 1 and len(addresses) == bare.count("@") else ""


def _without_names(value: str) -> str:
    """Blank out the places where a name can pose as an address. What touched a name is no address."""
    value = QUOTED_OR_COMMENT.sub(
        lambda found: '"' if found[0].startswith('"') else " ", value[:MAX_HEADER_CHARACTERS]
    )
    return ENCODED_WORDS.sub('"', value)


def _addresses(bare: str) -> list[str]:
    return [address.lower() for address in ADDRESS.findall(bare) if address.isprintable()]


def _name(value: str) -> str:
    name = value.rpartition("<")[0] or value.partition("(")[2].removesuffix(")")
    return header_text(name.strip().strip('"').replace('\\"', '"'))
