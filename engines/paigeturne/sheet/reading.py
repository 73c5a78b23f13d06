"""Turns the fields of one message into a sheet, and lays corrections over it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA

from engines.paigeturne.rulebook import ATTRIBUTES, MAGICIAN, PRODUCE, STARTING_HEROES, STARTING_TRAITS, Trait
from engines.paigeturne.setup import Atlas
from engines.paigeturne.sheet.draft import HeroDraft, Sheet
from engines.paigeturne.sheet.heroes import Company, kind_in, same_name, specialization_in
from engines.paigeturne.sheet.terms import read_scores, read_traits
from parsers.names import find_names
from parsers.sheets import UNLABELLED, Field, read_sheet

LONGEST_TEXT = 30_000
LABELS = {
    "ruler": (),
    "realm": ("kingdom",),
    "ruler name": ("name of ruler",),
    "realm name": ("name of realm",),
    "heroes": ("hero", "starting heroes"),
    "name": ("name and title",),
    "description": ("appearance", "personality", "history", "background", "bio"),
    "ruler description": (),
    "realm description": (),
    "race": ("species",),
    "focus": (),
    "foible": ("flaw",),
    "attributes": ("stats", "ruler attributes", "realm attributes"),
    "traits": ("realm traits",),
    "court": ("claim", "region", "location", "court location", "capital"),
    "class": (),
    "specialization": ("specialisation", "specialty", "speciality", "school"),
    "relic": ("ruler relic", "equipment"),
    "hero relic": (),
    "recruit": ("actions",),  # the template's own text, which players leave in
    **dict.fromkeys((*ATTRIBUTES, *PRODUCE), ()),
    Trait.GRACE_AND_FOCUS: ("grace & focus",),  # or its last word would be taken for the Ruler's Focus
    "Might": ("mighty",),
    "Skill": ("skilled",),
}
_OF_A_HERO = (
    "heroes",
    "name",
    "class",
    "specialization",
    "description",
    "attributes",
    "relic",
    "recruit",
    "race",
)
_ONE_LINE = ("race", "hero relic")
_PARAGRAPHS = ("focus", "foible", "ruler description", "realm description")
_CLAIM = re.compile(r"\b(?:court|claim|seat)\b", re.IGNORECASE)
_TITLE = re.compile(r"(?>(?:[^\d\s:]+ ?){1,8})")
_NOTHING = re.compile(r"\W*(?:tb[ad]|wip|n/a)?\W*", re.IGNORECASE)


def read_texts(texts: Sequence[str], atlas: Atlas) -> Sheet:
    sheet = Sheet()
    for text in (text for text in texts if len(text) <= LONGEST_TEXT):
        message = _Message(atlas, earlier=sheet)
        for written in _fields(text):
            message.take(written)
        message.amend()
    return sheet


def _fields(text: str) -> list[Field]:
    """A trait's name is no label, so it rejoins the field that it stands in."""
    fields = [Field(UNLABELLED, "")]
    for written in read_sheet(text, LABELS):
        if written.label == Trait.GRACE_AND_FOCUS:
            line = f"{written.typed}: {written.value}"
            fields[-1] = replace(fields[-1], value=f"{fields[-1].value}\n{line}".strip())
        else:
            fields.append(written)
    return fields


