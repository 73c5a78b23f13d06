"""A token is one word, mark, set phrase, name or list of names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from parsers.orders.parts import GRAMMATICAL, Tags, W
from parsers.orders.reading import Why
from parsers.words import Span


class Item(NamedTuple):
    """One thing that a token names."""

    values: Mapping[str, Sequence[str]]
    """By vocabulary, or by the pattern that it matches: what it may be, likeliest first."""
    span: Span
    why: Why | None = None
    amount: int | str | None = None


class Mention(NamedTuple):
    verb: int
    """Its place among the verbs that were compiled."""
    form: W
    rest: Sequence["Token"] = ()
    """Its other words, where an object comes between: "pick it up"."""


@dataclass(slots=True, eq=False, repr=False, init=False)
class Token:
    word: str
    span: Span
    first: int
    """The place of its first word among the passage's words."""
    tags: Tags
    items: Sequence[Item]
    mentions: Sequence[Mention]
    number: int | None
    before: "Token"
    after: "Token"

    def __init__(self, word: str, span: Span, first: int, tags: Tags) -> None:
        self.word, self.span, self.first, self.tags = word, span, first, tags
        self.items, self.mentions, self.number = (), (), None
        self.before = self.after = EDGE if word else self

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @property
    def is_content(self) -> bool:
        """A word of substance that is no name."""
        return self.tags.isdisjoint(GRAMMATICAL)

    @property
    def lead(self) -> "Token":
        """The token before it, past any articles."""
        token = self.before
        while W.ARTICLE in token.tags and token.first > self.first - 3:
            token = token.before
        return token

    @property
    def object(self) -> "Token":
        """The token after it, past an article."""
        return self.after.after if W.ARTICLE in self.after.tags else self.after

    @property
    def kinds(self) -> set[str]:
        """The vocabularies that hold all that it names."""
        kinds = [set(item.values) for item in self.items]
        return set.intersection(*kinds) if kinds else set()

    @property
    def names(self) -> set[str]:
        return {names[0].casefold() for item in self.items for names in item.values.values()}

    @property
    def rest(self) -> list["Token"]:
        """The next few tokens."""
        return list(self.onwards(5))

    def onwards(self, most: int) -> Iterator["Token"]:
        token = self
        while most and (token := token.after).word:
            most -= 1
            yield token

    def backwards(self, most: int) -> Iterator["Token"]:
        token = self
        while most and (token := token.before).word:
            most -= 1
            yield token


EDGE = Token("", (0, 0), -1, frozenset({W.EDGE, W.STOP}))
"""It stands before the first token and after the last."""


def link(tokens: Sequence[Token]) -> None:
    last = EDGE
    for token in tokens:
        token.before, token.after = last, EDGE
        if last.word:
            last.after = token
        last = token


def tags_in(tokens: Iterable[Token]) -> set[str]:
    return set().union(*[token.tags for token in tokens])


def span_of(tokens: Sequence[Token]) -> Span:
    return tokens[0].span[0], tokens[-1].span[1]
