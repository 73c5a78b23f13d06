"""Reads a whole mail."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from parsers.mail.automatic import bounced_addresses
from parsers.mail.echoes import SentBefore
from parsers.mail.envelope import Envelope, envelope_of
from parsers.mail.lines import Line, joined
from parsers.mail.mime import headers_of, parse
from parsers.mail.parts import texts_of
from parsers.mail.quotes import check_length, own_passages
from parsers.mail.signatures import without_signatures
from parsers.words import OwnWords


@dataclass(frozen=True)
class Mail:
    envelope: Envelope
    words: OwnWords
    """From the body, and then from each attached text file."""
    bounced: tuple[str, ...]
    """The addresses that this mail reports as having failed for good."""


def read_mail(
    raw: bytes, *, trusted_server: str = "", sent_before: Callable[[Envelope], Iterable[str]] | None = None
) -> Mail:
    """Raises Unreadable for a mail that is past a limit or whose parts are broken.

    `sent_before` gives the plain texts that we sent this person. It is called once at most.
    """
    message = parse(raw)
    headers = headers_of(message)
    envelope = envelope_of(headers, trusted_server)
    sent = SentBefore(lambda: sent_before(envelope) if sent_before else ())
    lines: list[Line] = []
    characters = 0
    for text in texts_of(message):
        own = list(without_signatures(own_passages(text, sent), envelope))
        characters += sum(len(line.text) + 1 for line in own if line.text)
        check_length(characters - 1)
        lines += own
    words = joined(lines)
    bounced = bounced_addresses(message, headers, envelope.subject, words.text) if envelope.automatic else ()
    return Mail(envelope, words, bounced)
