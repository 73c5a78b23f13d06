"""Upkeep: Heroes eat first, then Warbands, then Levies, and Mercenaries are paid."""

from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.muster import disband
from engines.paigeturne.rulebook import FOOD, LEVY, MERCENARIES, MERCENARY_PAY, SILVER
from engines.paigeturne.state import Realm


def dismiss(realm: Realm, chronicle: Chronicle) -> None:
    """Those who are disbanded at will go before they cost anything."""
    for unit in [realm.unit(name) for name in realm.orders.disbanded]:
        disband(realm, unit, chronicle)
        chronicle.tell(realm.seat, "disbanded", name=unit.name, warband=unit.is_hero, realm=realm.name)


def pay_upkeep(realm: Realm, chronicle: Chronicle) -> list[str]:
    """Returns the Heroes who go unfed."""
    unfed = [hero.name for hero in realm.heroes if not realm.ledger.pay({FOOD: 1}, "upkeep", hero.name)]
    soldiers = [
        *((hero, {FOOD: 1}) for hero in realm.heroes if hero.warband),
        *((unit, {FOOD: 1}) for unit in realm.units if unit.kind == LEVY),
        *((unit, {SILVER: MERCENARY_PAY}) for unit in realm.units if unit.kind == MERCENARIES),
    ]
    for unit, cost in soldiers:
        if not realm.ledger.pay(cost, "warband" if unit.is_hero else "upkeep", unit.name):
            chronicle.warn(
                realm.seat, "deserted", name=unit.name, warband=unit.is_hero, unpaid=SILVER in cost
            )
            disband(realm, unit, chronicle)
    return unfed
