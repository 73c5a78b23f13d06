"""Cuts a text into lower-case words and marks, with contractions spelt out."""

import re
from functools import lru_cache

from parsers.orders.quotes import closing_quote
from parsers.words import Span

QUOTATION = '"'
_WORD = re.compile(
    r"""(?!\ ) (?: (?P<plain> [a-z]{2,}+(?![^ ,.\n]) )
        | (?P<noise> \[/\w+\] | \[(?:dice|roll|ooc|ic|\w+=)[^\]\n]{0,60}\] | https?://\S+ | <3
            | (?<=target\ )[12ab](?=:)
            | \[[bius]\] | \bi\.e\. | (?<!\w)[+-]\d+(?:/[+-]\d+)+
            | (?<!\S)[:;]-?[()DPp/](?!\w) | \((?:[+−-]\d|HP\b)[^()\n]{0,60}\) )
        | (?P<per> /(?=turn\b|round\b) ) | (?P<quoted> ^>[^\n]* ) | (?P<numbering> ^(?:[a-z]\)|\d[.)])(?=\ ) )
        | \d+d\d+(?:[+-]\d+)?\b | \d+(?=gp?\b) | \d{1,3}(?:,\d{3})+\b | \bw/(?:o\b|(?![^\W\d]))
        | [^\W_]+(?:['’](?!s\b)[^\W_]+)* | (?<=\w)['’]s\b
        | <[-=]*> | [-=]+> | \.{2,} | \n | -(?<!\w-) | -(?!\w) | (?<=\d)-(?=\d)
        | [.!?;,:()\[\]{}|/=+&"“«…–—•→↔>：] )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_BY_SHAPE = {"noise": (), "per": ("per",), "quoted": (QUOTATION,), "numbering": ("#",)}
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
_MARKS = {"…": "...", "–": "-", "—": "-", "•": "-", "：": ":", "w/": "with", "w/o": "without", "w": "with"}
_SLANG = {
    "thru": "through",
    "teh": "the",
    "swich": "switch",
    "strait": "straight",
    "u": "you",
    "ur": "your",
    "gonna": "going to",
    "wanna": "want to",
}
_RUN_TOGETHER = {"im": "i am", "ive": "i have", "id": "i would", "theyre": "they are"}
_DENIED = ("do", "does", "did", "is", "was", "has", "have", "would", "should", "could")
_SPELT_OUT = {
    **_MARKS,
    **_SLANG,
    **_RUN_TOGETHER,
    **{f"{word}nt": f"{word} not" for word in _DENIED},
    **{f"{word}s": f"{word} is" for word in ("he", "she", "that", "what", "there")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont", "shan't"), "will not"),
    **dict.fromkeys(("ill", "imma"), "i will"),
    **dict.fromkeys(("->", "-->", "=>", "→", ">", "2the"), "to"),
    **dict.fromkeys(("&", "n", "<->", "<>", "<=>", "<-->", "↔"), "and"),
}
_BEFORE_IS = frozenset({"he", "she", "it", "that", "what", "who", "here", "there", "where", "how", "when"})
_PREDICATE = re.compile(r" (?:\w{2,}ing|an?|the|on|off|in|to|not|been|got|my|so|too|up|still)\b")
_ENDS_A_SENTENCE = re.compile(r"[.!?]. +[A-Z]")
_NEVER_LAST = frozenset({"to", "not", "with", "from", "of", "and", "a", "an", "the", "my", "i", "will", "if"})
_FULL_LINE = 55
_LONGEST_QUOTATION = 600


def split(text: str, span: Span) -> tuple[list[str], list[Span]]:
    """The words, and where each was typed. A whole quotation is one word."""
    (at, limit), words, spans = span, list[str](), list[Span]()
    while found := _WORD.search(text, at, limit):
        (start, at), word = found.span(), found[0].lower()
        if found.lastgroup:
            spelt = _spelt_out(word) if found.lastgroup == "plain" else _BY_SHAPE[found.lastgroup]
        elif word in '"“«':
            closing = closing_quote(text, start, min(limit, at + _LONGEST_QUOTATION))
            spelt, at = ((), at) if closing is None else ((QUOTATION,), closing + 1)
            spelt += (".",) if closing and _ENDS_A_SENTENCE.match(text, closing - 1, limit) else ()
        elif word == "\n":
            spelt = () if words and _is_wrapped(text, start, words[-1]) else (word,)
        elif word in ("'s", "’s"):
            before = words[-1] if words else ""
            is_verb = before in _BEFORE_IS or _PREDICATE.match(text, at)
            spelt = ("is" if is_verb else "us" if before == "let" else "'s",)
        else:
            spelt = (word,) if found[0] in ("N", "W") else _spelt_out(word)
        words += spelt
        spans += [(start, at)] * len(spelt)
    return words, spans


@lru_cache(maxsize=4096)
def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(split(phrase, (0, len(phrase)))[0])


def _is_wrapped(text: str, at: int, last: str) -> bool:
    """A mail client broke the line, and its sentence goes on."""
    following = text[at + 1 : at + 2]
    if not following.isalnum() or last in ".!?:\n":
        return False
    is_full = at >= _FULL_LINE and "\n" not in text[at - _FULL_LINE : at]
    return last in _NEVER_LAST or (is_full and following.islower())


@lru_cache(maxsize=4096)
def _spelt_out(word: str) -> tuple[str, ...]:
    word = word.replace("’", "'")
    word = re.sub(r"([a-z])\1{2,}$", r"\1", word) if len(word) > 3 else word  # "sorryyy"
    if word in _SPELT_OUT:
        return tuple(_SPELT_OUT[word].split())
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending), meaning
    return ("..." if word.startswith("..") else word,)
