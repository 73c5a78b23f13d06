"""Finds which pursuit or holding some free words mean."""

from collections.abc import Iterable

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from engines.echo_deep.state import Lord
from parsers.names.english import FUNCTION_WORDS

SAME_WORD = 80
_ANY_PURSUIT = ("pursuit", "work", "labour", "labor", "job", "task", "project")


def find_words(typed: str, phrases: Iterable[str]) -> str | None:
    """The one phrase that has every word of substance that was typed: "the trap" for "build a pit trap"."""
    phrases = list(dict.fromkeys(phrases))
    if typed in phrases:
        return typed
    words = [word for word in default_process(typed).split() if word not in FUNCTION_WORDS]
    fitting = [phrase for phrase in phrases if all(_has_word(phrase, word) for word in words)]
    return fitting[0] if len(fitting) == 1 else None


def pursuit_meant(lord: Lord, typed: str) -> str | None:
    """The one in hand comes first, so that a bare "continue" or "help" means it."""
    typed = " ".join(word for word in typed.split() if default_process(word) not in _ANY_PURSUIT)
    return find_words(typed, [lord.pursuing]) or find_words(
        typed, [pursuit.words for pursuit in lord.pursuits]
    )


def _has_word(phrase: str, word: str) -> bool:
    stem = word.removesuffix("ing")
    return any(
        fuzz.ratio(stem, own.removesuffix("ing")) >= SAME_WORD for own in default_process(phrase).split()
    )
