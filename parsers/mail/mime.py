"""A mail's headers and parts, parsed leniently and within limits.

This uses the `email` package's old policy, since the new one is many times slower and raises on bad headers.
"""

import codecs
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

from bs4 import UnicodeDammit

from parsers.limits import MAX_MAIL_BYTES, MAX_NESTING, Unreadable

MAX_LINES = 200_000
MAX_PARTS = 1000
MAX_HEAD_BYTES = 200_000
MAX_HEADER_CHARACTERS = 4000
MAX_PARAMETER_CHARACTERS = 1000

END_OF_HEAD = re.compile(rb"\n\r?\n")
ENCODED_WORD = r"=\?[^?\s]+\?[bBqQ]\?[ ->@-~]*\?="
ENCODED_WORDS = re.compile(rf"{ENCODED_WORD}(?:\s*{ENCODED_WORD})*")
INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
# What clients mean by these labels, after the WHATWG Encoding Standard. Punycode takes quadratic time.
CHARSETS = {
    "iso-8859-1": "windows-1252",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-9": "windows-1254",
    "windows-874": "cp874",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "windows-31j": "cp932",
    "punycode": "utf-8",
    "idna": "utf-8",
}

Headers = dict[str, list[str]]
"""Each header's unfolded values by its lower-case name, from the top down."""


class _Policy(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        # Splitting a header into its parameters takes quadratic time.
        return value[:MAX_PARAMETER_CHARACTERS].strip()


class _Part(Message):
    """The parser attaches each part as it begins, so a limit stops it before the work is done."""

    depth = 0
    numbers: Iterator[int] | None = None
    """Shared by all the parts of one mail."""

    def attach(self, payload: Message | str) -> None:
        self.numbers = self.numbers or itertools.count(1)
        if self.depth >= MAX_NESTING:
            raise Unreadable(f"the mail's parts are nested more than {MAX_NESTING} deep")
        if next(self.numbers) > MAX_PARTS:
            raise Unreadable(f"the mail has more than {MAX_PARTS:,} parts")
        if isinstance(payload, _Part):
            payload.depth, payload.numbers = self.depth + 1, self.numbers
        super().attach(payload)


PARSER = BytesParser(_Part, policy=_Policy())


def parse(raw: bytes) -> Message:
    if len(raw) > MAX_MAIL_BYTES:
        raise Unreadable(f"the mail is larger than {MAX_MAIL_BYTES // 1_000_000} MB")
    if len(raw) > MAX_HEAD_BYTES and not END_OF_HEAD.search(raw, 0, MAX_HEAD_BYTES):
        raise Unreadable(f"the mail's headers are larger than {MAX_HEAD_BYTES // 1000} KB")
    if len(raw) > MAX_LINES:
        check_lines(max(raw.count(b"\n"), raw.count(b"\r")))
    try:
        return PARSER.parsebytes(_from_first_header(raw))
    except Unreadable:
        raise
    except (TypeError, ValueError) as error:  # from a malformed RFC 2231 parameter
        raise Unreadable("the mail's Content-Type header is malformed") from error


def parse_head(raw: bytes) -> Message:
    head = _from_first_header(raw[:MAX_HEAD_BYTES])
    return PARSER.parsebytes(END_OF_HEAD.split(head, maxsplit=1)[0], headersonly=True)


def _from_first_header(raw: bytes) -> bytes:
    return raw.removeprefix(codecs.BOM_UTF8).lstrip()


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise Unreadable(f"the mail has more than {MAX_LINES:,} lines")


def headers_of(message: Message) -> Headers:
    headers: Headers = {}
    for name, value in message.raw_items():
        if not value.isascii():
            value = decoded(value.encode("ascii", "surrogateescape"))
        headers.setdefault(name.lower(), []).append(" ".join(value.split()))
    return headers


def first(headers: Headers, name: str) -> str:
    return headers.get(name, [""])[0]


def decoded(data: bytes, charset: str | None = None) -> str:
    if not data or (charset in (None, "utf-8", "us-ascii") and data.isascii()):
        return data.decode()
    declared = [CHARSETS.get(charset, charset)] if charset else []
    return UnicodeDammit(data, user_encodings=[*declared, "utf-8", "windows-1252"]).unicode_markup or ""


def bytes_of(part: Message) -> bytes:
    """A part's content. That of an attached mail is the mail."""
    data = part.get_payload(decode=True)
    if isinstance(data, bytes):
        return data
    return b"".join(inner.as_bytes() for inner in part.get_payload() or () if isinstance(inner, Message))


def text_of(part: Message) -> str:
    return "" if part.is_multipart() else decoded(bytes_of(part), part.get_content_charset())


def may_have(part: Message, parameter: str) -> bool:
    """Far quicker than splitting its headers into their parameters."""
    return parameter in f"{part['content-type']} {part['content-disposition']}".lower()


def file_name(part: Message) -> str:
    if not may_have(part, "name"):
        return ""
    name = part.get_filename("")
    with suppress(UnicodeEncodeError):  # some programs send the name's bytes as they are
        name = decoded(name.encode("ascii", "surrogateescape"))
    return header_text(name)


def header_text(value: str) -> str:
    """A header as its reader sees it, on one line."""
    text = ENCODED_WORDS.sub(_decode_words, value[:MAX_HEADER_CHARACTERS])
    return INVISIBLE.sub("", " ".join(text.split()))


def _decode_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    return "".join(decoded(data, charset) if isinstance(data, bytes) else data for data, charset in pieces)
