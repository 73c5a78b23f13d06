"""Own words of a post or a mail in HTML."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, NavigableString, Tag

from parsers.markup.bbcode import apply_tags
from parsers.markup.runs import Run, Style, check_nesting, own_words
from parsers.words import OwnWords

BLOCKS = {"p", "div", "li", "tr", "blockquote", "pre", "br", "hr", "h1", "h2", "h3", "h4"}


def words_of_html(element: Tag | str, *, leave_out: str = "", marked: str = "") -> OwnWords:
    root = BeautifulSoup(element, "lxml") if isinstance(element, str) else element
    out = {id(t) for t in root.select(", ".join(filter(None, ["blockquote,code,s,strike,del", leave_out])))}
    bold = {id(t) for t in root.select(", ".join(filter(None, ["b,strong", marked])))}
    return own_words(apply_tags(list(_runs(root, out, bold, Style.PLAIN, 0))))


def text_of_html(element: Tag | str) -> str:
    root = BeautifulSoup(element, "lxml") if isinstance(element, str) else element
    return "".join(run.text for run in _runs(root, set(), set(), Style.PLAIN, 0)).strip()


def _runs(tag: Tag, out: set[int], bold: set[int], style: Style, depth: int) -> Iterator[Run]:
    check_nesting(depth)
    for child in tag.children:
        if type(child) is NavigableString:
            yield Run(re.sub(r"\s+", " ", child.replace("\u200b", "")), style)
        elif isinstance(child, Tag):
            if child.name in BLOCKS:
                yield Run("\n")
            if id(child) not in out:
                yield from _runs(
                    child, out, bold, style | Style.MARKED if id(child) in bold else style, depth + 1
                )
            if child.name in BLOCKS - {"br"}:
                yield Run("\n")
