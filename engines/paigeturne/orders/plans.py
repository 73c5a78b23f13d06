"""Orders for Heroes and troops. All that a message says of one unit makes its plan."""

from collections.abc import Sequence

from engines.events import Refused
from engines.paigeturne.rulebook import HUNTER, MAGICIAN, SOLDIERS_ACTIONS, Action
from engines.paigeturne.setup import Atlas
from engines.paigeturne.state import Plan, Realm, Unit
from engines.paigeturne.turn.heroes import HUNTERS_ACTIONS, default_plan
from engines.paigeturne.verbs import STAY
from engines.paigeturne.vocabulary import ALL_HEROES, ALL_OF_KIND, EVERYONE, OTHERS
from parsers.orders.order import Order

_GROUPS = (OTHERS, EVERYONE, ALL_HEROES)


def take_plans(realm: Realm, orders: Sequence[Order], atlas: Atlas) -> None:
    named: dict[str, list[Order]] = {}
    for order in orders:
        if order.text("who") not in _GROUPS:
            for unit in units_called(realm, order.text("who")):
                named.setdefault(unit.name, []).append(order)
    # Said alone, "the others" are those who have no order yet.
    excepted = set(named or realm.orders.plans)
    for unit in realm.units:
        steps = named.get(unit.name) or [
            order for order in orders if _is_among(realm, unit, order, is_excepted=unit.name in excepted)
        ]
        if steps:
            realm.orders.plans[unit.name] = _plan(realm, unit, steps, atlas)


def units_concerned(realm: Realm, order: Order, orders: Sequence[Order]) -> set[str]:
    """The unit that it names, or "the others" where the rest of its message names units. Else none."""
    units = {unit.name: unit for unit in realm.units}
    if order.text("who") != OTHERS:
        return units.keys() & {order.text("who")}
    named = {other.text("who") for other in orders} - {OTHERS}
    others = units.keys() - named if named and named <= units.keys() else ()
    return {name for name in others if not _bar(realm, units[name], _action(order))}


def units_called(realm: Realm, name: str) -> list[Unit]:
    if name not in ALL_OF_KIND:
        return [realm.unit(name)]
    if troops := [unit for unit in realm.units if unit.kind == ALL_OF_KIND[name]]:
        return troops
    raise Refused("no_such_troops", kind=ALL_OF_KIND[name])


def _is_among(realm: Realm, unit: Unit, order: Order, *, is_excepted: bool) -> bool:
    """An order to a group passes over those who cannot obey it."""
    in_group = {OTHERS: not is_excepted, EVERYONE: True, ALL_HEROES: unit.is_hero}
    return in_group.get(order.text("who"), False) and not _bar(realm, unit, _action(order))


def _action(order: Order) -> Action:
    """To stay is to go nowhere."""
    return Action.TRAVEL if order.verb == STAY.name else Action(order.verb)


def _bar(realm: Realm, unit: Unit, action: Action) -> str:
    """The refusal that keeps a unit from an action, if any does."""
    if unit.has_soldiers and unit.name not in realm.orders.disbanded and action not in SOLDIERS_ACTIONS:
        return "soldiers_cannot"
    return "only_magicians_assist" if action == Action.ASSIST and unit.kind != MAGICIAN else ""


def _plan(realm: Realm, unit: Unit, orders: Sequence[Order], atlas: Atlas) -> Plan:
    action, aim = Action.TRAVEL, ""
    steps: list[str] = []
    steps_before = 0
    for order in orders:
        if region := order.text("region"):
            steps += atlas.routes(steps[-1] if steps else unit.region)[region]
        if _action(order) not in (Action.TRAVEL, action):
            if action != Action.TRAVEL:
                raise Refused("one_action", name=unit.name, actions=[action, order.verb])
            action, aim, steps_before = Action(order.verb), order.text("aim"), len(steps)
    if refusal := _bar(realm, unit, action):
        raise Refused(refusal, name=unit.name, action=action, warband=unit.warband)
    if action == Action.TRAVEL:
        return _journey(unit, steps)
    before, after = steps[:steps_before], steps[steps_before:]
    if len(before) > 1:
        raise Refused("too_far", name=unit.name, start=unit.region, route=before, action=action)
    if after and not (unit.kind == HUNTER and action in HUNTERS_ACTIONS and len(after) == 1):
        raise Refused("moves_first", name=unit.name, action=action, hunter=unit.kind == HUNTER)
    return Plan(action, "".join(before), "".join(after), aim)


def _journey(unit: Unit, steps: list[str]) -> Plan:
    """The last step is the Travel action, and one before it is the free move."""
    if not steps:
        return default_plan(unit)
    if len(steps) > 2:
        raise Refused("too_far", name=unit.name, start=unit.region, route=steps, action=Action.TRAVEL)
    return Plan(Action.TRAVEL, "".join(steps[:-1]), steps[-1])
