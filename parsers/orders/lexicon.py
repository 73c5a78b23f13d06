"""A grammar's verbs and names, compiled so that one look-up tells whether a word begins one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from parsers.names import Name
from parsers.names.english import FUNCTION_WORDS, ORDINARY_WORDS, TITLES
from parsers.orders.english import W
from parsers.orders.inflection import Form, inflections
from parsers.orders.tokens import Tokens, words_of

_ARTICLES = ("a", "an", "the", "my", "our", "his", "her", "their", "its")
_PARTICLES = ("up", "down", "back", "out", "off", "over", "away", "safe", "alive", "into", "round", "dead")
_LONG_WORD = 8
"""From this length a verb may have two letters wrong."""
_WIDEST_SPLIT = 4

Words = tuple[str, ...]


class Mention(NamedTuple):
    verb: int
    """Its place among the verbs that were compiled."""
    form: Form
    tokens: tuple[int, ...]
    """An object may come between them: "pick it up"."""
    misspelt: bool = False


class Verbs:
    def __init__(self, verbs: tuple[tuple[Words, Words, Words], ...]) -> None:
        self.spellings: dict[str, list[tuple[int, Form, Words]]] = {}
        for verb, (phrases, nouns, fates) in enumerate(verbs):
            bases = [base for phrase in phrases for base in _bases(phrase)]
            spellings = {words_of(noun): Form.NOUN for noun in nouns}
            for fate in map(words_of, fates):
                present = (words for words, form in _inflected(fate) if form is Form.PRESENT)
                spellings |= dict.fromkeys([fate, *present], Form.FATE)
            spellings |= {words: form for base in bases for words, form in _inflected(base)}
            spellings |= dict.fromkeys(bases, Form.BASE)
            spellings |= {passive: Form.BASE for base in bases for passive in _passives(base)}
            for words, form in spellings.items():
                self.spellings.setdefault(words[0], []).append((verb, form, words[1:]))
        self.words = {word for found in self.spellings.values() for _, _, rest in found for word in rest}
        self.bases = {
            next((last for last in rest if last in self.spellings), word)
            for word, found in self.spellings.items()
            for _, form, rest in found
            if form in (Form.BASE, Form.ONGOING)
        }
        """A word of each spelling that can command, for a quick test of a line."""
        self.meant_by = lru_cache(maxsize=2048)(self._meant_by)

    def mentions(self, tokens: Tokens, at: int, *, misspelt: bool = False) -> list[Mention]:
        word = tokens.words[at]
        return [
            Mention(verb, form, (at, *others), misspelt)
            for known in (self.meant_by(word) if misspelt else (word,))
            for verb, form, rest in self.spellings.get(known, ())
            if (others := _completed(rest, tokens, at + 1, self.words)) is not None
            and (others or [at])[-1] + 1 >= tokens.phrase_ends.get(at, 0)
            and not (misspelt and form in (Form.PAST, Form.FATE))
        ]

    def _meant_by(self, word: str) -> list[str]:
        """The words of which it may be a typo, or the start: "prot"."""
        if len(word) < 3 or word in FUNCTION_WORDS or word in ORDINARY_WORDS:
            return []
        return [
            known
            for known in self.spellings
            if known[0] == word[0] and len(known) > 3
            if OSA.distance(word, known, score_cutoff=2) <= (2 if len(known) >= _LONG_WORD else 1)
            or (len(word) > 3 and len(known) > len(word) + 2 and known.startswith(word))
        ]


compile_verbs = lru_cache(maxsize=64)(Verbs)


@lru_cache(maxsize=1024)
def compile_names(names: tuple[Name, ...]) -> dict[str, list[tuple[Words, str]]]:
    """By first word, longest first: each spelling with its value. One word of a longer name has no value."""
    spellings: dict[Words, set[str]] = {}
    for name in names:
        for words in filter(None, map(words_of, (name.value, *name.aliases))):
            spellings.setdefault(words[words[0] == "the" and len(words) > 1 :], set()).add(name.value)
            for word in words if len(words) > 1 else ():
                if len(word) > 2 and word.isalpha() and word not in FUNCTION_WORDS and word not in TITLES:
                    spellings.setdefault((word,), set())
    index: dict[str, list[tuple[Words, str]]] = {}
    for words in sorted(spellings, key=len, reverse=True):
        index.setdefault(words[0], []).append(
            (words, min(spellings[words]) if len(spellings[words]) == 1 else "")
        )
    return index


@lru_cache(maxsize=1024)
def compile_phrases(phrases: tuple[str, ...]) -> dict[str, list[Words]]:
    """By first word, longest first."""
    index: dict[str, list[Words]] = {}
    for words in sorted(map(words_of, phrases), key=len, reverse=True):
        index.setdefault(words[0], []).append(words)
    return index


def _bases(phrase: str) -> Iterator[Words]:
    """Without its articles, and with or without a hyphen: "reattune", "un-vote"."""
    for spelling in (phrase, phrase.replace("-", ""), phrase.replace("un", "un-", phrase.startswith("un"))):
        first, *rest = words_of(spelling)
        yield (first, *(word for word in rest if word not in _ARTICLES))


def _inflected(base: Words) -> Iterator[tuple[Words, Form]]:
    """Either end of a phrase may be its verb: "picks up", "full attacks"."""
    for word, form in inflections(base[0]).items():
        yield (word, *base[1:]), form
    if len(base) > 1 and base[-1] not in FUNCTION_WORDS:
        for word, form in inflections(base[-1]).items():
            yield (*base[:-1], word), form


def _passives(base: Words) -> list[Words]:
    """As in "levies are to be raised"."""
    has_object = len(base) == 2 and base[1].endswith("s")
    return (
        [
            (base[1], be, word)
            for word, form in inflections(base[0]).items()
            if form is Form.PAST
            for be in ("be", "are")
        ]
        if has_object
        else []
    )


def _spelt_from(rest: Words, tokens: Tokens, at: int, known: set[str]) -> list[int] | None:
    """Articles and the like may come between the words, and one may have a typo: "has a quick look"."""
    found: list[int] = []
    for word in rest:
        start = at
        while (
            tokens.words[at] != word
            and at < start + 2
            and word not in _PARTICLES
            and (tokens.words[at] in _ARTICLES or (at > start and tokens.has(at, W.FILLER)))
        ):
            at += 1
        typed = tokens.words[at]
        if typed != word and (
            tokens.parts[at]
            or typed in known
            or word.endswith("ed")
            or len(word) < 4
            or typed[:1] != word[0]
            or OSA.distance(typed, word) > 1
        ):
            return None
        found += range(start, at + 1)
        at += 1
    return found


def _completed(rest: Words, tokens: Tokens, at: int, known: set[str]) -> list[int] | None:
    """Where the other words of a verb are. They may come after its object: "bring Ada back", "take Ada's
    keys", "command Ada to kneel", "send Ada a ping"."""
    words = tokens.words
    for start in range(at, at + _WIDEST_SPLIT if rest else at + 1):
        if (found := _spelt_from(rest, tokens, start, known)) is not None:
            is_passive = start == at or (
                rest[0] == "be" and all(parts & {W.BE, W.WILL, W.INTENT} for parts in tokens.parts[at:start])
            )
            if is_passive or rest[0] in _PARTICLES or words[start - 1] == "'s" or rest[0] == "to" != rest[-1]:
                return found
        if start > at and rest[1:] == ("to",) and words[start] in _ARTICLES:  # "send Ada an odd ping"
            return next(([to] for to in (start + 1, start + 2) if words[to] == rest[0]), None)
        if tokens.has(start, W.STOP, W.PAUSE, W.AND):
            break
    return None
