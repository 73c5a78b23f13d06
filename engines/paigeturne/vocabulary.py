"""The names that a player, or the GM, can use."""

from collections.abc import Iterable

from engines.paigeturne.muster import ORDINALS
from engines.paigeturne.rulebook import (
    ATTRIBUTES,
    CLASSES,
    LEVY,
    MERCENARIES,
    PRODUCE,
    RESOURCES,
    SPECIALIZATIONS,
)
from engines.paigeturne.state import Kingdom, Realm, Unit
from parsers.names import Name
from parsers.orders.grammar import PLAYERS

Vocabulary = dict[str, list[Name]]

OTHERS, EVERYONE, ALL_HEROES = "the others", "everyone", "all Heroes"
ALL_OF_KIND = {"all Levies": LEVY, "all Mercenaries": MERCENARIES}
WARBAND, ARMAMENTS = "Warband", "Armaments"

_GROUPS = [
    Name(
        OTHERS,
        (
            "others",
            "everyone else",
            "everybody else",
            "the other heroes",
            "the other two",
            "the rest of them",
            "the rest",
        ),
    ),
    Name(EVERYONE, ("everybody", "all of them")),
    Name(ALL_HEROES, ("heroes", "my heroes", "all my heroes", "all three", "all three heroes")),
]
_TROOP_WORDS = {LEVY: ("levies", "levy"), MERCENARIES: ("mercenaries", "mercs")}


def vocabulary_of(kingdom: Kingdom, realm: Realm) -> Vocabulary:
    """Of other Realms it holds only what is public, and the Armaments that they have offered."""
    others = [other for other in kingdom.realms.values() if other is not realm]
    offers = [other.orders.offers[realm.seat] for other in others if realm.seat in other.orders.offers]
    forged = [*realm.ledger.armaments, *(good for terms in offers for good in terms.gives | terms.gets)]
    armaments = _armaments([*kingdom.armaments, *forged])
    units = [_unit(unit) for unit in realm.units]
    troops = [Name(group, _TROOP_WORDS[kind]) for group, kind in ALL_OF_KIND.items()]
    soldiers = [*(_unit(unit) for unit in realm.units if not unit.is_hero), *troops, Name(WARBAND)]
    return {
        **_common(),
        PLAYERS: [_seat(other) for other in others],
        "region": [Name(region, _court_words(realm, region)) for region in kingdom.atlas.borders],
        "hero": units[:1],
        "border": [Name(region) for unit in realm.units[:1] for region in kingdom.atlas.borders[unit.region]],
        "unit": [
            *units,
            *troops,
            *_GROUPS,
            Name(
                realm.ruler.name,
                (
                    "Ruler",
                    "my Ruler",
                    "Her Majesty",
                    "His Majesty",
                    realm.seat,
                    realm.name,
                    *[word for word in realm.ruler.name.split()[:-1] if word.lower() != "the"][:1],
                ),
            ),
        ],
        "force": [*soldiers, *(Name(hero.name, _warband_words(hero)) for hero in realm.heroes)],
        "band": [
            *soldiers,
            *(Name(warband_of(hero), _warband_words(hero)) for hero in realm.heroes if hero.warband),
        ],
        "goods": [*map(_plural, RESOURCES), *armaments, Name(ARMAMENTS, ("armament", "arms"))],
        "equipment": [*armaments, *map(Name, dict.fromkeys(realm.ruler.relics))],
    }


def vocabulary_of_gm(kingdom: Kingdom) -> Vocabulary:
    realms = kingdom.realms.values()
    # Rulers come last, since the examples take the first names and not every effect suits a Ruler.
    units = [
        Name(full_title(realm, unit), (unit.name, f"{realm.seat}'s {unit.kind}"))
        for realm in realms
        for unit in (
            *realm.units,
            realm.ruler,
        )
    ]
    armaments = _armaments(
        [*kingdom.armaments, *(good for realm in realms for good in realm.ledger.armaments)]
    )
    return {
        **_common(),
        PLAYERS: [_seat(realm) for realm in realms],
        "region": kingdom.atlas.names(),
        "unit": units,
        "bearer": [*(Name(realm.seat, (realm.name,)) for realm in realms), *units],
        "kind": [*map(Name, CLASSES), *(Name(kind, words) for kind, words in _TROOP_WORDS.items())],
        "goods": [*map(_plural, RESOURCES), *armaments],
        "attribute": [Name(attribute) for attribute in (*ATTRIBUTES, *PRODUCE)],
    }


def full_title(realm: Realm, unit: Unit) -> str:
    """Two Realms may each have a First Levy, or a Sir Bors."""
    return f"{realm.seat}'s {unit.name}"


def warband_of(hero: Unit) -> str:
    return f"{hero.name}'s Warband"


def _warband_words(hero: Unit) -> tuple[str, ...]:
    return tuple(f"{name}'s Warband" for name in (hero.name, *hero.name.split()))


def _common() -> Vocabulary:
    return {
        "resource": [_plural(resource) for resource in RESOURCES],
        "class": [Name(kind) for kind in CLASSES],
        "specialization": [Name(art) for art in SPECIALIZATIONS],
    }


def _seat(realm: Realm) -> Name:
    return Name(realm.seat, (realm.ruler.name, realm.name))


def _unit(unit: Unit) -> Name:
    if unit.is_hero:
        return Name(unit.name, (f"the {unit.kind}", f"my {unit.kind}"))
    ordinal = unit.name.split()[0]
    return Name(unit.name, (f"{unit.kind} {ORDINALS.index(ordinal) + 1}",) if ordinal in ORDINALS else ())


def _court_words(realm: Realm, region: str) -> tuple[str, ...]:
    return ("Court", "home") if region == realm.court else ()


def _armaments(types: Iterable[str]) -> list[Name]:
    return [_plural(each) for each in dict.fromkeys(types) if each not in RESOURCES]


def _plural(word: str) -> Name:
    return Name(word, (word.removesuffix("s"),) if word.endswith("s") else ())