@dataclass
class _Message:
    """One text. "Name" and "Description" belong to the Ruler, the Realm or a Hero by where they stand."""

    atlas: Atlas
    earlier: Sheet
    sheet: Sheet = field(default_factory=Sheet)
    company: Company = field(default_factory=Company)
    section: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    """Names that stand under a heading. One with a label of its own counts for more."""
    trait_lines: list[str] = field(default_factory=list)
    loose_lines: list[str] = field(default_factory=list)
    """Lines that no label accounts for, which is where a casual correction stands."""

    def take(self, written: Field) -> None:
        label = written.label
        if label in ("ruler", "realm", "heroes", "ruler name", "realm name"):
            self.section = label.removesuffix(" name")
        elif label == "class" or (label == "specialization" and self.company.heroes):
            self.section = "heroes"
        elif label == "name" and {"ruler name", "realm name"} <= set(self.sheet.prose):
            self.section = "heroes"  # forums may drop the titles of hiders
        elif self.section == "heroes" and label not in (*_OF_A_HERO, *ATTRIBUTES, UNLABELLED):
            self.section = ""
        if self.section == "heroes":
            self._take_for_hero(written)
        else:
            self._take_for_ruler_or_realm(written)

    def _take_for_hero(self, written: Field) -> None:
        first, *rest = written.value.split("\n")
        known = len(self.company.heroes)
        if written.label == "class":
            self.company.add(kind=kind_in(first))
            self.company.read_specialization(first)
        elif written.label == "name":
            self.company.read_name(first)
        elif written.label == "relic" and self.company.heroes:
            self.sheet.prose["hero relic"] = f"{first} for {self.company.heroes[-1].name}"
        elif written.label in ("heroes", UNLABELLED):
            rest.insert(0, first)
        else:
            self.company.read_specialization(first)
        for line in rest:
            self.company.read_line(line)
        if written.label == "heroes" and len(self.company.heroes) - known >= STARTING_HEROES:
            self.section = ""  # the list is whole, so the labels that follow are not its last Hero's

    def _take_for_ruler_or_realm(self, written: Field) -> None:
        label, lines = written.label, written.value.split("\n")
        if label in (*ATTRIBUTES, *PRODUCE):
            lines[0] = f"{written.typed} {lines[0]}"
        is_prose = label not in (UNLABELLED, "ruler", "realm", "attributes", *ATTRIBUTES, *PRODUCE)
        for line in lines:
            self.sheet.scores |= read_scores(line, in_prose=is_prose)
        if label == "traits":
            self.trait_lines += lines
            self.loose_lines += lines[1:]
        elif label == "court":
            self.sheet.court = self._region_in(lines[0]) or lines[0]
        elif label in (UNLABELLED, "specialization"):
            self.loose_lines += lines
        else:
            self.loose_lines += lines[1:] if label not in (*_PARAGRAPHS, "description") else []
            self._take_prose(written)

    def _take_prose(self, written: Field) -> None:
        prose, label = self.sheet.prose, written.label
        if _NOTHING.fullmatch(written.first_line):
            return
        if label == "name" and self._names_the_realm(written.first_line):
            self.section = "realm"
        owner = self.section or "ruler"
        if label in ("name", "ruler name", "realm name"):
            prose[f"{owner} name"] = written.first_line.rstrip(".")
        elif label in ("ruler", "realm") and _TITLE.fullmatch(written.first_line):
            self.titles[f"{owner} name"] = written.first_line.rstrip(".")
        elif label == "description":
            prose[f"{owner} description"] = written.value
        elif label == "relic":
            prose["ruler relic"] = written.first_line
        elif label in (*_ONE_LINE, *_PARAGRAPHS):
            prose[label] = written.first_line if label in _ONE_LINE else written.value

    def _names_the_realm(self, name: str) -> bool:
        """Under no heading of its own, a second name is the Realm's."""
        known = self.sheet.prose if self.section else self.earlier.prose | self.sheet.prose
        return known.get("ruler name", name) != name and "realm name" not in known

    def _region_in(self, text: str) -> str:
        """The one region that a text names in full, typos aside: "The Iron Barony" is not Ironhold."""
        names = self.atlas.names()
        named = {
            match.sure
            for (start, end), match in find_names(text, names)
            if match.sure and _is_spelt_out(match.sure, text[start:end])
        }
        if len(named) > 1:
            named &= set(self.atlas.realms)
        return named.pop() if len(named) == 1 else ""

    def _claim(self) -> str:
        """The template has no label for the Court, so players name it in passing."""
        described = self.sheet.prose.get("realm description", "")
        sentences = re.split(r"[.\n]", "\n".join((*self.loose_lines, described)))
        claims = [each for each in sentences if _CLAIM.search(each) or len(each.split()) <= 2]
        return next(filter(None, map(self._region_in, claims)), "")

    def amend(self) -> None:
        """What this message gives replaces what the sheet had, and the rest stays."""
        sheet = self.earlier
        self.loose_lines = [line for line in self.loose_lines if not line.endswith("?")]
        self.sheet.prose = self.titles | self.sheet.prose
        sheet.prose |= self.sheet.prose
        sheet.scores |= self.sheet.scores
        named_for = self._region_in(self.sheet.prose.get("realm name", ""))
        sheet.court = self.sheet.court or self._claim() or sheet.court or named_for
        traits = read_traits(self.trait_lines or self.loose_lines)
        if len(traits) == len(sheet.traits) == 1 and traits != sheet.traits:
            sheet.traits += traits
        elif self.trait_lines or len(traits) >= STARTING_TRAITS or not sheet.traits:
            sheet.traits = traits
        self._amend_heroes(sheet)

    def _amend_heroes(self, sheet: Sheet) -> None:
        in_passing = Company()
        for line in self.loose_lines:
            in_passing.read_line(line)
        heroes = self.company.heroes or [hero for hero in in_passing.heroes if hero.name and hero.kind]
        if len(heroes) >= STARTING_HEROES:
            sheet.heroes = heroes
        else:
            for hero in heroes:
                _amend_hero(sheet, hero, may_add=bool(self.company.heroes))
        for line in self.loose_lines:
            magicians = [hero for hero in sheet.heroes if hero.kind == MAGICIAN]
            named = [hero for hero in magicians if set(hero.name.split()) & set(re.findall(r"\w+", line))]
            meant = named or [hero for hero in magicians if not hero.specialization] or magicians
            if meant and (art := specialization_in(line)) and len(heroes) < STARTING_HEROES:
                meant[0].specialization = art


def _is_spelt_out(name: str, typed: str) -> bool:
    return OSA.distance(name.casefold().removeprefix("the "), typed.casefold().removeprefix("the ")) <= 2


def _amend_hero(sheet: Sheet, hero: HeroDraft, *, may_add: bool) -> None:
    namesakes = [known for known in sheet.heroes if same_name(known.name, hero.name)]
    nameless = [known for known in sheet.heroes if not known.name and known.kind == hero.kind]
    classless = [known for known in sheet.heroes if not known.kind and not hero.name]
    if known := next(iter(namesakes + nameless + classless), None):
        known.name, known.kind = max(known.name, hero.name, key=len), hero.kind or known.kind
        known.specialization = hero.specialization or known.specialization
    elif may_add or len(sheet.heroes) < sheet.heroes_due:
        sheet.heroes.append(hero)
