"""Tells an author's lines from the ones that they quote, above, below or between their own."""

import re
from dataclasses import replace

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.mail.attributions import attribution_at
from parsers.mail.echoes import SentBefore
from parsers.mail.header_blocks import divider_at, header_block_at
from parsers.mail.introduction import ADDRESS, Introduction, Kind
from parsers.mail.lines import QUOTE_CLOSES, QUOTE_OPENS, Line

# "|" also draws tables and "Z>" may be a move, so these mark a quote only where more says so.
OTHER_MARK = re.compile(r"[|}]|[A-Za-z]{1,8}>+(?= |$)")
END_OF_FORWARD = re.compile(r"-+ ?End (?:of )?(?:forwarded|original) message ?-+", re.IGNORECASE)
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
        if introduction := self._introduction_at(at):
            return self._introduced(at, introduction)
        if mark := self._quote_mark(at):
            return self._marked_quote(at, mark)
        self._keep(self._lines[at])
        return at + 1

    def _introduction_at(self, at: int) -> Introduction | None:
        text = self._text(at)
        if text == QUOTE_OPENS:
            return Introduction(Kind.CONTAINER, at + 1)
        if not text or (text.startswith(">") and not text.endswith(" >>>")):  # GroupWise's are between arrows
            return None
        texts = self._texts
        return divider_at(texts, at) or header_block_at(texts, at) or attribution_at(texts, at)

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
        if not (mark := OTHER_MARK.match(text)):
            return ""
        is_repeated = self._text(at + 1).startswith(mark[0]) and text.count("|") <= 1
        return mark[0] if introduced or is_repeated else ""

    def _marked_quote(self, at: int, mark: str) -> int:
        self._end_passage()
        while self._text(at).startswith(mark):
            at += 1
        is_spill = self._sent.is_spill(self._texts[at - 1], self._text(at))
        return at + 1 if is_spill else at

    def _introduced(self, at: int, introduction: Introduction) -> int:
        kinds, start = [introduction.kind], self._next_written(introduction.end)
        while kinds[-1] is not Kind.HINT and (more := self._introduction_at(start)) and not more.own:
            kinds.append(more.kind)
            start = self._next_written(more.end)
        mark = self._quote_mark(start, introduced=True)
        if introduction.kind is Kind.HINT and not mark:
            self._keep(self._lines[at])
            return at + 1
        if introduction.own:
            line = self._lines[at]
            indent = len(line.text) - len(line.text.lstrip())
            self._keep(replace(line, text=line.text[: indent + len(introduction.own)]))
        self._drop_rule()
        self._end_passage()
        return self._quote(range(at, start), set(kinds), mark)

    def _quote(self, introduction: range, kinds: set[Kind], mark: str) -> int:
        start = introduction.stop
        # Under headers, the marks may be the older mail's own, and so may the text after them.
        if mark and Kind.CONTAINER not in kinds and not kinds >= {Kind.FORWARD, Kind.HEADERS}:
            self._doubting |= Kind.HEADERS in kinds
            return self._marked_quote(start, mark)
        if kinds == {Kind.ATTRIBUTION} and not self._characters and self._quote_comes_soon(start):
            self._doubting = True
            return start
        # With no address in it, the introduction may be the author's own citation of a post.
        is_sure = bool(kinds - {Kind.ATTRIBUTION, Kind.HEADERS}) or any(
            ADDRESS.search(self._texts[at]) for at in introduction
        )
        end = self._end_of_unmarked(introduction.start)
        self._unmarked_quote(self._newest_mail(start, end), is_sure=is_sure)
        return end + 1

    def _drop_rule(self) -> None:
        passage = self._passages[-1]
        while passage and RULE.fullmatch(passage[-1].text):
            passage.pop()

    def _quote_comes_soon(self, start: int) -> bool:
        for at in range(start, start + MAX_LINES_BEFORE_QUOTE):
            if self._text(at).startswith(">"):
                return True
            if self._introduction_at(at):
                break
        return False

    def _newest_mail(self, start: int, end: int) -> range:
        """The lines of a quote down to where it quotes an older mail."""
        characters = 0
        for at in range(start, end):
            characters += len(self._texts[at]) + 1
            older = self._introduction_at(at)
            if characters > MAX_OWN_CHARACTERS // 2 or (older and older.kind is not Kind.HINT):
                return range(start, at)
        return range(start, end)

    def _unmarked_quote(self, quote: range, *, is_sure: bool) -> None:
        """Nothing shows what was typed into such a quote or under it, except that we know what we sent."""
        if not self._sent.exist:
            return
        echo = self._sent.echo_in(self._texts[quote.start : quote.stop])
        if is_sure and not echo.lines:
            return
        for index, at in enumerate(quote):
            if index not in echo.lines and not self._texts[at].startswith((">", QUOTE_CLOSES)):
                self._keep(self._lines[at] if echo.whole else self._lines[at].doubted())
        self._end_passage()

    def _end_of_unmarked(self, introduction: int) -> int:
        """The line that closes the quote, if its client wrote one."""
        is_contained = self._texts[introduction] == QUOTE_OPENS
        depth = 0
        for at in range(introduction, len(self._texts)):
            text = self._texts[at]
            depth += (text == QUOTE_OPENS) - (text == QUOTE_CLOSES)
            if (is_contained and not depth) or (not is_contained and END_OF_FORWARD.fullmatch(text)):
                return at
        return len(self._texts)
