"""The GM's reply by mail: "1", "reject" or an order after each review's label, or words for a letter."""

import re
from collections.abc import Collection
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
_LONE_LABEL = re.compile(r"(?i)^\s*a[:)]\s*")
_NUMBER_LABEL = re.compile(r"(?im)^[ \t]*(?:letter[ \t]*)?#?(\d{1,9})[ \t]*(?:\)|:(?!\d\d\b))[ \t]*")
_ABSENT = re.compile(
    r"(?i)\b(?:out of (?:the )?office|on (?:\w+ )?(?:leave|holiday|vacation)"
    r"|auto(?:mat\w+)?[ -]?(?:reply|response)"
    r"|(?:thank you|thanks) for (?:your (?:e-?)?(?:mail|message)|writing|contacting)|received your"
    r"|(?:am|['’]m|be) (?:currently )?(?:away|back|out|unavailable|travell?ing)|my return|limited access)\b"
)


@dataclass(frozen=True)
class Decision:
    number: int | None = None
    agrees: bool = False
    reject: bool = False
    text: str = ""
    """The corrected order, the ruling, or the reason for rejecting."""

    @property
    def is_own_words(self) -> bool:
        return self.number is None and not (self.agrees or self.reject)

    @property
    def is_narration(self) -> bool:
        """Words alone, with nothing to show that they were meant as an answer."""
        return self.is_own_words and not _EFFECT.search(self.text)


def has_label(text: str) -> bool:
    return bool(_LONE_LABEL.match(after_greeting(text)))


def sounds_absent(text: str) -> bool:
    return bool(_ABSENT.search(text))


def says_send(text: str) -> bool:
    return bool(
        re.fullmatch(r"(?i)(?:yes\W+)?send(?: it)?(?:,? please)?\W*", after_greeting(text).partition("\n")[0])
    )


def says_all_ok(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:all )?ok(?:ay)?\W*", text.strip().partition("\n")[0]))


def says_close(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)close\W*", text.strip().partition("\n\n")[0]))


def read_answers(text: str, numbers: Collection[int]) -> dict[int, str]:
    """The words after each letter's number. Any other number ends an answer too, so none goes astray."""
    labels = list(_NUMBER_LABEL.finditer(text))
    if not any(int(label[1]) in numbers for label in labels):
        return {}
    if len(numbers) == 1:  # Then other numbers are the GM's own list, and so is this one unless it leads.
        leads = int(labels[0][1]) in numbers and not after_greeting(text[: labels[0].start()])
        labels = labels[:1] if leads else []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    answers: dict[int, str] = {}
    for label, end in zip(labels, ends, strict=False):
        number = int(label[1])
        answers[number] = f"{answers.get(number, '')}\n{text[label.end() : end]}".strip()
    return answers


def read_decisions(text: str, items: int) -> dict[int, Decision]:
    """By each item's place in the mail, from 0."""
    if items == 1:
        text = _LONE_LABEL.sub("", after_greeting(text)) if has_label(text) else text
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
