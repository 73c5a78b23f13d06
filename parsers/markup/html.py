"""Own words of a post or a mail in HTML."""

import re

from bs4.element import NavigableString, Tag

from parsers.markup import elements
from parsers.markup.bbcode import apply_tags
from parsers.markup.look import Look, plain_on
from parsers.markup.runs import Run, Style, own_words
from parsers.markup.selecting import Matcher, by_class, matcher, nothing
from parsers.markup.tags import without_zero_width
from parsers.markup.tree import Element, check_depth, parse_html, parse_lightly
from parsers.words import OwnWords

SPACES_IN_A_LINE = re.compile(r"[^\S\n]+")


def words_of_html(
    element: Tag | str, *, leave_out: str = "", marked: str = "", background: str = "white"
) -> OwnWords:
    """Leaves out quotes, code and struck-out text, and marks bold, among the elements inside `element`.

    `leave_out` and `marked` are CSS selectors for more of each. Text in the colour `background` is hidden.
    """
    needs_soup = isinstance(element, str) and not (by_class(leave_out) and by_class(marked))
    root = parse_html(str(element)) if needs_soup else _root(element)
    layout = _Layout(own_only=True, is_left_out=matcher(root, leave_out), is_marked=matcher(root, marked))
    page = plain_on(background)
    layout.add_contents(root, page)
    return own_words(apply_tags(layout.runs(), page, rendered=True))


def text_of_html(element: Tag | str) -> str:
    """All of its text, quotes included."""
    layout = _Layout(own_only=False)
    layout.add_contents(_root(element), plain_on(""))
    return "".join(run.text for run in layout.runs()).replace("\u200b", "").strip()


def _root(element: Tag | str) -> Tag | Element:
    if isinstance(element, str):
        return parse_lightly(element)
    check_depth(element)
    return element


class _Layout:
    """Breaks text into lines as a browser does."""

    def __init__(
        self, *, own_only: bool, is_left_out: Matcher = nothing, is_marked: Matcher = nothing
    ) -> None:
        self.own_only = own_only
        self.is_left_out = is_left_out
        self.is_marked = is_marked
        self.pieces: list[tuple[Style, list[str]]] = []
        self.line_is_empty = True
        self.owes_space = False

    def runs(self) -> list[Run]:
        return [Run("".join(texts), style) for style, texts in self.pieces]

    def add_contents(self, tag: Tag | Element, look: Look) -> None:
        for child in tag.contents:
            if type(child) is str or type(child) is NavigableString:  # Not comments, doctypes and the like.
                self._add_text(child, look)
            elif isinstance(child, (Element, Tag)):
                self._add_element(child, tag, look)

    def _add_element(self, tag: Tag | Element, parent: Tag | Element, look: Look) -> None:
        if tag.name == "br":
            self._break_line(look.style)
        elif (text := elements.replaced_text(tag)) is not None and not self.is_left_out(tag):
            self._add_text(text, look)
        elif tag.name not in elements.NOT_TEXT:
            css = elements.css_of(tag)
            if css.get("display") == "none" and elements.is_fold(tag, parent):
                del css["display"]
            if self.is_marked(tag):
                css["font-weight"] = "bold"
            self._add_edge(tag, css, look)
            if not self.own_only or (elements.is_own(tag, css) and not self.is_left_out(tag)):
                self.add_contents(tag, look.restyled(css))
            self._add_edge(tag, css, look)

    def _add_edge(self, tag: Tag | Element, css: dict[str, str], look: Look) -> None:
        if tag.name in elements.CELLS:
            self.owes_space = True
        elif not self.line_is_empty and elements.is_block(tag, css):
            self._break_line(look.style)

    def _add_text(self, text: str, look: Look) -> None:
        text = without_zero_width(text)
        if look.keeps_lines:
            text = SPACES_IN_A_LINE.sub(" ", text)
            words, leads, trails = text.strip(" "), text.startswith(" "), text.endswith(" ")
        else:
            words, leads, trails = " ".join(text.split()), text[:1].isspace(), text[-1:].isspace()
        self.owes_space |= leads
        if words:
            self._add(" " + words if self.owes_space and not self.line_is_empty else words, look.style)
            self.line_is_empty, self.owes_space = words.endswith("\n"), trails

    def _break_line(self, style: Style) -> None:
        self._add("\n", style)
        self.line_is_empty = True

    def _add(self, text: str, style: Style) -> None:
        if self.pieces and self.pieces[-1][0] == style:
            self.pieces[-1][1].append(text)
        else:
            self.pieces.append((style, [text]))
