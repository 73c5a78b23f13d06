"""A stretch of one message while it is being read."""

from parsers.names import NameMatch, match_name
from parsers.orders.grammar import Grammar
from parsers.orders.lexicon import Lexicon, Mention
from parsers.orders.tokens import Tokens

LONGEST_NAME = 80


class Passage:
    __slots__ = ("grammar", "in_thread", "last_named", "lexicon", "matches", "tokens", "words")

    def __init__(self, tokens: Tokens, grammar: Grammar, lexicon: Lexicon, *, in_thread: bool) -> None:
        self.tokens = tokens
        self.words = tokens.words
        self.grammar = grammar
        self.lexicon = lexicon
        self.in_thread = in_thread
        self.last_named: dict[str, tuple[str, int]] = {}
        """By vocabulary: the last name in an order, and the token after it."""
        self.matches: dict[tuple[str, int], NameMatch] = {}

    def mentions(self, at: int) -> list[Mention]:
        return self.lexicon.mentions(self.tokens, at)

    def match(self, among: str, at: int) -> NameMatch:
        if (among, at) not in self.matches:
            start = self.tokens.starts[at]
            typed = self.tokens.text[start : min(start + LONGEST_NAME, self.tokens.ends[-1])]
            self.matches[among, at] = match_name(typed, self.grammar.vocabulary.get(among, ()))
        return self.matches[among, at]

    def has_me(self, among: str) -> bool:
        return any(name.value == self.grammar.me for name in self.grammar.vocabulary.get(among, ()))
