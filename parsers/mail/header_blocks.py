"""Recognises the "From: ... Sent: ..." block that Outlook and others put above a quote, and its divider."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from parsers.mail import phrases
from parsers.mail.introduction import ADDRESS, DATE, MAX_LINE, TIME, Introduction, Kind
from parsers.mail.subjects import is_reply

MAX_LINES = 30
MAX_WRAPPED_LINES = 2

FLAGS = re.IGNORECASE | re.VERBOSE
DIVIDER_WORDS = rf"(?:(?P<forward>{phrases.FORWARDED_MESSAGE})|{phrases.ORIGINAL_MESSAGE})"
DIVIDER = re.compile(rf"[-_=*\#\s]*+{DIVIDER_WORDS}[-_=*\#:：\s]++", FLAGS)
RUN_IN_DIVIDER = re.compile(rf"(?<!-)-{{4,}}+\ ?{DIVIDER_WORDS}\ ?-{{4}}", FLAGS)
LABELLED = re.compile(r"\*{0,2}([^\W\d_][^:：*\d]{0,24}?) ?\*{0,2}[:：](.*)")
LABEL_INSIDE = re.compile(r"(\w{1,14}) ?[:：]")
MEANINGS = {
    label.strip(): meaning for meaning, labels in phrases.HEADER_LABELS.items() for label in labels.split("|")
}


class Field(NamedTuple):
    meaning: str
    """A key of `HEADER_LABELS`, or else the label itself."""
    value: str
    line: int


def divider_at(texts: Sequence[str], start: int) -> Introduction | None:
    text = texts[start]
    divider = DIVIDER.fullmatch(text[: MAX_LINE + 1]) or ("----" in text and RUN_IN_DIVIDER.search(text))
    if not divider:
        return None
    return Introduction(
        Kind.FORWARD if divider["forward"] else Kind.DIVIDER, start + 1, text[: divider.start()]
    )


def header_block_at(texts: Sequence[str], start: int) -> Introduction | None:
    if not (fields := _fields(texts, start)):
        return None
    if _is_known_block(fields) or _is_foreign_block(fields) or _is_block_on_one_line(fields[0]):
        return Introduction(Kind.HEADERS, fields[-1].line + 1)
    return None


def _is_known_block(fields: list[Field]) -> bool:
    """An order may be "From: Zone 3" over "To: Zone 4", so it takes an address or a real date as well."""
    values = {field.meaning: field.value for field in fields if field.meaning in phrases.HEADER_LABELS}
    if "from" not in values or len(values) < 2 or fields[0].meaning not in values:
        return False
    date = values.get("date", "")
    if ADDRESS.search(values["from"]) or (DATE.search(date) and TIME.search(date)):
        return True
    return "subject" in values and bool(
        DATE.search(date)
        or TIME.search(date)
        or ADDRESS.search(values.get("to", ""))
        or (date and is_reply(values["subject"]))
    )


def _is_foreign_block(fields: list[Field]) -> bool:
    """In a language that we have no labels for, it is a name with its address, and then a date and time."""
    first, *others = fields
    return (
        len(others) >= 2
        and first.meaning not in phrases.HEADER_LABELS
        and bool(ADDRESS.search(first.value) and first.value.endswith((">", "]")))
        and any(DATE.search(field.value) and TIME.search(field.value) for field in others)
    )


def _is_block_on_one_line(first: Field) -> bool:
    """Some apps lose the line breaks when they turn their HTML into text."""
    if first.meaning != "from" or not ADDRESS.search(first.value):
        return False
    return len({MEANINGS.get(label.lower()) for label in LABEL_INSIDE.findall(first.value)} - {None}) >= 2


def _fields(texts: Sequence[str], start: int) -> list[Field]:
    """Each "Label: value" in a row, over blank lines and wrapped values."""
    fields: list[Field] = []
    meanings: list[str] = []
    wrapped = 0
    for line in range(start, min(start + MAX_LINES, len(texts))):
        text = texts[line][:MAX_LINE]
        if labelled := LABELLED.match(text):
            label = labelled[1].strip().lower()
            meaning = MEANINGS.get(label, label)
            if meaning in meanings and meaning != "other":
                # Unless we began at its top, the real block begins further down.
                return fields if meanings[0] == "from" else []
            if "from" in meanings and label not in MEANINGS and (wrapped or not texts[line - 1]):
                break
            fields.append(Field(meaning, labelled[2], line))
            meanings.append(meaning)
            wrapped = 0
        elif "from" not in meanings or wrapped == MAX_WRAPPED_LINES or (text and not texts[line - 1]):
            break
        elif text:
            wrapped += 1
    return _without_own_lead(fields)


def _without_own_lead(fields: list[Field]) -> list[Field]:
    """A block that is whole from its "From:" on does not begin with the author's "To: Bo" above that."""
    meanings = [field.meaning for field in fields]
    is_whole_below = "from" in meanings[1:] and "date" in meanings[meanings.index("from") :]
    return [] if is_whole_below and not ADDRESS.search(fields[0].value) else fields
