"""Recognises what a client writes above a quote: an attribution, a block of headers or a divider."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from parsers.mail import phrases
from parsers.mail.lines import QUOTE_OPENS

MAX_LINE = 400
MAX_ATTRIBUTION_LINES = 5
MAX_HEADER_LINES = 30
MAX_WRAPPED_LINES = 2

FLAGS = re.IGNORECASE | re.VERBOSE
YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
NUMERIC_DATE = r"(?<!\d)\d{1,4}[./-]\ ?\d{1,2}[./-]\ ?\d{1,4}"
DATE = re.compile(rf"{YEAR}|{NUMERIC_DATE}", FLAGS)
TIME = re.compile(r"(?<![\d.])\d{1,2}[:.h]\d\d(?!\d)")
ADDRESS = re.compile(r"\w@[\w-]+\.\w")
WROTE = re.compile(phrases.WROTE, FLAGS)
ON_DATE = re.compile(rf"(?:{phrases.ON})\ (?:[^\s\d]{{1,12}}\ ){{0,3}}\d", re.VERBOSE)
STARTS_WITH_DATE = re.compile(
    rf"[-\s]*+(?:(?:{phrases.ON}|在)\ ?)?(?:[^\s\d]{{2,12}},?\ ){{0,2}}"
    rf"(?:{NUMERIC_DATE}|\d{{1,2}}\S{{0,3}}\ (?:[^\s\d]{{1,12}}\ ){{0,3}}{YEAR}|\d{{4}}[年년])",
    re.VERBOSE,
)
NAME_WROTE = re.compile(
    r"(?:[A-Z][\w.'-]* ){1,3}(?:wrote|writes|schrieb|schreef|skrev|a écrit) ?:|Quoting .*@.*:"
)
DIVIDER = re.compile(
    rf"[-_=*\#\s]*+(?:(?P<forward>{phrases.FORWARDED_MESSAGE})|{phrases.ORIGINAL_MESSAGE})\ ?[-_=*\#:：\s]*+",
    FLAGS,
)
LABELLED = re.compile(r"\*{0,2}([^\W\d_][^:：*\d]{0,24}?) ?\*{0,2}[:：](.*)")
KINDS = {label.strip(): kind for kind, labels in phrases.HEADER_LABELS.items() for label in labels.split("|")}


class Kind(Enum):
    HINT = auto()
    """Passes for an attribution only if a marked quote follows."""
    ATTRIBUTION = auto()
    DIVIDER = auto()
    HEADERS = auto()
    FORWARD = auto()


class Introduction(NamedTuple):
    kind: Kind
    end: int
    """The line after its last."""
    own: str = ""
    """The author's words that run into it on its first line."""


def introduction_at(texts: Sequence[str], start: int) -> Introduction | None:
    """`texts` are a mail's lines, stripped."""
    text = texts[start]
    if text == QUOTE_OPENS:
        return Introduction(Kind.FORWARD, start + 1)
    if len(text) > MAX_LINE:
        return None
    if (divider := DIVIDER.fullmatch(text)) and not (text[0].isalpha() and text[-1].isalnum()):
        return Introduction(Kind.FORWARD if divider["forward"] else Kind.DIVIDER, start + 1)
    return _header_block(texts, start) or _attribution(texts, start)


def _attribution(texts: Sequence[str], start: int) -> Introduction | None:
    text = texts[start]
    if kind := _attribution_kind(text):
        return Introduction(kind, start + 1, _run_in(text))
    if not (STARTS_WITH_DATE.match(text) or ("<" in text and (ADDRESS.search(text) or text.endswith("<")))):
        return None
    for end in range(start + 1, min(start + 2 * MAX_ATTRIBUTION_LINES, len(texts))):
        more = texts[end]
        in_address = text.count("<") > text.count(">")
        if not more and not in_address and not "".join(texts[end : end + 2]).startswith("<"):
            return None
        if (more.startswith(">") and not in_address) or len(text) + len(more) > MAX_LINE:
            return None
        if STARTS_WITH_DATE.match(more) and (DATE.search(text) or not WROTE.search(text)):
            return None  # an attribution begins there, so this line is the author's
        text = f"{text} {more}"
        if kind := _attribution_kind(text):
            return Introduction(kind, end + 1, _run_in(texts[start]))
    return None


