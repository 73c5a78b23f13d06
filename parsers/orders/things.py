"""Spots the things of a game (places, troops, squares) where no slot has taken them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from parsers.names import Name
from parsers.orders.english import ARTICLES, SMALL_WORDS
from parsers.orders.grammar import PLAYERS, Grammar, Verb
from parsers.orders.passage import Passage
from parsers.orders.phrases import Phrases, words_of
from parsers.orders.values import NAMED


class Things:
    """Only names typed in full count. Players are no things, since talk is full of them."""

    def __init__(self, names: frozenset[Name], players: frozenset[str], patterns: frozenset[str]) -> None:
        forms = (form for name in names if name.value not in players for form in (name.value, *name.aliases))
        spelt = ([word for word in words_of(form) if word not in ARTICLES] for form in forms)
        self.names = Phrases(" ".join(words) for words in spelt if _is_telling(words))
        self.patterns = [re.compile(rf"(?:{pattern})(?!\w)", re.IGNORECASE) for pattern in patterns]

    def end(self, passage: Passage, at: int) -> int:
        """The token after the thing that starts here, or 0."""
        return self.names.end(passage.tokens, at) or (at + 1 if self.is_pattern(passage, at) else 0)

    def is_pattern(self, passage: Passage, at: int) -> bool:
        return any(pattern.match(passage.typed_from(at)) for pattern in self.patterns)


def things_of(grammar: Grammar, verbs: Iterable[Verb]) -> Things:
    """What the slots of these verbs can take."""
    slots = [slot for verb in verbs for slot in verb.slots]
    vocabularies = {slot.among for slot in slots if slot.takes in NAMED}
    return _compiled(
        frozenset(name for among in vocabularies for name in grammar.vocabulary.get(among, ())),
        frozenset([grammar.me, *(name.value for name in grammar.vocabulary.get(PLAYERS, ()))]),
        frozenset(slot.pattern for slot in slots if slot.pattern),
    )


_compiled = lru_cache(maxsize=256)(Things)


def _is_telling(words: list[str]) -> bool:
    return any(len(word) > 2 and word not in SMALL_WORDS for word in words)
