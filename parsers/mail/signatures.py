"""Leaves out signatures. A sign-off, a list item or a row of dashes is not one."""

import re
from collections.abc import Iterator

from parsers.mail import phrases
from parsers.mail.lines import SIGNATURE_OPENS, Line

POSTSCRIPT = re.compile(r"p\.?p?\.?s\b", re.IGNORECASE)
# Every word must be known, since "Sent from my base to Zone 4" is an order.
SENT_FROM_DEVICE = re.compile(
    rf"""(?:{phrases.SENT_FROM}) (?:\W+(?:{phrases.AROUND_DEVICE})\b)*+ \W+(?:{phrases.DEVICE})\b
    (?:\W+(?:{phrases.AROUND_DEVICE}|{phrases.DEVICE})\b)*+ \W* (?:https?://\S+)?""",
    re.IGNORECASE | re.VERBOSE,
)
MAX_DEVICE_LINE = 200


def without_signatures(passages: list[list[Line]]) -> Iterator[Line]:
    """`passages` are the stretches between quotes. A signature runs to the end of its passage."""
    has_written = False
    for passage in passages:
        signing = doubting = False
        for line in passage:
            text = line.text.strip()
            if (text == "--" and line.text.startswith("-- ")) or text == SIGNATURE_OPENS:
                # With nothing above it, the author may well have typed below the dashes.
                signing, doubting = has_written, True
            elif text == "--":
                doubting = True  # a signature's dashes with their space trimmed, or just a short rule
            elif POSTSCRIPT.match(text):
                signing = doubting = False
                yield line
            elif not signing and not (len(text) < MAX_DEVICE_LINE and SENT_FROM_DEVICE.fullmatch(text)):
                has_written = has_written or bool(text)
                yield line.doubted() if doubting else line
        yield Line("")
