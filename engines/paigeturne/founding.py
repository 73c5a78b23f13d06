"""Sheets become Realms, and the GM settles their claims."""

import re

from engines.events import PUBLIC, Note, Refused
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.effects import apply_ruling
from engines.paigeturne.muster import new_hero
from engines.paigeturne.rulebook import ATTRIBUTES, MAGICIAN, PRODUCE, RULER, Trait
from engines.paigeturne.sheet.draft import Sheet
from engines.paigeturne.state import Kingdom, Realm, Unit
from engines.rulings import Question, Ruling, Rulings
from parsers.names import Name, find_names
from parsers.orders.order import Order

RULERS_RELIC, HEROS_RELIC = "Magical Weapon", "Enchanted Weapon"


def found_realm(seat: str, sheet: Sheet) -> Realm:
    scores = {attribute: sheet.scores.get(attribute, 0) for attribute in (*ATTRIBUTES, *PRODUCE)}
    realm = Realm(
        seat=seat,
        name=sheet.prose.get("realm name", ""),
        ruler=Unit(sheet.prose.get("ruler name", ""), RULER, sheet.court, {a: scores[a] for a in ATTRIBUTES}),
        attributes={attribute: scores[attribute] for attribute in PRODUCE},
        traits=sheet.traits,
        story=sheet.prose,
    )
    for hero in (hero for hero in sheet.heroes if hero.kind):
        new_hero(realm, hero.name, hero.kind, hero.specialization if hero.kind == MAGICIAN else "")
    _open_armory(realm)
    return realm


def _open_armory(realm: Realm) -> None:
    """Each Ancient Armory holds a Relic for the Ruler and one for a Hero: the first, unless one is named."""
    for at in range(realm.traits.count(Trait.ANCIENT_ARMORY)):
        realm.ruler.relics.append(_listed(realm.story.get("ruler relic", ""), at) or RULERS_RELIC)
        relic, _, bearer = _listed(realm.story.get("hero relic", ""), at).partition(" for ")
        named = [match.sure for _, match in find_names(bearer, [Name(hero.name) for hero in realm.heroes])]
        heroes = [hero for hero in realm.heroes if hero.name in named] or realm.heroes
        if heroes:
            heroes[0].relics.append(relic or HEROS_RELIC)


def _listed(text: str, at: int) -> str:
    items = re.split(r"[;,] ?", text.rstrip("."))
    return items[at] if at < len(items) else ""


def settle_claims(kingdom: Kingdom, rulings: Rulings, chronicle: Chronicle) -> None:
    for region, claimants in _clashes(kingdom).items():
        _settle_clash(kingdom, region, claimants, rulings, chronicle)
    _place_capital(kingdom, rulings, chronicle)
    # An answer that is still to come may yet set things right.
    if not rulings.unanswered:
        for region, claimants in _clashes(kingdom).items():
            raise Refused("still_contested", region=region, seats=claimants)
        if not kingdom.capital:
            raise Refused("no_capital")


def _clashes(kingdom: Kingdom) -> dict[str, list[str]]:
    claims: dict[str, list[str]] = {}
    for realm in kingdom.realms.values():
        claims.setdefault(realm.court, []).append(realm.seat)
    return {region: seats for region, seats in claims.items() if len(seats) > 1}


def _free_regions(kingdom: Kingdom, near: str) -> list[str]:
    courts = [realm.court for realm in kingdom.realms.values()]
    return [
        each for each in kingdom.atlas.routes(near) if each in kingdom.atlas.realms and each not in courts
    ]


def _settle_clash(
    kingdom: Kingdom, region: str, claimants: list[str], rulings: Rulings, chronicle: Chronicle
) -> None:
    free = _free_regions(kingdom, region)
    moves = [
        Order("court", {"seat": seat, "region": to}) for seat, to in zip(claimants[1:], free, strict=False)
    ]
    question = Question(
        f"claim {region}",
        Note("ask_clash", region=region, seats=claimants, free=free),
        Ruling(effects=tuple(moves)),
        Note("tale_clash", region=region),
    )
    apply_ruling(kingdom, rulings.ask(question), chronicle, claimants)


def _place_capital(kingdom: Kingdom, rulings: Rulings, chronicle: Chronicle) -> None:
    def distances_to_courts(region: str) -> list[int]:
        routes = kingdom.atlas.routes(region)
        return sorted((len(routes[realm.court]) for realm in kingdom.realms.values()), reverse=True)

    free = _free_regions(kingdom, kingdom.atlas.realms[0])
    fairest = min(free or kingdom.atlas.borders, key=distances_to_courts)
    courts = {realm.seat: realm.court for realm in kingdom.realms.values()}
    question = Question(
        "capital",
        Note("ask_capital", courts=courts, free=free),
        Ruling(effects=(Order("capital", {"region": fairest}),)),
        Note("tale_capital"),
    )
    apply_ruling(kingdom, rulings.ask(question), chronicle, [PUBLIC])
