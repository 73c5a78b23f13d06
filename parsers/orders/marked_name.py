"""The name in a marked vote. It goes to the matcher whole, since a forum name may hold any mark."""

import re
from typing import NamedTuple

from parsers.names import find_names, match_name
from parsers.orders import english
from parsers.orders.found import Found
from parsers.orders.naming import candidates
from parsers.orders.passage import LONGEST_NAME, Passage
from parsers.orders.reading import Why

_NAME = re.compile(r"[\s:;,.=>-]*([^\n]*)")
_ALTERNATIVE = re.compile(r"[ ,/]+or[ /]+([^\n]*)", re.IGNORECASE)
_CONDITION = re.compile(
    r" *(?:only )?(?:if|unless) (?!you|u|ya)[^,.!?\n]{1,50}(?<!already)(?<!mistaken)(?:[.!\n]|$)",
    re.IGNORECASE,
)
"""Not a manner of speaking, nor one that runs on or speaks to the target: "if you are town, say why"."""


class _Typed(NamedTuple):
    text: str
    start: int
    marked: bool
    """False in "**Vote:** Ada"."""


def read_marked_name(passage: Passage, among: str, at: int, *, labelled: bool) -> Found | None:
    """`at` is the token after the verb. After a label ("VOTE:"), whatever follows was meant as a name."""
    at, relabelled = _past_label(passage, among, at)
    labelled |= relabelled
    typed = _typed(passage, at)
    match = match_name(
        typed.text, passage.grammar.vocabulary.get(among, ()), announced=labelled and typed.marked
    )
    span = typed.start, typed.start + match.length
    found = Found([], at, passage.tokens.index_at(span[1], at), span=span)
    announced = labelled and typed.marked and bool(typed.text)
    if not match.exact and _is_oneself(passage, among, at, labelled=labelled):
        found.options = [passage.grammar.me]
    elif match.sure or (announced and len(match.fits) == 1):
        found.options = [match.fits[0]]
        _note_wavering(passage, among, found)
    elif announced or len(match.fits) > 1 or ((typed.marked or match.fits) and _may_be_a_name(typed.text)):
        found.why, names = candidates(match)
        found.options = list(names)
    elif typed.marked and passage.tokens.typed(at - 1, at).isupper():  # "VOTE THAT SNEAKY ADA"
        inside = find_names(typed.text, passage.grammar.vocabulary.get(among, ()))
        found.why, found.options = Why.UNCLEAR, [name.sure for _, name in inside if name.sure]
    return found if found.options else None


def _past_label(passage: Passage, among: str, at: int) -> tuple[int, bool]:
    """Past ":" and "for", and the rest of a longer label such as "vote to hammer:"."""
    words = passage.words
    at += words[at] == ":"
    if words[at] not in ("for", "to", "on") or passage.match(among, at)[0].exact:
        return at, False
    if words[at] == "to" and ":" in words[at : at + 4]:
        return words.index(":", at) + 1, True
    return at + 1, False


def _typed(passage: Passage, at: int) -> _Typed:
    tokens = passage.tokens
    start, marked_to = tokens.ends[at - 1], tokens.ends[-1]
    line = _NAME.match(tokens.text, start, start + LONGEST_NAME)
    start, end = line.span(1) if line else (start, start)
    marked = start < marked_to
    return _Typed(tokens.text[start : min(end, marked_to) if marked else end], start, marked)


def _is_oneself(passage: Passage, among: str, at: int, *, labelled: bool) -> bool:
    """Without a label, "vote me" is a dare."""
    word, after = passage.words[at : at + 2]
    meant = word in ("myself", "self") or (word == "me" and labelled)
    return meant and after in english.BOUNDARIES and passage.has_me(among)


def _note_wavering(passage: Passage, among: str, found: Found) -> None:
    text, end = passage.tokens.text, found.span[1]
    if alternative := _ALTERNATIVE.match(text, end, end + LONGEST_NAME):
        other = match_name(alternative[1], passage.grammar.vocabulary[among]).sure
        if other and other not in found.options:
            found.options.append(other)
            found.why = Why.EITHER_OR
    elif _CONDITION.match(text, end):
        found.why = Why.CONDITION


def _may_be_a_name(typed: str) -> bool:
    words = typed.lower().strip(" .!").split()
    return 0 < len(words) < 3 and words[0] not in english.COMMON_WORDS and words[0][0].isalpha()
