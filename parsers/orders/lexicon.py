"""A grammar's verbs, compiled so that one look-up tells whether a word begins one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from parsers.orders.english import ARTICLES, COMMON_WORDS, SMALL_WORDS
from parsers.orders.grammar import Verb
from parsers.orders.inflection import Form, inflections
from parsers.orders.phrases import words_of
from parsers.orders.tokens import Tokens

_LONG_WORD = 8
"""From this length a verb may have two letters wrong."""


class Mention(NamedTuple):
    verb: int
    """Its place in the grammar."""
    form: Form
    end: int


class _Spelling(NamedTuple):
    verb: int
    form: Form
    rest: tuple[str, ...]


class Lexicon:
    def __init__(self, verbs: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]) -> None:
        self.spellings: dict[str, list[_Spelling]] = {}
        for verb, (phrases, nouns) in enumerate(verbs):
            spellings = {tuple(words_of(noun)): Form.NOUN for noun in nouns}
            for phrase in phrases:
                spellings |= dict(_spellings(phrase))
            for (first, *rest), form in spellings.items():
                self.spellings.setdefault(first, []).append(_Spelling(verb, form, tuple(rest)))
        self.by_initial: dict[str, list[str]] = {}
        for word, found in self.spellings.items():
            if len(word) > 3 and any(spelling.form is Form.BASE for spelling in found):
                self.by_initial.setdefault(word[0], []).append(word)

    def mentions(self, tokens: Tokens, at: int) -> list[Mention]:
        spellings = self.spellings.get(tokens.words[at])
        return _completed(spellings, tokens, at) if spellings else []

    def misspelt(self, tokens: Tokens, at: int) -> list[Mention]:
        word = tokens.words[at]
        if len(word) < 3 or word in COMMON_WORDS or word in self.spellings:
            return []
        meant = [
            spelling._replace(form=Form.MISSPELT)
            for known in self.by_initial.get(word[0], ())
            if OSA.distance(word, known, score_cutoff=2) <= (2 if len(known) >= _LONG_WORD else 1)
            for spelling in self.spellings[known]
            if spelling.form is Form.BASE
        ]
        return _completed(meant, tokens, at)


def lexicon_of(verbs: Sequence[Verb]) -> Lexicon:
    return _compiled(tuple([(verb.words, verb.nouns) for verb in verbs]))


_compiled = lru_cache(maxsize=64)(Lexicon)


def _spellings(phrase: str) -> Iterator[tuple[tuple[str, ...], Form]]:
    """Either end of a phrase may be its verb: "picks up", "full attacks"."""
    first, *rest = words_of(phrase)
    words = (first, *(word for word in rest if word not in ARTICLES))
    for base in dict.fromkeys(
        [words, tuple(words_of(phrase.replace("-", "")))] if "-" in phrase else [words]
    ):
        for inflected, form in inflections(base[0]).items():
            yield (inflected, *base[1:]), form
        if len(base) > 1 and base[-1] not in SMALL_WORDS:
            for inflected, form in inflections(base[-1]).items():
                yield (*base[:-1], inflected), form
        yield base, Form.BASE


def _completed(spellings: list[_Spelling], tokens: Tokens, at: int) -> list[Mention]:
    mentions = []
    for verb, form, rest in spellings:
        end = at + 1
        for word in rest:
            end += tokens.words[end] in ARTICLES
            if tokens.words[end] != word:
                break
            end += 1
        else:
            mentions.append(Mention(verb, form, end))
    return mentions
