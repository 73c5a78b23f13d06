"""The GM's reply to a mail of reviews: "1", "reject" or a corrected order, each after its item's letter."""

import re
from dataclasses import dataclass

from parsers.requests import after_greeting, picked_number

# Narration may start "A cave", "I see" or "B-team", so a label needs more than a letter.
_LABEL = re.compile(
    r"(?im)^[ \t]*([a-z])(?:[ \t]*(?:[:)=]+|[.-]+(?=\s|\d\W*$))[ \t]*|[ \t]*(?=\d\W*$)"
    r"|[ \t]+(?=reject\b|ok\W*$)|(?-i:(?<=[B-HJ-NP-Z]))[ \t]+)"
)
_SHORT_ANSWER = re.compile(r"(?i)\b([a-z]) ?[:.)=-]? ?(\d|ok|reject)\b[ ,;.]*")
_ROW_OF_ANSWERS = re.compile(r"(?im)^[ \t]*(?:[a-z] ?[:.)=-]? ?(?:\d|ok|reject)\b[ ,;.]*){2,26}\r?$")
_REJECT = re.compile(r"(?is)reject(?:ed)?\b[\s:,.-]*(.*)")
_AGREE = re.compile(r"(?i)(?:ok|okay|yes|agreed?|approved?|accept|admit)\W*")
_EFFECT = re.compile(r"\[[^\[\]]+\]")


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
        text = re.sub(r"(?i)^\s*a[:)]\s*", "", text)
        return {0: _decision(text)} if text.strip() else {}
    text = _ROW_OF_ANSWERS.sub(lambda row: _SHORT_ANSWER.sub(r"\1: \2\n", row[0]), text)
    labels = [match for match in _LABEL.finditer(text) if ord(match[1].upper()) - ord("A") < items]
    ends = [label.start() for label in labels[1:]] + [len(text)]
    parts = {
        ord(label[1].upper()) - ord("A"): text[label.end() : end]
        for label, end in zip(labels, ends, strict=False)
    }
    return {place: _decision(part) for place, part in parts.items() if part.strip()}


def _decision(text: str) -> Decision:
    """A verdict is the first line. With an effect in that paragraph, it is all a ruling of the GM's own."""
    text, answer = text.strip(), after_greeting(text)
    paragraph = answer.partition("\n\n")[0]
    if _EFFECT.search(paragraph):
        return Decision(text=text)
    if rejection := _REJECT.fullmatch(answer):
        return Decision(reject=True, text=rejection[1].partition("\n\n")[0].strip())
    line = paragraph.partition("\n")[0].strip()
    number = int(line) if re.fullmatch(r"[0-9]{1,3}", line) else picked_number(line)
    return Decision(number=number, agrees=bool(_AGREE.fullmatch(line)), text=text)
