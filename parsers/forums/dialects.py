"""Writes a report in a forum's own markup, in which the report's text can only ever be text."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from parsers.forums.report import Line, Run, lines_of
from parsers.limits import Unreadable

ZERO_WIDTH_SPACE = "\u200b"
MENTION = r"(?<![^\W_])@"


def defuse(starts: str, text: str) -> str:
    """Puts a zero-width space after each match, so that the board sees no markup and readers no change."""
    return re.sub(starts, lambda found: found[0] + ZERO_WIDTH_SPACE, text, flags=re.I)


class Dialect:
    def run(self, run: Run) -> str:
        raise NotImplementedError

    def block(self, kind: str, lines: Sequence[Line]) -> str:
        return "\n".join(map(self.line, lines))

    def shown(self, part: str) -> str:
        """About what a reader sees of a part that we wrote."""
        return part

    def line(self, line: Line) -> str:
        return "".join(map(self.run, line.runs))

    def write(self, lines: Sequence[Line]) -> str:
        blocks = groupby(lines, lambda line: line.block)
        return "\n".join(self.block(kind, list(group)) for kind, group in blocks).strip("\n")

    def parts(self, report: str, limit: int, length: Callable[[str], int] = len) -> list[str]:
        """The report as posts that each fit the limit, split between lines where possible."""
        parts: list[list[Line]] = [[]]
        room = limit
        waiting = lines_of(report)[::-1]
        while waiting:
            line = waiting.pop()
            # Alone, a line pays for its own block's tags, so the sum is never too low.
            size = length(self.block(line.block, [line]) + "\r\n")
            if size > limit:
                if len(line.text) < 2:
                    raise Unreadable(f"a length limit of {limit} leaves no room for a report")
                waiting += reversed(line.halves())
                continue
            if size > room:
                parts.append([])
                room = limit
            parts[-1].append(line)
            room -= size
        return [self.write(lines) for lines in parts if any(line.text.strip() for line in lines)]


class Plain(Dialect):
    """For a forum whose markup we do not know, which may be any of the others."""

    def run(self, run: Run) -> str:
        text = defuse(rf"[\[<]|{MENTION}", run.text)
        return f"{text} ({run.link})" if run.link and run.link != run.text else text


class BBCode(Dialect):
    """Uses [b], [url], [quote] and [code], which every BBCode forum has."""

    def __init__(self, *, pre: str = "code", also_markup: str = "(?!)") -> None:
        self._pre = pre
        self._starts = rf"\[|<(?=[a-z/!])|&(?=#)|{MENTION}|{also_markup}"

    def run(self, run: Run) -> str:
        text = defuse(self._starts, run.text)
        text = f"[url={run.link}]{text}[/url]" if run.link else text
        return f"[b]{text}[/b]" if run.bold else text

    def block(self, kind: str, lines: Sequence[Line]) -> str:
        if kind == "pre":
            text = "\n".join(defuse(self._starts, line.text) for line in lines)
            return f"[{self._pre}]{text}[/{self._pre}]"
        text = super().block(kind, lines)
        return f"[quote]{text}[/quote]" if kind else text

    def shown(self, part: str) -> str:
        return re.sub(r"\[/?(b|url)(=[^\]]*)?\]", "", re.sub(rf"\[/?(quote|{self._pre})\]", "\n", part))


class Markdown(Dialect):
    def run(self, run: Run) -> str:
        text = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", defuse(f"{MENTION}|#(?=[a-z])", run.text))
        text = f"[{text}]({run.link})" if run.link else text
        # Asterisks would not close between punctuation and a letter.
        return f"<b>{text}</b>" if run.bold else text

    def line(self, line: Line) -> str:
        return super().line(line).lstrip()  # An indent would start a code block.

    def block(self, kind: str, lines: Sequence[Line]) -> str:
        if kind == "pre":
            fence = "`" * max([2, *(len(t) for line in lines for t in re.findall("`+", line.text))]) + "`"
            return "\n".join([f"{fence}text", *(line.text for line in lines), fence])
        if kind:
            return "".join(f"> {self.line(line)}\n" for line in lines)
        return super().block(kind, lines)

    def shown(self, part: str) -> str:
        return re.sub(r"\\(.)|</?b>|\[|\]\([^)]*\)|(?m:^`{3,}text$)", lambda found: found[1] or "", part)


class SimpleHtml(Dialect):
    """Only <b> and <a>, with line breaks as they are typed."""

    def run(self, run: Run) -> str:
        text = escape(run.text, quote=False)
        text = f'<a href="{escape(run.link)}">{text}</a>' if run.link else text
        return f"<b>{text}</b>" if run.bold else text
