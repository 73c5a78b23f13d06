"""Own words cut into lines and joined again, with their spans in step."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from parsers.words import OwnWords, Span

# Lines that stand for what HTML shows by its layout. Unicode keeps these characters out of real text.
QUOTE_OPENS = "\ufdd0"
QUOTE_CLOSES = "\ufdd1"
SIGNATURE_OPENS = "\ufdd2"
LAYOUT = (QUOTE_OPENS, QUOTE_CLOSES, SIGNATURE_OPENS)


@dataclass(slots=True)
class Line:
    text: str
    marked: tuple[Span, ...] = ()
    hidden: tuple[Span, ...] = ()
    maybe_quoted: tuple[Span, ...] = ()

    def doubted(self) -> Self:
        return replace(self, maybe_quoted=((0, len(self.text)),))


def lines_of(words: OwnWords) -> list[Line]:
    texts = words.text.split("\n")
    spans = (_by_line(each, texts) for each in (words.marked, words.hidden, words.maybe_quoted))
    return list(map(Line, texts, *spans))


def _by_line(spans: tuple[Span, ...], texts: list[str]) -> Iterable[tuple[Span, ...]]:
    waiting = sorted(spans, reverse=True)
    at = 0
    for text in texts:
        end_of_line = at + len(text)
        here = []
        while waiting and waiting[-1][0] < end_of_line:
            start, end = waiting.pop()
            here.append((start - at, min(end, end_of_line) - at))
            if end > end_of_line + 1:
                waiting.append((end_of_line + 1, end))
        yield tuple(here)
        at = end_of_line + 1


def joined(lines: Iterable[Line]) -> OwnWords:
    """Blank lines are dropped from both ends, and several in a row become one."""
    texts: list[str] = []
    marked: list[Span] = []
    hidden: list[Span] = []
    maybe_quoted: list[Span] = []
    at = 0
    for line in lines:
        text = line.text.rstrip()
        if not text and not (texts and texts[-1]):
            continue
        for spans, more in (marked, line.marked), (hidden, line.hidden), (maybe_quoted, line.maybe_quoted):
            if more:
                spans += [(at + start, at + min(end, len(text))) for start, end in more if start < len(text)]
        texts.append(text)
        at += len(text) + 1
    return OwnWords("\n".join(texts).rstrip(), tuple(marked), tuple(hidden), tuple(maybe_quoted))
