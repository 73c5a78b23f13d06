"""Units and Realms as plain data, secrets included: for their owner, and for the GM."""

from typing import Any

from msgspec import to_builtins

from engines.paigeturne.rulebook import PRODUCE
from engines.paigeturne.state import Kingdom, Realm, Unit


def portrait(kingdom: Kingdom, realm: Realm, unit: Unit) -> dict[str, Any]:
    plain: dict[str, Any] = to_builtins(unit)
    return plain | {
        "seat": realm.seat,
        "attributes": {attribute: realm.score(unit, attribute) for attribute in unit.attributes},
        "survives": realm.wounds_survived(unit, kingdom.rules),
    }


def realm_portrait(kingdom: Kingdom, realm: Realm) -> dict[str, Any]:
    return {
        "seat": realm.seat,
        "name": realm.name,
        "court": realm.court,
        "story": dict(realm.story),
        "traits": list(realm.traits),
        "attributes": {attribute: realm.production(attribute) for attribute in PRODUCE},
        "ruler": portrait(kingdom, realm, realm.ruler),
        "units": [portrait(kingdom, realm, unit) for unit in realm.units],
        "stores": realm.ledger.stores,
        "forge": dict(realm.forge),
        "modifiers": [to_builtins(modifier) for modifier in realm.modifiers],
        "heirs": list(realm.heirs),
    }


def ledger_portrait(realm: Realm) -> dict[str, Any]:
    plain: dict[str, Any] = to_builtins(realm.ledger)
    return plain | {"closing": realm.ledger.stores}
