"""A grammar's verbs, compiled so that one look-up tells whether a word begins one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from parsers.orders.english import ARTICLES, BOUNDARIES, COMMON_WORDS, PARTICLES, SMALL_WORDS
from parsers.orders.grammar import Verb
from parsers.orders.inflection import Form, inflections
from parsers.orders.phrases import words_of
from parsers.orders.tokens import Tokens

_LONG_WORD = 8
"""From this length a verb may have two letters wrong."""
_WIDEST_SPLIT = 3


class Mention(NamedTuple):
    verb: int
    """Its place among the verbs that were compiled."""
    form: Form
    end: int
    size: int = 1
    """How many words spell it."""
    tail: range = range(0)
    """The rest of a verb that its object splits: the "up" of "pick it up"."""


class _Spelling(NamedTuple):
    verb: int
    form: Form
    rest: list[str]


class Lexicon:
    def __init__(self, verbs: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]) -> None:
        self.spellings: dict[str, list[_Spelling]] = {}
        for verb, (phrases, nouns) in enumerate(verbs):
            bases = [base for phrase in phrases for base in _bases(phrase)]
            spellings = {tuple(words_of(noun)): Form.NOUN for noun in nouns}
            spellings |= {words: form for base in bases for words, form in _inflected(base)}
            spellings |= dict.fromkeys(bases, Form.BASE)
            for (first, *rest), form in spellings.items():
                self.spellings.setdefault(first, []).append(_Spelling(verb, form, rest))
        self.by_initial: dict[str, list[str]] = {}
        for word, found in self.spellings.items():
            if len(word) > 3 and any(spelling.form is Form.BASE for spelling in found):
                self.by_initial.setdefault(word[0], []).append(word)

    def mentions(self, tokens: Tokens, at: int) -> list[Mention]:
        spellings = self.spellings.get(tokens.words[at])
        return _completed(spellings, tokens.words, at) if spellings else []

    def misspelt(self, tokens: Tokens, at: int) -> list[Mention]:
        word = tokens.words[at]
        if len(word) < 3 or word in COMMON_WORDS or word in self.spellings:
            return []
        meant = [
            spelling._replace(form=Form.MISSPELT)
            for known in self.by_initial.get(word[0], ())
            if _is_slip_for(word, known)
            for spelling in self.spellings[known]
            if spelling.form is Form.BASE
        ]
        return _completed(meant, tokens.words, at)


def _is_slip_for(word: str, known: str) -> bool:
    """A typo, or the start of a long word: "prot"."""
    shortened = len(word) > 3 and len(known) > len(word) + 2 and known.startswith(word)
    return shortened or OSA.distance(word, known, score_cutoff=2) <= (2 if len(known) >= _LONG_WORD else 1)


def lexicon_of(verbs: Sequence[Verb]) -> Lexicon:
    return _compiled(tuple([(verb.words, verb.nouns) for verb in verbs]))


_compiled = lru_cache(maxsize=64)(Lexicon)


def _bases(phrase: str) -> Iterator[tuple[str, ...]]:
    """Without its articles, and with or without a hyphen: "reattune", "un-vote"."""
    for spelling in (phrase, phrase.replace("-", ""), phrase.replace("un", "un-", phrase.startswith("un"))):
        first, *rest = words_of(spelling)
        yield (first, *(word for word in rest if word not in ARTICLES))


def _inflected(base: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Form]]:
    """Either end of a phrase may be its verb: "picks up", "full attacks"."""
    for word, form in inflections(base[0]).items():
        yield (word, *base[1:]), form
    if len(base) > 1 and base[-1] not in SMALL_WORDS:
        for word, form in inflections(base[-1]).items():
            yield (*base[:-1], word), form


def _completed(spellings: list[_Spelling], words: list[str], at: int) -> list[Mention]:
    mentions = []
    for verb, form, rest in spellings:
        if end := _end_of(rest, words, at + 1):
            mentions.append(Mention(verb, form, end, 1 + len(rest)))
        elif tail := _split_off(rest, words, at + 1):
            mentions.append(Mention(verb, form, at + 1, 1 + len(rest), tail))
    return mentions


def _end_of(rest: list[str], words: list[str], at: int) -> int:
    for word in rest:
        at += words[at] in ARTICLES
        if words[at] != word:
            return 0
        at += 1
    return at


def _split_off(rest: list[str], words: list[str], at: int) -> range | None:
    """As in "bring Ada back", "command Ada to kneel", "accept Ada's offer" and "send Ada a ping"."""
    splits = rest[0] in PARTICLES or (rest[0] == "to" and len(rest) > 1)
    for start in range(at + 1, at + 1 + _WIDEST_SPLIT):
        if words[start - 1] in BOUNDARIES:
            break
        if words[start : start + len(rest)] == rest and (splits or words[start - 1].endswith("'s")):
            return range(start, start + len(rest))
        if words[start] in ARTICLES and len(rest) == 2 and words[start + 1] == rest[0] and rest[1] == "to":
            return range(start, start + 2)
    return None
