"""Stage 1: cuts a text into lower-case words and marks, and looks up the parts that each can play."""

import re
from collections.abc import Iterable
from functools import lru_cache

from parsers.orders.english import PARTS, PHRASE_STARTS, Parts, W
from parsers.orders.numbers import is_number
from parsers.orders.quotes import closing_quote
from parsers.words import Span

END = ""
_TOKEN = re.compile(
    r"""(?P<noise> \[/\w+\] | \[(?:dice|roll|ooc|ic|\w+=)[^\]\n]{0,60}\] | https?://\S+ | <3
            | \[[bius]\] | \bi\.e\. | ^[a-z]\)(?=\ ) | (?<!\w)[+-]\d+(?:/[+-]\d+)+
            | (?<!\S)[:;]-?[()DPp](?!\w) | \((?:[+−-]\d|HP\b)[^()\n]{0,60}\) )
        | (?P<quoted> ^>[^\n]* )
        | \d+d\d+(?:[+-]\d+)?\b | \d{1,3}(?:,\d{3})+\b | \bw/(?:o\b|(?![^\W\d]))
        | [^\W_]+(?:['’](?!s\b)[^\W_]+)* | (?<=\w)['’]s\b
        | [-=]+> | \.{2,} | \n | -(?<!\w-) | -(?!\w) | [.!?;,:()\[\]{}|/=+&"“«…–—•→>：]""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
_SPELT_OUT = {
    "…": "...",
    "–": "-",
    "—": "-",
    "•": "-",
    "&": "and",
    "：": ":",
    "w/": "with",
    "w/o": "without",
    **{f"{word}nt": f"{word} not" for word in ("do", "does", "did", "is", "would", "should", "could")},
    **{f"{word}s": f"{word} is" for word in ("he", "she", "that", "what")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **dict.fromkeys(("ill", "imma"), "i will"),
    **dict.fromkeys(("->", "-->", "=>", "→", ">"), "to"),
    "im": "i am",
    "ive": "i have",
    "lets": "let us",
    "thru": "through",
    "n": "and",
    "w": "with",
    "teh": "the",
}
_BEFORE_IS = frozenset({"he", "she", "it", "that", "what", "who", "here", "there", "where", "how"})
_NEVER_LAST = frozenset({W.ARTICLE, W.WILL, W.MAY, W.WE, W.IF})
_FULL_LINE = 55
_LONGEST_QUOTATION = 600
_LOOK_AHEAD = 6
_PARTS_BY_SHAPE = {'"': frozenset({W.QUOTE}), "\n": frozenset({W.STOP, W.BREAK})}


class Tokens:
    """The lists end in a few `END`s, so that a rule can look ahead without checking."""

    def __init__(self, text: str, span: Span | None = None) -> None:
        start, end = span or (0, len(text))
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        while token := _TOKEN.search(text, start, end):
            words, start = self._words_of(token, end)
            self.words += words
            self.starts += [token.start()] * len(words)
            self.ends += [start] * len(words)
        self.count = len(self.words)
        self.parts = [_parts_of(word) for word in self.words] + [frozenset({W.STOP})] * _LOOK_AHEAD
        self.words += [END] * _LOOK_AHEAD
        self.starts += [end] * _LOOK_AHEAD
        self.ends += [end] * _LOOK_AHEAD
        self.phrase_ends: dict[int, int] = {}
        """For each token of a set phrase, the token after that phrase."""
        self._find_phrases()
        for at in range(1, self.count):
            if (
                self.parts[at] == {W.PAST}
                and self.words[at].endswith("ed")
                and self.words[at - 1] in ("a", "an", "the", "my")
            ):
                self.parts[at] = frozenset()  # "a dignified manner"

    def _words_of(self, token: re.Match[str], limit: int) -> tuple[tuple[str, ...], int]:
        word, end = token[0].lower().replace("’", "'"), token.end()
        if token.lastgroup or (word == "\n" and self._is_wrapped(token.start())):
            return ('"',) if token.lastgroup == "quoted" else (), end
        if word in '"“«':
            closing = closing_quote(self.text, token.start(), min(limit, end + _LONGEST_QUOTATION))
            return ((), end) if closing is None else (('"',), closing + 1)
        if word == "'s" and self.words and self.words[-1] in (*_BEFORE_IS, "let"):
            return ("us" if self.words[-1] == "let" else "is",), end
        return _spelt_out(word), end

    def _is_wrapped(self, at: int) -> bool:
        """A mail client broke the line, and its sentence goes on."""
        following = self.text[at + 1 : at + 2]
        if not self.words or not following.isalnum() or self.words[-1] in ".!?:\n":
            return False
        if self.words[-1] in ("to", "not", "with", "from", "of", "and"):
            return True
        is_full = at >= _FULL_LINE and "\n" not in self.text[at - _FULL_LINE : at]
        unfinished = not _NEVER_LAST.isdisjoint(_parts_of(self.words[-1]))
        return (is_full and following.islower()) or (unfinished and (is_full or following.islower()))

    def _find_phrases(self) -> None:
        at = 0
        while at < self.count:
            phrase, end, longest = self.words[at], at + 1, at + 1
            while phrase in PHRASE_STARTS:
                phrase, end = f"{phrase}_{self.words[end]}", end + 1
                if phrase in PARTS:
                    longest = end
                    self.parts[at:end] = [PARTS[phrase]] * (end - at)
                    self.phrase_ends |= dict.fromkeys(range(at, end), end)
            at = longest

    def span(self, first: int, after: int) -> Span:
        return self.starts[first], self.ends[max(first, after - 1)]

    def typed(self, first: int, after: int) -> str:
        return self.text[self.starts[first] : self.ends[after - 1]]

    def index_at(self, position: int, first: int) -> int:
        """The first token, from `first` on, that starts at or after a position in the text."""
        while first < self.count and self.starts[first] < position:
            first += 1
        return first

    def is_capitalised(self, at: int) -> bool:
        typed = self.typed(at, at + 1)
        return typed[:1].isupper() and not typed.isupper()

    def has(self, where: int | Iterable[int], *parts: W) -> bool:
        """Whether a token, or any of several, can play any of the parts."""
        if isinstance(where, int):
            return not self.parts[where].isdisjoint(parts)
        return any(not self.parts[at].isdisjoint(parts) for at in where)

    def is_title(self, at: int) -> bool:
        """It has a capital that its place does not explain."""
        return self.is_capitalised(at) and not self.has(at - 1, W.STOP)

    def word_before(self, at: int) -> int:
        """Past any articles, colons and brackets."""
        while at > 0 and (self.has(at - 1, W.ARTICLE) or self.words[at - 1] in (":", "(")):
            at -= 1
        return at - 1

    def continues(self, at: int) -> bool:
        """It is a later word of a set phrase or a name."""
        return self.phrase_ends.get(at - 1, 0) > at

    def starts_line(self, at: int) -> bool:
        return at == 0 or self.words[at - 1] == "\n"


@lru_cache(maxsize=1024)
def words_of(phrase: str) -> tuple[str, ...]:
    tokens = Tokens(phrase)
    return tuple(tokens.words[: tokens.count])


@lru_cache(maxsize=4096)
def _spelt_out(word: str) -> tuple[str, ...]:
    if word in _SPELT_OUT:
        return tuple(_SPELT_OUT[word].split())
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending), meaning
    return ("..." if word.startswith("..") else word,)


@lru_cache(maxsize=4096)
def _parts_of(word: str) -> Parts:
    parts = _PARTS_BY_SHAPE.get(word) or PARTS.get(word, frozenset())
    if re.fullmatch(r"\d+d\d+(?:[+-]\d+)?", word):  # dice
        return frozenset({W.FILLER})
    if is_number(word) or re.fullmatch(r"[a-z]\d\d?", word):
        return parts | {W.NUMBER}
    if not parts and len(word) > 4 and word.endswith(("ly", "ed")):
        return frozenset({W.FILLER if word.endswith("ly") else W.PAST})
    return parts
