"""Reply keys. A mail's tag is its recipient's key and its number, and stands wherever a reply may keep it."""

import base64
import hmac
import re
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.mail import Envelope, is_reply
from pbp.referee import Referee

_KEY = "[a-z2-7]{12}"
_IN_SUBJECT = re.compile(rf"#({_KEY})\.(\d{{1,9}})")
_IN_REFERENCE = re.compile(rf"^<?({_KEY})\.(\d{{1,9}})@")
_IN_ADDRESS = re.compile(rf"\+({_KEY})()@")
_IN_TEXT = re.compile(rf"(?<=#){_KEY}(?=\.\d)|(?<=\+){_KEY}(?=@)|\b{_KEY}(?=\.\d{{1,9}}@)", re.IGNORECASE)
HIDDEN = "(key hidden)"
"""As long as a key, so that spans into a text stay true."""


@dataclass(frozen=True)
class Tag:
    key: str
    number: str = ""

    def __str__(self) -> str:
        return f"{self.key}.{self.number}"


def derive_key(secret: bytes, *about: str) -> str:
    """60 bits, in one letter case, since providers fold it."""
    return base64.b32encode(hmac.digest(secret, "\n".join(about).encode(), "sha256")).decode().lower()[:12]


def gm_key(referee: Referee) -> str:
    if not referee.store.memos.recall("gm key"):
        renew_gm_key(referee)
    return referee.store.memos.recall("gm key")


def renew_gm_key(referee: Referee) -> None:
    referee.store.memos.remember(
        "gm key", derive_key(referee.new_secret(), "gm", referee.store.memos.recall("gm key"))
    )


def tags_of(envelope: Envelope) -> Iterator[Tag]:
    """Those that best tell which mail is being answered come first."""
    places = [
        (_IN_REFERENCE, envelope.references[:1]),
        (_IN_SUBJECT, [envelope.subject]),
        (_IN_REFERENCE, envelope.references[1:20]),
        (_IN_ADDRESS, envelope.recipients[:20]),
    ]
    for pattern, texts in places:
        for text in texts:
            if match := pattern.search(text.lower()):
                yield Tag(match[1], match[2])


def without_keys(text: str, own_key: str) -> str:
    """People paste our subjects and headers into words that others will read."""
    text = _IN_TEXT.sub(HIDDEN, text) if "#" in text or "@" in text else text
    while found := own_key in text.lower() and re.search(own_key, text, re.IGNORECASE):
        text = text.replace(found[0], HIDDEN)
    return text


def own_subject(subject: str) -> str:
    """The part that the sender wrote for this mail: all of a new subject, or what follows our tag."""
    if match := _IN_SUBJECT.search(subject.lower()):
        return subject[match.end() :].lstrip(") ")
    return "" if is_reply(subject) else subject
