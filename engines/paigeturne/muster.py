"""Heroes and troops join a Realm, and leave it."""

from itertools import chain, count

from engines.events import PUBLIC
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.rulebook import CLASSES, TURNS_TO_AN_HEIR, Trait
from engines.paigeturne.state import Kingdom, Realm, Unit

ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def new_hero(realm: Realm, name: str, kind: str, specialization: str = "") -> Unit:
    realm.units.append(Unit(name, kind, realm.court, dict(CLASSES[kind].attributes), specialization))
    return realm.units[-1]


def muster(
    kingdom: Kingdom, realm: Realm, chronicle: Chronicle, kind: str, name: str = "", specialization: str = ""
) -> Unit:
    """A Hero or a troop appears at Court. It gets a name if it has none, or one that is taken."""
    if not name or is_taken(realm, name):
        name = _spare_name(kingdom, realm, kind)
    if kind in CLASSES:
        new_hero(realm, name, kind, specialization)
    else:
        realm.units.append(Unit(name, kind, realm.court))
    for audience in realm.seat, PUBLIC:
        chronicle.tell(audience, "joined_realm", name=name, kind=kind, realm=realm.name)
    return realm.units[-1]


def is_taken(realm: Realm, name: str) -> bool:
    return any(unit.name.casefold() == name.casefold() for unit in realm.everyone)


def disband(realm: Realm, unit: Unit, chronicle: Chronicle) -> None:
    """A troop or a Hero's Warband goes home, and takes its Armaments along."""
    chronicle.announce("disbanded", name=unit.name, warband=unit.is_hero, realm=realm.name)
    if unit.is_hero:
        unit.warband, unit.arms = False, []
    else:
        _strike_off(realm, unit)


def perish(realm: Realm, unit: Unit, chronicle: Chronicle) -> None:
    _strike_off(realm, unit)
    for audience in realm.seat, PUBLIC:
        chronicle.tell(audience, "perished", name=unit.name, realm=realm.name, region=unit.region)
    if unit.is_hero and (heirs := realm.traits.count(Trait.NOBLE_COMPANY)):
        realm.heirs += [TURNS_TO_AN_HEIR] * heirs
        chronicle.tell(realm.seat, "heirs_promised", heirs=heirs, turns=TURNS_TO_AN_HEIR)


def _strike_off(realm: Realm, unit: Unit) -> None:
    realm.units.remove(unit)
    realm.modifiers = [modifier for modifier in realm.modifiers if modifier.who != unit.name]
    realm.orders.plans.pop(unit.name, None)
    realm.orders.equipment.pop(unit.name, None)
    realm.orders.disbanded = [name for name in realm.orders.disbanded if name != unit.name]


def _spare_name(kingdom: Kingdom, realm: Realm, kind: str) -> str:
    # Each Realm draws on its own share of the names, so a forecast needs nothing of another's.
    share = kingdom.hero_names[kingdom.seats.index(realm.seat) :: len(kingdom.seats)]
    names = chain(
        share if kind in CLASSES else (),
        (f"{ordinal} {kind}" for ordinal in ORDINALS),
        (f"{kind} {number}" for number in count(len(ORDINALS) + 1)),
    )
    return next(name for name in names if not is_taken(realm, name))
