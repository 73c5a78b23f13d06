"""Everything that keeps a sheet from a seat."""

from collections.abc import Iterator

from engines.events import Note
from engines.paigeturne.naming import fault_in_name
from engines.paigeturne.rulebook import (
    ATTRIBUTES,
    CLASSES,
    HIGHEST_RULER_ATTRIBUTE,
    MAGICIAN,
    POINTS,
    PRODUCE,
    SPECIALIZATIONS,
    STARTING_TRAITS,
    Trait,
)
from engines.paigeturne.setup import Atlas
from engines.paigeturne.sheet.draft import Sheet

REQUIRED = ("ruler name", "race", "focus", "foible", "realm name")


def faults_of(sheet: Sheet, atlas: Atlas) -> Iterator[Note]:
    if missing := [label for label in REQUIRED if label not in sheet.prose]:
        yield Note("sheet_lacks", labels=missing)
    yield from _score_faults(sheet)
    if len(sheet.traits) != STARTING_TRAITS:
        yield Note("sheet_traits", found=sheet.traits, traits=list(Trait))
    if sheet.court not in atlas.realms:
        yield Note("sheet_court", claim=sheet.court, wild=sheet.court in atlas.borders, regions=atlas.realms)
    yield from _hero_faults(sheet)
    yield from _name_faults(sheet)


def _score_faults(sheet: Sheet) -> Iterator[Note]:
    for owner, attributes, points in ("Ruler", ATTRIBUTES, POINTS), ("Realm", PRODUCE, sheet.realm_points):
        spent = sum(sheet.scores.get(attribute, 0) for attribute in attributes)
        if spent != points:
            yield Note("sheet_points", owner=owner, attributes=list(attributes), spent=spent, points=points)
    for attribute, score in sheet.scores.items():
        if score < 0:
            yield Note("sheet_negative", attribute=attribute, score=score)
        elif attribute in ATTRIBUTES and score > HIGHEST_RULER_ATTRIBUTE:
            yield Note("sheet_too_high", attribute=attribute, score=score, most=HIGHEST_RULER_ATTRIBUTE)


def _hero_faults(sheet: Sheet) -> Iterator[Note]:
    if len(sheet.heroes) != sheet.heroes_due:
        yield Note("sheet_heroes", found=len(sheet.heroes), due=sheet.heroes_due)
    for hero in sheet.heroes:
        if not hero.name:
            yield Note("sheet_nameless", kind=hero.kind)
        if not hero.kind:
            yield Note("sheet_classless", name=hero.name, classes=list(CLASSES))
        if hero.kind == MAGICIAN and not hero.specialization:
            yield Note("which_specialization", name=hero.name, specializations=SPECIALIZATIONS)


def _name_faults(sheet: Sheet) -> Iterator[Note]:
    people = [sheet.prose.get("ruler name", ""), *(hero.name for hero in sheet.heroes)]
    for at, name in enumerate(people):
        if name and name.casefold() in map(str.casefold, people[:at]):
            yield Note("name_taken", name=name)
    yield from filter(None, map(fault_in_name, (*people, sheet.prose.get("realm name", ""))))
