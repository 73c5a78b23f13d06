"""The Ruler's two actions. One that cannot be paid for fails at no cost."""

from collections.abc import Sequence

from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.muster import muster
from engines.paigeturne.rulebook import (
    ARMAMENT_CRAFTS,
    ARMORY_DISCOUNT,
    CHARM,
    CLASSES,
    CRAFTS,
    EXERT_RATE,
    INFLUENCE,
    LEVY,
    LORE,
    MERCENARIES,
    MERCENARY_HIRE,
    RELIC_CRAFTS,
    RELIC_PROGRESS,
    SILVER,
    Action,
    Goods,
    RulerAction,
    Trait,
)
from engines.paigeturne.state import Command, Kingdom, Realm, Unit
from engines.paigeturne.turn.heroes import Deed


def reign(kingdom: Kingdom, realm: Realm, deeds: Sequence[Deed], chronicle: Chronicle) -> None:
    assisting = [deed.unit for deed in deeds if deed.action == Action.ASSIST and deed.unit in realm.units]
    at_court = [magician for magician in assisting if magician.region == realm.court]
    forged = False
    for command in realm.orders.commands:
        cost = _cost(realm, command)
        if realm.ledger.pay(cost, command.action, command.what):
            _carry_out(kingdom, realm, command, cost, at_court, chronicle)
            forged |= command.action == RulerAction.FORGE_RELIC
        else:
            chronicle.warn(realm.seat, "unpaid", command=command, cost=cost, held=realm.ledger.held(cost))
    for magician in assisting:
        if magician not in at_court or not forged:
            chronicle.warn(realm.seat, "assisted_in_vain", name=magician.name, away=magician not in at_court)


def _cost(realm: Realm, command: Command) -> Goods:
    match command.action:
        case RulerAction.EXERT_INFLUENCE:
            most = realm.ledger.stores[INFLUENCE] // EXERT_RATE * EXERT_RATE
            return {INFLUENCE: command.influence or most or EXERT_RATE}
        case RulerAction.FORGE_ARMAMENTS:
            return {CRAFTS: ARMAMENT_CRAFTS - ARMORY_DISCOUNT * (Trait.ANCIENT_ARMORY in realm.traits)}
        case RulerAction.FORGE_RELIC:
            return {CRAFTS: RELIC_CRAFTS}
        case RulerAction.HIRE_MERCENARIES:
            return {SILVER: MERCENARY_HIRE}
        case RulerAction.RECRUIT:
            return CLASSES[command.what].cost
        case RulerAction.RAISE_LEVIES | RulerAction.RULE:
            return {}


def _carry_out(
    kingdom: Kingdom, realm: Realm, command: Command, paid: Goods, magicians: list[Unit], chronicle: Chronicle
) -> None:
    chronicle.tell(realm.seat, "reigned", name=realm.ruler.name, command=command)
    match command.action:
        case RulerAction.EXERT_INFLUENCE:
            realm.ledger.gain({command.what: paid[INFLUENCE] // EXERT_RATE}, command.action)
        case RulerAction.FORGE_ARMAMENTS:
            realm.ledger.gain({command.what: 1}, command.action)
        case RulerAction.FORGE_RELIC:
            _forge_relic(realm, command.what, magicians, chronicle)
        case RulerAction.HIRE_MERCENARIES:
            muster(kingdom, realm, chronicle, MERCENARIES)
        case RulerAction.RECRUIT:
            muster(kingdom, realm, chronicle, command.what, command.name, command.specialization)
        case RulerAction.RAISE_LEVIES:
            muster(kingdom, realm, chronicle, LEVY)
        case RulerAction.RULE:
            realm.ledger.gain({INFLUENCE: realm.score(realm.ruler, CHARM)}, command.action)


def _forge_relic(realm: Realm, relic: str, magicians: list[Unit], chronicle: Chronicle) -> None:
    lore = {smith.name: realm.score(smith, LORE) for smith in (realm.ruler, *magicians)}
    armory = realm.traits.count(Trait.ANCIENT_ARMORY)
    progress = realm.forge[relic] = realm.forge.get(relic, 0) + sum(lore.values()) + armory
    chronicle.tell(
        realm.seat,
        "relic_worked",
        relic=relic,
        lore=lore,
        armory=armory,
        progress=progress,
        of=RELIC_PROGRESS,
    )
    if progress >= RELIC_PROGRESS:
        del realm.forge[relic]
        realm.ruler.relics.append(relic)
