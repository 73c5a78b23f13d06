"""Own words of a post or a mail in HTML."""

import re
from collections.abc import Collection
from itertools import groupby

from bs4.element import NavigableString, Tag

from parsers.markup import elements
from parsers.markup.bbcode import apply_tags
from parsers.markup.look import Look, colour_of
from parsers.markup.runs import Run, Style, own_words
from parsers.markup.tags import without_zero_width
from parsers.markup.tree import check_depth, parse_html
from parsers.words import OwnWords

SPACES = re.compile(r"\s+")
SPACES_IN_A_LINE = re.compile(r"[^\S\n]+")


def words_of_html(
    element: Tag | str, *, leave_out: str = "", marked: str = "", background: str = "white"
) -> OwnWords:
    """Leaves out quotes, code and struck-out text, and marks bold, among the elements inside `element`.

    `leave_out` and `marked` are CSS selectors for more of each. Text in the colour `background` is hidden.
    """
    root = _root(element)
    layout = _Layout(own_only=True, left_out=_selected(root, leave_out), marked=_selected(root, marked))
    page = Look(colour_of(background))
    layout.add_contents(root, page)
    return own_words(apply_tags(layout.joined_runs(), page, rendered=True))


def text_of_html(element: Tag | str) -> str:
    """All of its text, quotes included."""
    layout = _Layout(own_only=False)
    layout.add_contents(_root(element), Look(None))
    return "".join(run.text for run in layout.runs).replace("\u200b", "").strip()


def _root(element: Tag | str) -> Tag:
    if isinstance(element, str):
        return parse_html(element)
    check_depth(element)
    return element


def _selected(root: Tag, selector: str) -> set[int]:
    # By identity, since two tags with the same content are equal.
    return {id(tag) for tag in root.select(selector)} if selector else set()


class _Layout:
    """Breaks text into lines as a browser does."""

    def __init__(
        self, *, own_only: bool, left_out: Collection[int] = (), marked: Collection[int] = ()
    ) -> None:
        self.own_only = own_only
        self.left_out = left_out
        self.marked = marked
        self.runs: list[Run] = []
        self.line_is_empty = True
        self.owes_space = False

    def joined_runs(self) -> list[Run]:
        alike = groupby(self.runs, key=lambda run: run.style)
        return [Run("".join(run.text for run in runs), style) for style, runs in alike]

    def add_contents(self, tag: Tag, look: Look) -> None:
        for child in tag.contents:
            if isinstance(child, Tag):
                self._add_element(child, look)
            elif type(child) is NavigableString:  # Its subclasses are comments, doctypes and the like.
                self._add_text(child, look)

    def _add_element(self, tag: Tag, look: Look) -> None:
        if tag.name == "br":
            self._break_line(look.style())
        elif (text := elements.replaced_text(tag)) is not None and id(tag) not in self.left_out:
            self._add_text(text, look)
        elif tag.name not in elements.NOT_TEXT:
            css = elements.css_of(tag)
            if css.get("display") == "none" and elements.is_fold(tag):
                del css["display"]
            if id(tag) in self.marked:
                css["font-weight"] = "bold"
            self._add_edge(tag, css, look)
            if not self.own_only or (elements.is_own(tag, css) and id(tag) not in self.left_out):
                self.add_contents(tag, look.restyled(css))
            self._add_edge(tag, css, look)

    def _add_edge(self, tag: Tag, css: dict[str, str], look: Look) -> None:
        if tag.name in elements.CELLS:
            self.owes_space = True
        elif elements.is_block(tag, css) and not self.line_is_empty:
            self._break_line(look.style())

    def _add_text(self, text: str, look: Look) -> None:
        text = (SPACES_IN_A_LINE if look.keeps_lines else SPACES).sub(" ", without_zero_width(text))
        self.owes_space |= text.startswith(" ")
        if words := text.strip(" "):
            space = " " if self.owes_space and not self.line_is_empty else ""
            self.runs.append(Run(space + words, look.style()))
            self.line_is_empty, self.owes_space = words.endswith("\n"), text.endswith(" ")

    def _break_line(self, style: Style) -> None:
        self.runs.append(Run("\n", style))
        self.line_is_empty = True
