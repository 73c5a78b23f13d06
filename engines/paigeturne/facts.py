"""What scenarios can expect."""

from collections.abc import Iterable, Iterator

from engines.paigeturne.rulebook import LEVY, MERCENARIES, PRODUCE, RESOURCES
from engines.paigeturne.state import Kingdom, Realm, Unit

Facts = Iterator[tuple[str, object]]


def facts_of(kingdom: Kingdom) -> dict[str, str]:
    facts = {"capital": kingdom.capital, "winner": _listed(kingdom.winners)}
    for seat, realm in kingdom.realms.items():
        facts |= {f"{seat}.{key}": str(value) for key, value in _realm_facts(realm)}
        for unit in realm.everyone:
            name = "ruler" if unit is realm.ruler else unit.name
            facts |= {f"{seat}.{name}.{key}": str(value) for key, value in _unit_facts(realm, unit)}
    return facts


def _realm_facts(realm: Realm) -> Facts:
    yield from ((resource.lower(), realm.ledger.stores[resource]) for resource in RESOURCES)
    yield from ((attribute.lower(), realm.production(attribute)) for attribute in PRODUCE)
    yield "court", realm.court
    yield "traits", _listed(realm.traits)
    yield "armaments", _listed(f"{count} {arms}" for arms, count in realm.ledger.armaments.items())
    yield "forge", _listed(f"{relic} {progress}" for relic, progress in realm.forge.items())
    yield "heroes", _listed(hero.name for hero in realm.heroes)
    yield "levies", sum(unit.kind == LEVY for unit in realm.units)
    yield "mercenaries", sum(unit.kind == MERCENARIES for unit in realm.units)


def _unit_facts(realm: Realm, unit: Unit) -> Facts:
    yield from ((attribute.lower(), realm.score(unit, attribute)) for attribute in unit.attributes)
    yield "class", unit.kind
    yield "specialization", unit.specialization or "none"
    yield "region", unit.region
    yield "wounds", unit.wounds
    yield "warband", "yes" if unit.warband else "no"
    yield "arms", _listed(unit.arms)
    yield "relics", _listed(unit.relics)


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items) or "none"