def _attribution_kind(text: str) -> Kind | None:
    """A player may write "Bo wrote:" or name a time, so it takes a full date or an address to be sure."""
    if ":" not in text and "@" not in text and "：" not in text and not text.endswith("--"):
        return None
    dated, addressed = bool(DATE.search(text)), bool(ADDRESS.search(text))
    if not (dated or addressed):
        return Kind.HINT if NAME_WROTE.fullmatch(text) else None
    timed, closed = dated and bool(TIME.search(text)), text.endswith((":", "：", "--"))
    if wrote := WROTE.search(text):
        if closed and (addressed or timed):
            return Kind.ATTRIBUTION
        # Yahoo runs the quote on after the colon, and some clients leave the colon out.
        if timed and (addressed or ON_DATE.search(text)) and text[wrote.end() :].lstrip()[:1] in ":,":
            return Kind.ATTRIBUTION
        return Kind.HINT if closed else None
    if addressed and dated and (closed or text.endswith(">")):
        return Kind.ATTRIBUTION if timed and STARTS_WITH_DATE.match(text) else Kind.HINT
    return Kind.HINT if closed and timed and STARTS_WITH_DATE.match(text) and "," in text else None


def _run_in(text: str) -> str:
    """Some apps put no line break between the reply and "On ... wrote:"."""
    wrote = WROTE.search(text)
    starts = [found.start() for found in ON_DATE.finditer(text, 0, wrote.start() if wrote else len(text))]
    dated = [start for start in starts if STARTS_WITH_DATE.match(text, start)]
    return text[: dated[-1]].rstrip("- ") if dated else ""


def _header_block(texts: Sequence[str], start: int) -> Introduction | None:
    """ "From: Zone 3" over "To: Zone 4" is an order, so it takes an address or a full date as well."""
    fields = _fields(texts, start)
    if len(fields) < 2:
        return None
    values = {kind: value for kind, value, _ in fields}
    addressed, date = ADDRESS.search(values.get("from", "")), values.get("date", "")
    if "from" in values:
        timed = DATE.search(date) and TIME.search(date)
        is_block = addressed or timed or (DATE.search(date) and len(values) > 3)
        is_block = is_block or ("subject" in values and ADDRESS.search(values.get("to", "")))
    else:  # perhaps in a language that we have no labels for
        is_block = (
            len(fields) > 2 and ADDRESS.search(fields[0][1]) and fields[0][0] not in phrases.HEADER_LABELS
        )
        is_block = is_block and any(DATE.search(value) and TIME.search(value) for _, value, _ in fields[1:])
    return Introduction(Kind.HEADERS, fields[-1][2] + 1) if is_block else None


def _fields(texts: Sequence[str], start: int) -> list[tuple[str, str, int]]:
    """The kind, value and line of each "Label: value" in a row. An unknown label is its own kind."""
    fields: list[tuple[str, str, int]] = []
    kinds: list[str] = []
    wrapped = 0
    for number in range(start, min(start + MAX_HEADER_LINES, len(texts))):
        text = texts[number][:MAX_LINE]
        if labelled := LABELLED.match(text):
            label = labelled[1].strip().lower()
            kind = KINDS.get(label, label)
            if kind == "from" and kinds and kinds[0] not in ("date", "subject", "to"):
                break
            if kind in kinds and kind != "other":
                # Unless we began at its top, the real block begins further down.
                return fields if kinds[0] == "from" else []
            if "from" in kinds and label not in KINDS and wrapped + (not texts[number - 1]):
                break
            fields.append((kind, labelled[2], number))
            kinds.append(kind)
            wrapped = 0
        elif kinds[:1] != ["from"] or wrapped == MAX_WRAPPED_LINES or "subject" in kinds:
            break
        elif text:
            if not texts[number - 1]:
                break
            wrapped += 1
    return fields
