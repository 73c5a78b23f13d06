"""Finds set phrases, such as a slot's lead words or a verb's cues, in a run of tokens."""

from collections.abc import Iterable
from functools import lru_cache

from parsers.orders.tokens import Tokens


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self.by_first_word: dict[str, list[list[str]]] = {}
        for words in sorted(map(words_of, phrases), key=len, reverse=True):
            self.by_first_word.setdefault(words[0], []).append(words)

    def end(self, tokens: Tokens, at: int) -> int:
        """Where the longest phrase that starts here ends, or 0 if none does."""
        for words in self.by_first_word.get(tokens.words[at], ()):
            if tokens.words[at : at + len(words)] == words:
                return at + len(words)
        return 0


def words_of(phrase: str) -> list[str]:
    tokens = Tokens(phrase)
    return tokens.words[: tokens.count]


@lru_cache(maxsize=1024)
def phrases_of(phrases: tuple[str, ...]) -> Phrases:
    return Phrases(phrases)


def listed(phrases: str) -> Phrases:
    return Phrases(" ".join(phrases.split()).split(","))
