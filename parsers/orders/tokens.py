"""Cuts a text into lower-case words and marks, each knowing where it came from."""

import re

from parsers.orders.english import END, NEW_LINE, SENTENCE_ENDS, words
from parsers.words import Span

_CONDITIONS = {
    **dict.fromkeys(("as long as", "so long as", "on condition", "in the event"), ("if",)),
    **{f"should {who}": ("if", who) for who in ("he", "she", "they", "it", "anyone")},
    "failing that": ("otherwise",),
    "in case": ("lest",),
}
"""Put into the plain words that the rules know. "In case" gives a reason, unless it opens its sentence."""
_TOKEN = re.compile(
    rf"(?ai:{'|'.join(_CONDITIONS)})\b|"
    r"\b[wW]/(?:o\b|(?![^\W\d]))|[^\W_]+(?:['’][^\W_]+)*|\.{2,}|\n|-(?<!\w-)|-(?!\w)|[^\s_*~`-]"
)
_MARKS = {"…": "...", "–": "-", "—": "-", "•": "-", "→": ">", "&": "and", "“": '"', "”": '"', "：": ":"}
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
_CONTRACTIONS = {
    **{f"{word}'s": (word, "is") for word in ("he", "she", "it", "that", "what", "who", "here", "there")},
    **{f"{word}nt": (word, "not") for word in ("do", "does", "did", "is", "would", "should", "could")},
    **dict.fromkeys(("can't", "cant", "cannot"), ("can", "not")),
    **dict.fromkeys(("won't", "wont"), ("will", "not")),
    **dict.fromkeys(("let's", "lets"), ("let", "us")),
    **dict.fromkeys(("ill", "imma"), ("i", "will")),
    **_CONDITIONS,
    "im": ("i", "am"),
    "thru": ("through",),
    "w/": ("with",),
    "w/o": ("without",),
}
_NEVER_LAST = words("to not never will would might should could if unless i a an the my with from of")
_LOOK_AHEAD = 6


class Tokens:
    """The lists end in a few `END`s, so that a rule can look ahead without checking."""

    __slots__ = ("count", "ends", "starts", "text", "words")

    def __init__(self, text: str, span: Span | None = None) -> None:
        start, end = span or (0, len(text))
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        for token in _TOKEN.finditer(text, start, end):
            for word in _spelt_out(token[0].lower()):
                if word == NEW_LINE and self._is_wrapped(token.end()):
                    continue
                opens_with_case = word == "lest" and (not self.words or self.words[-1] in SENTENCE_ENDS)
                self.words.append("if" if opens_with_case else word)
                self.starts.append(token.start())
                self.ends.append(token.end())
        self.count = len(self.words)
        self.words += [END] * _LOOK_AHEAD
        self.starts += [end] * _LOOK_AHEAD
        self.ends += [end] * _LOOK_AHEAD

    def _is_wrapped(self, next_line: int) -> bool:
        """A line that ends in "to" or "not" was broken by a mail client, and its sentence goes on."""
        return (
            bool(self.words)
            and self.words[-1] in _NEVER_LAST
            and self.text[next_line : next_line + 1].isalnum()
        )

    def span(self, first: int, after: int) -> Span:
        return self.starts[first], self.ends[max(first, after - 1)]

    def typed(self, first: int, after: int) -> str:
        return self.text[self.starts[first] : self.ends[after - 1]]

    def index_at(self, position: int, first: int) -> int:
        """The first token, from `first` on, that starts at or after a position in the text."""
        while first < self.count and self.starts[first] < position:
            first += 1
        return first

    def skip(self, at: int, skipped: frozenset[str], most: int = 4) -> int:
        last = at + most
        while at < last and self.words[at] in skipped:
            at += 1
        return at

    def starts_line(self, at: int) -> bool:
        return at == 0 or self.words[at - 1] == NEW_LINE


def _spelt_out(word: str) -> tuple[str, ...]:
    if not word.isalnum():
        word = "..." if word.startswith("..") else _MARKS.get(word) or word.replace("’", "'")
        for ending, meaning in _ENDINGS.items():
            if word.endswith(ending) and word not in _CONTRACTIONS:
                return word.removesuffix(ending), meaning
    return _CONTRACTIONS.get(word) or (word,)
