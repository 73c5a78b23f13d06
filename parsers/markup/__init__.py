"""Turns HTML and BBCode into an author's own words."""

from parsers.markup.bbcode import words_of_bbcode
from parsers.markup.html import text_of_html, words_of_html
from parsers.markup.tree import parse_html

__all__ = ["parse_html", "text_of_html", "words_of_bbcode", "words_of_html"]
