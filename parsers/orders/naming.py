"""Reads one name: typed out, or as "me" or a pronoun."""

from parsers.names import NameMatch, find_names
from parsers.orders import english
from parsers.orders.english import ARTICLES, MYSELF, SENTENCE_ENDS, SMALL_WORDS
from parsers.orders.found import Found
from parsers.orders.passage import Passage
from parsers.orders.reading import Why

_PRONOUN_REACH = 40
"""How many tokens back a pronoun's name may stand."""


def read_name(passage: Passage, among: str, at: int, *, expected: bool) -> Found | None:
    """Where no name is `expected`, only one that is clearly there is taken."""
    word = passage.words[at]
    if not word[:1].isalnum():
        return None
    match, end = passage.match(among, at)
    if match.sure and match.exact:
        return Found([match.sure], at, end)
    if word in english.PREPOSITIONS:
        return None
    if (word in SMALL_WORDS or word in MYSELF) and not (match.fits and end > at + 1):
        return _stand_in(passage, among, at, expected=expected)
    if not match.fits or not (expected or _looks_like_a_name(passage, at, end)):
        return None
    if word in english.DETERMINERS - ARTICLES and word not in match.fits[0].lower():
        return unsure_name(passage, among, at)  # "each tunnel" is not the east tunnel misspelt
    if match.sure:
        return Found([match.sure], at, end, exact=False)
    return unsure_name(passage, among, at) if expected or passage.is_capitalised(at) else None


def unsure_name(passage: Passage, among: str, at: int) -> Found:
    match, end = passage.match(among, at)
    why, names = candidates(match)
    return Found(list(names), at, end, False, why, passage.tokens.span(at, end))


def candidates(match: NameMatch) -> tuple[Why, tuple[str, ...]]:
    return (Why.SEVERAL_NAMES, match.fits) if len(match.fits) > 1 else (Why.NO_NAME, match.ranked)


def _looks_like_a_name(passage: Passage, at: int, end: int) -> bool:
    typed = passage.tokens.typed(at, end)
    if typed.isdigit() or (end == at + 1 and passage.mentions(at)):
        return False
    return len(typed) > 3 or not typed.islower()


def _stand_in(passage: Passage, among: str, at: int, *, expected: bool) -> Found | None:
    word, after = passage.words[at : at + 2]
    if word in MYSELF and passage.has_me(among) and (word != "i" or after in SENTENCE_ENDS):
        return Found([passage.grammar.me], at, at + 1)
    possessive = word == "her" and after.isalpha() and after not in SMALL_WORDS | english.DIRECTIONS
    if word in english.OBJECT_PRONOUNS and not possessive and (expected or word in ("him", "her")):
        return _antecedent(passage, among, at)
    if word in ARTICLES and after not in ARTICLES:
        return read_name(passage, among, at + 1, expected=expected)
    return None


def _antecedent(passage: Passage, among: str, at: int) -> Found | None:
    """The last name in an order, or the one name in the talk since. Nobody calls themself "him"."""
    tokens = passage.tokens
    ordered, after = passage.last_named.get(among, ("", 0))
    talk = tokens.text[tokens.starts[max(after, at - _PRONOUN_REACH)] : tokens.starts[at]]
    named = [match.sure for _, match in find_names(talk, passage.grammar.vocabulary.get(among, ()))]
    names = [
        name for name in dict.fromkeys([*reversed(named), ordered]) if name and name != passage.grammar.me
    ]
    if not names:
        return None
    why = Why.SEVERAL_NAMES if len(names) > 1 else None
    return Found(list(names), at, at + 1, False, why, tokens.span(at, at + 1))
