"""Finds the rules' own terms in a sheet: attributes with their scores, and traits."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from engines.paigeturne.rulebook import ATTRIBUTES, CLASSES, MIGHT, PRODUCE, SKILL, SPECIALIZATIONS, Trait

_SCORED = {name.lower(): name for name in (*ATTRIBUTES, *PRODUCE)} | {"mighty": MIGHT, "skilled": SKILL}
_TERMS = [*_SCORED, *re.findall(r"\w{4,}", " ".join((*CLASSES, *SPECIALIZATIONS, *Trait)).lower())]
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

_NAME = "|".join(_SCORED)
_NUMBER = rf"(?:(?<![a-z])-)?\d{{1,3}}(?!\d)|\b(?:{'|'.join(_NUMBER_WORDS)})\b"
_SCORE = re.compile(
    rf"\b({_NAME})(?: ?(?:[:=(+–—]|-(?!\d)|(?<! )-|is |to |of |at |should be ))? ?({_NUMBER})"
    # "I might one day" is prose.
    rf"(?!(?<=[a-z]) (?!and\b|{_NAME})[a-z])"
    # "+1 Charm" is a trait's text, and "2 mighty oxen" is prose.
    rf"|(?<![+\w])({_NUMBER})(?: points?)?(?: in| to)? ?({_NAME})\b(?! (?!and\b)[a-z])"
)

_TRAIT = re.compile(
    r"(?P<before>(?:2 ?[x×]|double) )?(?:the )?\b(?P<trait>"
    + "|".join(trait.removeprefix("The ").replace("and", "(?:and|&)").removesuffix("s") for trait in Trait)
    + r")s?\b(?P<after>,? ?\(?(?:[x×] ?2|2 ?[x×]|(?:taken )?twice|2\)))?",
    re.IGNORECASE,
)
_EXPLANATION = re.compile(r"[:.(—]| [-–] ")


def respelt(text: str) -> str:
    """Mends slips in the rules' terms. A short word may only swap two letters: "still" is no Skill."""
    return re.sub(r"[A-Za-z]{4,}", lambda word: _respelt(word.group()), text)


def _respelt(word: str) -> str:
    typed = word.lower()
    if typed.removesuffix("s") in _TERMS or typed in _TERMS:
        return word
    for term in _TERMS:
        may_slip = len(term) >= 6 or sorted(term) == sorted(typed)
        if may_slip and term[0] == typed[0] and OSA.distance(term, typed) == 1:
            return term.title() if word[0].isupper() else term
    return word


def read_scores(line: str, *, in_prose: bool = False) -> dict[str, int]:
    """In prose, only a line that starts with a score holds any."""
    line = respelt(line).lower()
    if in_prose and not _SCORE.match(line):
        return {}
    scores: dict[str, int] = {}
    for match in _SCORE.finditer(line):
        name, number = match[1] or match[4], match[2] or match[3]
        scores[_SCORED[name]] = _NUMBER_WORDS.index(number) if number.isalpha() else int(number)
    return scores


def read_traits(lines: Iterable[str]) -> list[Trait]:
    """The words that explain a trait may well repeat it, or use another's name in passing."""
    traits: list[Trait] = []
    for line in map(respelt, lines):
        on_line: list[Trait] = []
        first_end = None
        for match in _TRAIT.finditer(line):
            trait = min(Trait, key=lambda each: OSA.distance(each.lower(), match["trait"].lower()))
            explained = first_end is not None and _EXPLANATION.search(line, first_end, match.start())
            in_a_sentence = bool(traits) and re.search(r"\w \Z", line[: match.start()]) and not on_line
            if explained and (trait in on_line or match["trait"].islower()):
                continue
            if in_a_sentence and (trait in traits or match["trait"].islower()):
                continue
            on_line += [trait] * (2 if match["before"] or match["after"] else 1)
            first_end = first_end or match.end()
        traits += on_line
    return traits
