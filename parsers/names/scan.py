"""Finds names anywhere in prose."""

from collections.abc import Sequence

from parsers.names.match import match_name
from parsers.names.name import Name, NameMatch
from parsers.names.spelling import WORD
from parsers.words import Span


def find_names(text: str, names: Sequence[Name]) -> list[tuple[Span, NameMatch]]:
    found: list[tuple[Span, NameMatch]] = []
    end = 0
    for word in WORD.finditer(text):
        if word.start() >= end:
            match = match_name(text[word.start() : word.start() + 100], names)
            if match.exact or (match.fits and word[0][0].isupper()):
                end = word.start() + match.length
                found.append(((word.start(), end), match))
    return found
