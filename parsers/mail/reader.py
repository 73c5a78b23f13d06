"""Reads a whole mail."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from parsers.limits import Unreadable
from parsers.mail.attachments import Attachment, unread_attachments
from parsers.mail.bounces import Bounce, bounce_of
from parsers.mail.echoes import SentBefore
from parsers.mail.envelope import Envelope, envelope_of
from parsers.mail.leaves import Leaves, leaves_of
from parsers.mail.lines import Line, joined
from parsers.mail.mime import bytes_of, headers_of, parse
from parsers.mail.parts import lines_of_part
from parsers.mail.quotes import check_length, own_passages
from parsers.mail.reactions import is_reaction
from parsers.mail.signatures import without_signatures
from parsers.words import OwnWords


@dataclass(frozen=True)
class Mail:
    envelope: Envelope
    """An emoji reaction is `automatic` here, though its headers alone don't show it."""
    words: OwnWords
    """From the body, and then from each attached text file."""
    unread: tuple[Attachment, ...] = ()
    bounce: Bounce | None = None

    @property
    def bounced(self) -> tuple[str, ...]:
        """The addresses that this mail reports as being at fault."""
        return self.bounce.addresses if self.bounce and not self.bounce.of_account else ()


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

    def own(lines: list[Line]) -> list[Line]:
        return list(without_signatures(own_passages(lines, sent), envelope))

    with _malformed_as_unreadable():
        leaves = leaves_of(message)
        words = _own_words(leaves, own)
        if envelope.automatic:
            return Mail(envelope, words, bounce=bounce_of(message, headers, envelope, words.text))
        if is_reaction(leaves, words.text):
            return Mail(replace(envelope, automatic=True), words)
        return Mail(envelope, words, unread_attachments(leaves, own))


def attachment_bytes(raw: bytes, number: int) -> bytes:
    """The content of the one of `Mail.unread` that has this number."""
    with _malformed_as_unreadable():
        files = leaves_of(parse(raw)).other_files
        if not 0 <= number < len(files):
            raise Unreadable("the mail has no such attachment")
        return bytes_of(files[number])


def _own_words(leaves: Leaves, own: Callable[[list[Line]], list[Line]]) -> OwnWords:
    lines: list[Line] = []
    characters = 0
    for parts in leaves.body, *([file] for file in leaves.text_files):
        kept = own([line for part in parts for line in lines_of_part(part)])
        characters += sum(len(line.text) + 1 for line in kept if line.text)
        check_length(characters - 1)
        lines += kept
    return joined(lines)


@contextmanager
def _malformed_as_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except (TypeError, ValueError) as error:  # from a malformed RFC 2231 parameter
        raise Unreadable("a header of one of the mail's parts is malformed") from error
