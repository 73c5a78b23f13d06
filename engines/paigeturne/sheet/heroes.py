"""Reads a list of Heroes: one to a line, several to a line, or each under labels of their own."""

import re
from dataclasses import dataclass, field

from engines.paigeturne.rulebook import CLASSES, MAGICIAN, SPECIALIZATIONS
from engines.paigeturne.sheet.draft import HeroDraft
from engines.paigeturne.sheet.terms import respelt

_ADEPTS = ("battle mage", "diviner", "healer", "illusionist", "necromancer")
_KINDS = {kind.lower(): kind for kind in CLASSES} | dict.fromkeys(("mage", "wizard", *_ADEPTS), MAGICIAN)
_ARTS = {art.lower(): art for art in SPECIALIZATIONS} | dict(zip(_ADEPTS, SPECIALIZATIONS, strict=True))
_ART = re.compile(rf"\b({'|'.join(_ARTS)})s?\b", re.IGNORECASE)

_CLAUSE_END = re.compile(r"(?:[,;] and |[,;|]| and | & |(?<=\w{3}|.\)\s|..\))\. )(?![^()]{0,80}\))")
_WORD = re.compile(r"[^\W\d_]+")
_TO_CLASS = re.compile(
    r"(?:\W*\b(?:is |as )?(?:the|an?|my|our) (?:[\w-]+ ){0,2}|\W*(?:battle |class\W+)?)$", re.I
)
_FROM_CLASS = re.compile(
    r"(?: ?\([^()]*\)| of [\w ]+?(?=:| -| named))?(?::| [-–—]| named| called)? ([^(:–—]+)"
)
_PROSE_GOES_ON = re.compile(r" (?!(?:of|who|with|from|is|was|has|speciali[sz]ing)\b)[a-z*]")
"""Tells "Wren the Hunter is shy" from "Whenever the Hunter rests"."""
_NOT_NAMES = {"he", "she", "they", "it", "i", "a", "an", "my", "our", "once", "also", "but", "who"}
_PARTICLES = {"of", "the", "de", "du", "la", "le", "van", "von"}
_MOST_NAME_WORDS = 6
_LONGEST_CLAUSE = 200


@dataclass
class Company:
    """Takes names and classes as they come. A second of either begins the next Hero."""

    heroes: list[HeroDraft] = field(default_factory=list)

    def add(self, name: str = "", kind: str = "") -> None:
        last = self.heroes[-1] if self.heroes else None
        if last and same_name(last.name, name) and kind in ("", last.kind or kind):
            last.name, last.kind = max(last.name, name, key=len), last.kind or kind
        elif last and not (name and last.name) and not (kind and last.kind):
            last.name, last.kind = last.name or name, last.kind or kind
        else:
            self.heroes.append(HeroDraft(name, kind))

    def read_specialization(self, text: str) -> None:
        last = self.heroes[-1] if self.heroes else None
        if last and last.kind in (MAGICIAN, "") and not last.specialization:
            last.specialization = specialization_in(text)

    def read_name(self, text: str) -> None:
        """The value of a "Name" label, which may give the class too."""
        hero = _hero_in(text.replace(",", " -"))
        self.add(hero.name if hero.kind and hero.name else text.rstrip("."), hero.kind if hero.name else "")
        if hero.kind:
            self.read_specialization(text)

    def read_line(self, line: str) -> None:
        if len(set(_ART.findall(line))) == len(SPECIALIZATIONS):  # the template's list to choose from
            return
        clauses = [clause.strip()[:_LONGEST_CLAUSE] for clause in _CLAUSE_END.split(line)]
        found = [_hero_in(clause) for clause in clauses] + [HeroDraft()]
        is_list = all(hero.name or hero.kind for hero in found[:-1])
        several = is_list and sum(bool(hero.kind) for hero in found) > 1
        for at, (clause, hero) in enumerate(zip(clauses, found, strict=False)):
            awaited = bool(self.heroes) and not self.heroes[-1].kind
            class_follows = found[at + 1].kind and not found[at + 1].name
            if hero.name and hero.kind:
                self.add(hero.name, hero.kind)
            elif hero.name and (class_follows or several or (is_list and (at == 0 or awaited))):
                self.add(hero.name)
            elif hero.kind and (awaited or (is_list and len(clause.split()) <= 2)):
                self.add(kind=hero.kind)
            self.read_specialization(clause)


def _hero_in(clause: str) -> HeroDraft:
    """A clause holds a name, a class, both, or only prose. "Hunter Grey (Knight)" is a Knight."""
    kinds = [word for word in _WORD.finditer(clause) if kind_in(word.group())]
    for word in kinds:
        before = _TO_CLASS.sub("", _ART.sub("", clause[: word.start()]))
        after = clause[word.end() :]
        if not _PROSE_GOES_ON.match(after) and _is_name(before, any_case=not after[1:2].isalpha()):
            return HeroDraft(before.strip(), kind_in(word.group()))
    if kinds and not _TO_CLASS.sub("", _ART.sub("", clause[: kinds[0].start()])):
        named = _FROM_CLASS.match(clause, kinds[0].end())
        name = named[1].partition(" - ")[0].strip(" .") if named else ""
        return HeroDraft(name if _is_name(name) else "", kind_in(kinds[0].group()))
    name = re.split(r" ?\(| [-–—] ", clause)[0]
    return HeroDraft(name if _is_name(name) else "")


def _is_name(text: str, *, any_case: bool = False) -> bool:
    words = text.split()
    if (
        not 0 < len(words) <= _MOST_NAME_WORDS
        or words[0].lower() in _NOT_NAMES
        or re.search(r"[:\d]|[.!?]$", text)
    ):
        return False
    if _ART.fullmatch(respelt(text.strip())) or words[0] == "of":
        return False
    return all(not word[0].islower() or word in _PARTICLES for word in words) or (
        any_case and len(words) <= 2
    )


def kind_in(text: str) -> str:
    found = re.search(rf"\b({'|'.join(_KINDS)})\b", respelt(text).lower())
    return _KINDS[found[1]] if found else ""


def specialization_in(text: str) -> str:
    found = _ART.search(respelt(text))
    return _ARTS[found[1].lower()] if found else ""


def same_name(one: str, other: str) -> bool:
    """Whether one name is the other, or part of it, as Bors is of Sir Bors."""
    shorter, longer = sorted((set(one.casefold().split()), set(other.casefold().split())), key=len)
    return bool(shorter) and shorter <= longer
