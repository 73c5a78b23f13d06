"""Heroes: each unit moves, and then acts."""

from collections.abc import Collection
from dataclasses import dataclass

from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.rulebook import BARD, FOOD, HUNTER, INFLUENCE, SCOUNDREL, SILVER, Action, Trait
from engines.paigeturne.setup import Atlas
from engines.paigeturne.state import Plan, Realm, Unit

HUNTERS_ACTIONS = (Action.FORAGE, Action.REST)


@dataclass(frozen=True)
class Deed:
    """What a unit did in the end, and where."""

    unit: Unit
    action: Action
    region: str
    aim: str


def default_plan(unit: Unit) -> Plan:
    return Plan(Action.REST if unit.wounds else Action.PATROL)


def act(realm: Realm, unfed: Collection[str], atlas: Atlas, chronicle: Chronicle) -> list[Deed]:
    deeds = []
    for unit in realm.units:
        plan = realm.orders.plans.get(unit.name) or default_plan(unit)
        if unit.name in unfed:
            chronicle.warn(realm.seat, "unfed", name=unit.name, action=plan.action)
            plan = _foraging(unit, plan)
        region = plan.move or unit.region
        unit.region = plan.onward or region
        healed = plan.action == Action.REST and unit.wounds > 0
        unit.wounds -= healed
        if plan.action == Action.RAISE_WARBAND:
            unit.warband = True
            chronicle.announce("warband_raised", name=unit.name, realm=realm.name, region=region)
        if unit.is_hero:
            _produce(realm, unit, plan.action, atlas)
        ordered = unit.name in realm.orders.plans or unit.name in unfed
        chronicle.tell(realm.seat, "acted", name=unit.name, plan=plan, ordered=ordered, healed=healed)
        deeds.append(Deed(unit, plan.action, region, plan.aim))
    return deeds


def _foraging(hero: Unit, plan: Plan) -> Plan:
    """Hunger takes the action and leaves the moves, so a traveller still makes the first step."""
    steps = [region for region in (plan.move, plan.onward) if region]
    if plan.action != Action.TRAVEL:
        return Plan(Action.FORAGE, plan.move, plan.onward)
    return Plan(Action.FORAGE, *steps[: 2 if hero.kind == HUNTER else 1])


def _produce(realm: Realm, hero: Unit, action: Action, atlas: Atlas) -> None:
    ledger = realm.ledger
    if action == Action.FORAGE:
        ledger.gain({FOOD: 1}, action, hero.name)
    if hero.kind == HUNTER and action in HUNTERS_ACTIONS:
        ledger.gain({FOOD: 1}, HUNTER, hero.name)
    if hero.kind == SCOUNDREL and action in (Action.PATROL, Action.REST):
        ledger.gain({SILVER: 1}, SCOUNDREL, hero.name)
    if hero.kind == BARD and action == Action.TRAVEL and hero.region in atlas.realms:
        ledger.gain({INFLUENCE: 1}, action, hero.name)
    if action in (Action.FORAGE, Action.REST, Action.PATROL):
        ledger.gain({FOOD: realm.traits.count(Trait.FERTILE_GROUND)}, Trait.FERTILE_GROUND, hero.name)
