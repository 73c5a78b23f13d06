"""Character sheets: labelled prose, as people really write it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

UNLABELLED = ""

_Heading = tuple[str, str]
"""A label, and how it was typed."""
_NO_HEADING = (UNLABELLED, "")

_BOLD = "\x01"
_SECTION_END = "\x02"
_FOLDS = "hider|spoiler|details|collapse"
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"[\x01\x02]", ""),
        (r"\[img\b[^\[\]]*\][^\[]*\[/img\]", ""),
        (rf"\[(?:{_FOLDS})=[\"']?([^\[\]\n]*?)[\"']?\]", r"\n\1\n"),
        (rf"\[/(?:{_FOLDS})\]", f"\n{_SECTION_END}\n"),
        (rf"\[/?(?:{_FOLDS}|\*|hr|h\d|list|li|center|centre|indent|row)(?:=[^\[\]\n]*)?\]", "\n"),
        (r"\[/?b\]|\*\*|__", _BOLD),
        (r"\[/?(?:i|u|url|colou?r|size|font|sub|sup|left|right|table|cell)(?:=[^\[\]\n]*)?\]", ""),
        (r"^[^\S\n]*[-=_*~]{3,}[^\S\n]*$", ""),
        (r"^[^\S\n]*(?:[-*+–—](?=\s)|[•·◦#]+|\d{1,2}[.)](?=\s))", ""),
        (r"(?<![\w*])[*_]([^*_\n]+)[*_](?!\w)", r"\1"),
    )
]

_LONGEST_LABEL = 60
_LABEL_END = re.compile(rf"[:=：{_BOLD}]|\s[-–—]\s|—|$")
_AFTER_LABEL = re.compile(rf"[\s{_BOLD}]*(?:[:=：]|[-–—](?!\d))?[\s{_BOLD}]*")
_COLON = re.compile(rf"{_BOLD}?[:：]")
_WORD = re.compile(r"[^\W_]+")
_BETWEEN_FIELDS = f",;|/{_BOLD} \t"
_ORNAMENT = re.compile(
    r"\([^()]*\)|['’]s\b|\b(?:the|my|our|first|second|third|fourth|one|two|three|four)\b|\d+(?:st|nd|rd|th)?"
)


@dataclass(frozen=True)
class Field:
    label: str
    """`UNLABELLED` for text before the first label, or after the end of a hider."""
    value: str
    """Runs to the next label, line breaks and all. It is empty under a bare heading."""
    typed: str = field(default="", compare=False)
    """The label as it was written, with any number: "Zone #2"."""

    @property
    def first_line(self) -> str:
        return self.value.partition("\n")[0]


def read_sheet(text: str, labels: Mapping[str, Sequence[str]]) -> list[Field]:
    """The fields in the order written. `labels` maps each label to its other spellings."""
    spellings = {_bare(spelling): label for label, others in labels.items() for spelling in (label, *others)}
    written: list[tuple[_Heading, list[str]]] = [(_NO_HEADING, [])]
    for line in _lines(text):
        for heading, words in _pieces(line, spellings):
            if heading:
                written.append((heading, []))
            written[-1][1].append(" ".join(words.replace(_BOLD, "").split()))
    fields = (
        Field(label, re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), typed.strip())
        for (label, typed), lines in written
    )
    return [each for each in fields if each.label or each.value]


def _lines(text: str) -> list[str]:
    text = "\n".join(text.splitlines())
    for markup, replacement in _MARKUP:
        text = markup.sub(replacement, text)
    return [line.strip() for line in text.split("\n")]


def _pieces(line: str, spellings: Mapping[str, str]) -> Iterator[tuple[_Heading | None, str]]:
    """Cuts a line at its labels. Words that carry on the field above have no heading."""
    if line == _SECTION_END:
        yield _NO_HEADING, ""
        return
    line = line.lstrip(f"{_BOLD} ")
    heading, start = _opening_label(line, spellings)
    for colon in _COLON.finditer(line, start):
        if found := _label_before(line, start, colon.start(), spellings):
            yield heading, line[start : colon.start() - len(found[1])].rstrip(_BETWEEN_FIELDS)
            heading, start = found, colon.end()
    yield heading, line[start:]


def _opening_label(line: str, spellings: Mapping[str, str]) -> tuple[_Heading | None, int]:
    """The label that opens a line, and where its value starts."""
    end = _LABEL_END.search(line)
    if end is None or end.start() > _LONGEST_LABEL or line[: end.start()].endswith((".", "!", "?")):
        return None, 0
    # A lone word that is nearly a label is more likely somebody's name.
    label = _label(line[: end.start()], spellings, typos=bool(end.group()))
    gap = _AFTER_LABEL.match(line, end.start())
    return ((label, line[: end.start()]), gap.end()) if label and gap else (None, 0)


def _label_before(line: str, start: int, colon: int, spellings: Mapping[str, str]) -> _Heading | None:
    """A label in mid-line must stand out: "he has one fear: bees" is prose."""
    for word in _WORD.finditer(line, max(start, colon - _LONGEST_LABEL), colon):
        before = line[max(start, word.start() - 3) : word.start()].rstrip()
        stands_out = word.group()[0].isupper() or before.endswith((*_BETWEEN_FIELDS, "."))
        typed = line[word.start() : colon]
        is_one_phrase = not re.search(r"[,;|.]", typed) and not _ORNAMENT.fullmatch(word.group().casefold())
        if stands_out and is_one_phrase and (label := _label(typed, spellings, typos=True)):
            return label, typed
    return None


def _label(typed: str, spellings: Mapping[str, str], *, typos: bool) -> str | None:
    bare = _bare(typed)
    if bare in spellings:
        return spellings[bare]
    if not typos or len(bare) < 4:
        return None
    slips = 1 if len(bare) < 8 else 2
    near = {
        label
        for spelling, label in spellings.items()
        if spelling[:1] == bare[0] and OSA.distance(bare, spelling) <= slips
    }
    return near.pop() if len(near) == 1 else None


def _bare(label: str) -> str:
    """Drops what does not tell labels apart, so that "The Zones (3)" and "Zone #2" are both "zone"."""
    return "".join(word.removesuffix("s") for word in _WORD.findall(_ORNAMENT.sub(" ", label.casefold())))
