"""A stretch of one message while it is being read."""

from itertools import takewhile

from parsers.names import NameMatch, match_name
from parsers.orders.english import BOUNDARIES, HELPING_VERBS
from parsers.orders.grammar import Grammar, Slot
from parsers.orders.lexicon import Mention, lexicon_of
from parsers.orders.tokens import Tokens

LONGEST_NAME = 80
_LONGEST_STRETCH = 30


class Language:
    """What the rules need to know about a grammar, worked out once for a message."""

    __slots__ = ("grammar", "in_thread", "lexicon", "subjects", "verbs")

    def __init__(self, grammar: Grammar, *, in_thread: bool) -> None:
        self.grammar = grammar
        self.in_thread = in_thread
        self.verbs = list(grammar.verbs)
        if grammar.fallback and all(verb.name != grammar.fallback.name for verb in self.verbs):
            self.verbs.append(grammar.fallback)
        self.lexicon = lexicon_of(self.verbs)
        subjects = [slot for verb in self.verbs for slot in verb.slots if slot.subject]
        self.subjects: list[Slot] = list({(slot.among, slot.each): slot for slot in subjects}.values())


class Passage:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens = tokens
        self.words = tokens.words
        self.grammar = language.grammar
        self.in_thread = language.in_thread
        self.verbs = language.verbs
        self.lexicon = language.lexicon
        self.subjects = language.subjects
        self.last_named: dict[str, tuple[str, int]] = {}
        """By vocabulary: the last name in an order, and the token after that order."""
        self._matches: dict[tuple[str, int], tuple[NameMatch, int]] = {}

    def mentions(self, at: int) -> list[Mention]:
        return self.lexicon.mentions(self.tokens, at)

    def verb_follows(self, at: int) -> bool:
        return bool(self.mentions(self.tokens.skip(at, HELPING_VERBS)))

    def words_to_boundary(self, at: int) -> list[str]:
        return list(takewhile(lambda word: word not in BOUNDARIES, self.words[at : at + _LONGEST_STRETCH]))

    def typed_from(self, at: int) -> str:
        start = self.tokens.starts[at]
        return self.tokens.text[start : min(start + LONGEST_NAME, self.tokens.ends[-1])]

    def match(self, among: str, at: int) -> tuple[NameMatch, int]:
        """The name that starts at a token, and the token after it."""
        if (among, at) not in self._matches:
            match = match_name(self.typed_from(at), self.grammar.vocabulary.get(among, ()))
            end = self.tokens.index_at(self.tokens.starts[at] + match.length, at + 1)
            self._matches[among, at] = match, end
        return self._matches[among, at]

    def has_me(self, among: str) -> bool:
        return any(name.value == self.grammar.me for name in self.grammar.vocabulary.get(among, ()))

    def is_capitalised(self, at: int) -> bool:
        typed = self.tokens.typed(at, at + 1)
        return typed[:1].isupper() and not typed.isupper()
