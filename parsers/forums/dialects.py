"""Writes a report in a forum's own markup, in which the report's text can only ever be text."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from parsers.forums.report import Line, Run, defuse, lines_of
from parsers.limits import Unreadable

MENTION = r"(?<![^\W_])@"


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

    def parts(
        self, report: str, limit: int, length: Callable[[str], int] = len, *, links: bool = True
    ) -> list[str]:
        """The report as posts that fit the limit, split between lines where possible.

        The splits are the same with and without `links`, so either form of a part can take its place.
        """
        parts: list[list[Line]] = [[]]
        room = limit
        waiting = lines_of(report)[::-1]
        while waiting:
            line = waiting.pop()
            # Alone, a line pays for its own block's tags, so the sum is never too low.
            size = max(
                length(self.block(line.block, [form]) + "\r\n") for form in {line, line.without_links()}
            )
            if size > limit:
                if len(line.text) < 2:
                    raise Unreadable(f"a length limit of {limit} leaves no room for a report")
                waiting += reversed(line.halves())
                continue
            if size > room:
                parts.append([])
                room = limit
            parts[-1].append(line if links else line.without_links())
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

    def text(self, text: str) -> str:
        return defuse(self._starts, text)

    def run(self, run: Run) -> str:
        text = self.text(run.text)
        text = f"[url={run.link}]{text}[/url]" if run.link else text
        return f"[b]{text}[/b]" if run.bold else text

    def block(self, kind: str, lines: Sequence[Line]) -> str:
        if kind == "pre":
            text = "\n".join(defuse(self._starts, line.text) for line in lines)
            return f"[{self._pre}]{text}[/{self._pre}]"
        text = super().block(kind, lines)
        return f"[quote]{text}[/quote]" if kind else text

    def shown(self, part: str) -> str:
        return re.sub(r"\[/?(b|url|plain)(=[^\]]*)?\]", "", re.sub(rf"\[/?(quote|{self._pre})\]", "\n", part))


class BBCodeAndMarkdown(BBCode):
    """XenForo turns Markdown into BBCode as it takes a post, except inside [plain] and [code]."""

    def text(self, text: str) -> str:
        is_markdown = re.search(r"[*`]|(?<![^\W_])_|~~~|\]\(|^\s*>", text)
        return f"[plain]{super().text(text)}[/plain]" if is_markdown else super().text(text)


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
