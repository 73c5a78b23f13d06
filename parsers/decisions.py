"""The GM's reply to a mail of reviews: "1", "reject" or a corrected order, each after its item's letter."""

import re
from dataclasses import dataclass

from parsers.requests import picked_number

# A letter counts as a label only with punctuation or a plain verdict after it: narration may start "A cave".
_LABEL = re.compile(r"(?im)^[ \t]*([a-z])(?:[ \t]*[:.)=-]+[ \t]*|[ \t]*(?=\d\W*$)|[ \t]+(?=reject\b|ok\W*$))")
_REJECT = re.compile(r"(?is)reject(?:ed)?\b[\s:,.-]*(.*)")
_AGREE = re.compile(r"(?i)(?:ok|okay|yes|agreed?|approved?|accept|admit)\W*")


@dataclass(frozen=True)
class Decision:
    number: int | None = None
    agrees: bool = False
    reject: bool = False
    text: str = ""
    """The corrected order, the ruling, or the reason for rejecting."""


def read_decisions(text: str, items: int) -> dict[int, Decision]:
    """By each item's place in the mail, from 0."""
    if items == 1:
        return {0: _decision(text)} if text.strip() else {}
    labels = [match for match in _LABEL.finditer(text) if ord(match[1].upper()) - ord("A") < items]
    ends = [label.start() for label in labels[1:]] + [len(text)]
    parts = {
        ord(label[1].upper()) - ord("A"): text[label.end() : end]
        for label, end in zip(labels, ends, strict=False)
    }
    return {place: _decision(part) for place, part in parts.items() if part.strip()}


def _decision(text: str) -> Decision:
    text = text.strip()
    if rejection := _REJECT.fullmatch(text):
        return Decision(reject=True, text=rejection[1].partition("\n\n")[0].strip())
    agrees = bool(_AGREE.fullmatch(text.partition("\n")[0]))
    return Decision(number=picked_number(text), agrees=agrees, text=text)
