"""Reads the templates' tiny markup into lines, which can be split anywhere and still be well formed."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from urllib.parse import quote

ZERO_WIDTH_SPACE = "\u200b"


def defuse(starts: str, text: str) -> str:
    """Puts a zero-width space after each match, so that the board sees no markup and readers no change."""
    return re.sub(starts, lambda found: found[0] + ZERO_WIDTH_SPACE, text, flags=re.I)


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool = False
    link: str = ""


@dataclass(frozen=True)
class Line:
    runs: tuple[Run, ...]
    block: str = ""
    """ "pre", "blockquote", or empty."""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def without_links(self) -> "Line":
        return self._with([Run(re.sub(r"\S+", _no_address, run.text), run.bold) for run in self.runs])

    def halves(self) -> tuple["Line", "Line"]:
        """Cut near the middle, at a space if there is one."""
        middle = len(self.text) // 2
        cut = self.text.rfind(" ", middle // 2, middle) + 1 or middle
        left, right = [], []
        for run in self.runs:
            left.append(replace(run, text=run.text[:cut]))
            right.append(replace(run, text=run.text[cut:]))
            cut = max(cut - len(run.text), 0)
        return self._with(left), self._with(right)

    def _with(self, runs: list[Run]) -> "Line":
        return Line(tuple(run for run in runs if run.text), self.block)


def lines_of(report: str) -> list[Line]:
    reader = _Reader()
    reader.feed(re.sub(r"(</(?:pre|blockquote)>)\n", r"\1", report.strip()))
    reader.close()
    reader.end_line(unless_empty=True)
    return reader.lines


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._runs: list[Run] = []
        self._style = Run("")
        self._blocks = [""]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "b":
            self._style = replace(self._style, bold=True)
        elif tag == "a":
            self._style = replace(self._style, link=_safe_link(dict(attrs).get("href") or ""))
        elif tag in ("pre", "blockquote"):
            self.end_line(unless_empty=True)
            self._blocks.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "b":
            self._style = replace(self._style, bold=False)
        elif tag == "a":
            self._style = replace(self._style, link="")
        elif tag == self._blocks[-1]:
            self.end_line(unless_empty=True)
            self._blocks.pop()

    def handle_data(self, data: str) -> None:
        for number, text in enumerate(re.split(r"\r\n?|\n", data)):
            if number:
                self.end_line()
            if text:
                self._runs.append(replace(self._style, text=text))

    def end_line(self, *, unless_empty: bool = False) -> None:
        if self._runs or not unless_empty:
            self.lines.append(Line(tuple(self._runs), self._blocks[-1]))
        self._runs = []


def _no_address(word: re.Match[str]) -> str:
    """A board would make a link of a web address. A mail address is left whole, to be copied."""
    is_mail = "@" in word[0] and "://" not in word[0]
    return word[0] if is_mail else defuse(r":(?=//)|(?<=\w)\.(?=[a-z]{2})", word[0])


def _safe_link(href: str) -> str:
    """With no character that could end the tag around it."""
    return quote(href, safe="%/:?#&=;@+,") if re.match("https?://", href) else ""
