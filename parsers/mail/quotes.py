"""Tells an author's lines from the ones that they quote, above, below or between their own."""

import re
from dataclasses import replace

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.mail.echoes import SentBefore
from parsers.mail.introductions import Introduction, Kind, introduction_at
from parsers.mail.lines import LAYOUT, QUOTE_CLOSES, QUOTE_OPENS, Line

# "|" also draws tables and "Z>" may be a move, so these mark a quote only where more says so.
OTHER_MARK = re.compile(r"\||[A-Za-z]{1,4}>+(?= |$)")
RULE = re.compile(r"[-_=*—–\s]*")
# How far below an attribution a marked quote may begin, with the author's answer between them.
MAX_LINES_BEFORE_QUOTE = 6


def check_length(characters: int) -> None:
    if characters > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the mail's own text is longer than {MAX_OWN_CHARACTERS:,} characters")


def own_passages(lines: list[Line], sent: SentBefore) -> list[list[Line]]:
    """The stretches of a text that lie between its quotes."""
    passages = _Walk(lines, sent).passages()
    echo = sent.echo_in([line.text for passage in passages for line in passage]).lines
    kept: list[list[Line]] = []
    number = 0
    for passage in passages:
        kept.append([])
        for line in passage:
            if number in echo:
                kept.append([])
            else:
                kept[-1].append(line)
            number += 1
    return kept


class _Walk:
    """One pass down the lines. Each step takes what begins at a line, and returns the next line to take."""

    def __init__(self, lines: list[Line], sent: SentBefore) -> None:
        self._lines = lines
        self._texts = [line.text.strip() for line in lines]
        self._sent = sent
        self._passages: list[list[Line]] = [[]]
        self._characters = 0
        self._doubting = False

    def passages(self) -> list[list[Line]]:
        at = 0
        while at < len(self._lines):
            at = self._step(at)
        return self._passages

    def _step(self, at: int) -> int:
        text = self._texts[at]
        if not text or text == QUOTE_CLOSES:
            self._passages[-1].append(Line(""))
            return at + 1
        if mark := self._quote_mark(at):
            return self._marked_quote(at, mark)
        if introduction := introduction_at(self._texts, at):
            return self._introduced(at, introduction)
        self._keep(self._lines[at])
        return at + 1

    def _keep(self, line: Line) -> None:
        self._characters += len(line.text)
        check_length(self._characters)
        self._passages[-1].append(line.doubted() if self._doubting else line)

    def _end_passage(self) -> None:
        if self._passages[-1]:
            self._passages.append([])

    def _text(self, at: int) -> str:
        return self._texts[at] if at < len(self._texts) else ""

    def _next_written(self, at: int) -> int:
        while at < len(self._texts) and not self._texts[at]:
            at += 1
        return at

    def _quote_mark(self, at: int, *, introduced: bool = False) -> str:
        text = self._text(at)
        if text.startswith(">"):
            return ">"
        mark = OTHER_MARK.match(text)
        # A bare "AB>" is a quoted blank line.
        return mark[0] if mark and (introduced or (mark[0] != "|" and text == mark[0])) else ""

    def _marked_quote(self, at: int, mark: str) -> int:
        passage = self._passages[-1]
        while mark != ">" and passage and passage[-1].text.lstrip().startswith(mark):
            passage.pop()
        self._end_passage()
        while self._text(at).startswith(mark):
            at += 1
        return at + 1 if self._sent.is_spill(self._texts[at - 1], self._text(at)) else at

    def _introduced(self, at: int, introduction: Introduction) -> int:
        kinds, end = [introduction.kind], introduction.end
        while self._text(start := self._next_written(end)) and not self._quote_mark(start, introduced=True):
            if introduction.kind is Kind.HINT:
                break
            if not (more := introduction_at(self._texts, start)) or more.own:
                break
            kinds.append(more.kind)
            end = more.end
        mark = self._quote_mark(start, introduced=True)
        if introduction.kind is Kind.HINT and not mark:
            self._keep(self._lines[at])
            return at + 1
        if introduction.own:
            self._keep(replace(self._lines[at], text=introduction.own))
        self._drop_rule()
        self._end_passage()
        if mark and Kind.FORWARD not in kinds:
            # Under headers, the marks may be the older mail's own, and so may the text after them.
            self._doubting |= Kind.HEADERS in kinds
            return self._marked_quote(start, mark)
        if kinds == [Kind.ATTRIBUTION] and not self._characters and self._quote_comes_soon(start):
            self._doubting = True
            return start
        return self._unmarked_quote(at, start)

    def _drop_rule(self) -> None:
        passage = self._passages[-1]
        while passage and RULE.fullmatch(passage[-1].text):
            passage.pop()

    def _quote_comes_soon(self, start: int) -> bool:
        for at in range(start, start + MAX_LINES_BEFORE_QUOTE):
            if self._text(at).startswith(">"):
                return True
            if self._text(at) and introduction_at(self._texts, at):
                break
        return False

    def _unmarked_quote(self, at: int, start: int) -> int:
        """Nothing shows where such a quote ends, except that we know what we sent."""
        end = self._end_of_container(at) if self._texts[at] == QUOTE_OPENS else len(self._lines)
        quoted = range(start, end)
        characters = 0
        for number in quoted:
            characters += len(self._texts[number]) + 1
            if characters > MAX_OWN_CHARACTERS or (
                self._texts[number] and introduction_at(self._texts, number)
            ):
                quoted = range(start, number)  # the rest is an older mail still
                break
        echo = self._sent.echo_in(self._texts[quoted.start : quoted.stop])
        for index, number in enumerate(quoted if echo.lines else ()):
            text = self._texts[number]
            if index not in echo.lines and text not in LAYOUT and not text.startswith(">"):
                if not text or not RULE.fullmatch(text):
                    self._keep(self._lines[number] if echo.whole else self._lines[number].doubted())
        self._end_passage()
        return max(end, at + 1)

    def _end_of_container(self, start: int) -> int:
        depth = 0
        for at in range(start, len(self._texts)):
            depth += (self._texts[at] == QUOTE_OPENS) - (self._texts[at] == QUOTE_CLOSES)
            if not depth:
                return at
        return len(self._texts)
