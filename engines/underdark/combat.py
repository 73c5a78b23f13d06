"""Attacks. The higher total wins, and no dice are rolled."""

from typing import TypedDict

from engines.events import Event, Refused
from engines.underdark import loans
from engines.underdark.marches import adjoining_source, counted_out, frontier
from engines.underdark.mercenaries import contracts_staying_behind
from engines.underdark.state import Area, War
from engines.underdark.troops import CLERICS, MEN, MERCENARIES, MONSTERS, WIZARDS, Counts, Force
from engines.underdark.verbs import TRAPS, WALLS
from parsers.orders.order import Order

ATTACKING = {MEN: 1, WIZARDS: 3, CLERICS: 5, MONSTERS: 7, MERCENARIES: 8}
DEFENDING = {**ATTACKING, MERCENARIES: -8, WALLS: 10, TRAPS: 10}


class Factor(TypedDict):
    kind: str
    count: int
    each: int


class Side(TypedDict):
    player: str | None
    factors: list[Factor]
    modifier: int
    total: int


def attack(war: War, name: str, order: Order) -> list[Event]:
    target = war.areas[order.text("area")]
    if target.is_empty or target.holder == name:
        hostile = [area.name for area in frontier(war, name) if not area.is_empty]
        raise Refused("nobody_to_attack", area=target.name, is_empty=target.is_empty, hostile=hostile)
    camp = loans.camp_meant(war, name, order)
    source = camp or adjoining_source(war, name, order)
    army, stayed = (loans.march_out(war, name, camp, order), 0) if camp else _muster(war, name, source, order)

    attackers, defenders = _side(war, name, army.counts(), ATTACKING), defence(war, target)
    if attackers["total"] > defenders["total"]:
        # Lent troops who win an area for their owner are home, and their loan is over.
        war.areas[target.name] = Area(target.name, name)
        war.areas[target.name].force.add(loans.as_own(army.companies) if camp else army.companies)
    elif attackers["total"] == defenders["total"]:
        _tie(army, source, target)
    battle = war.record(
        "battle",
        area=target.name,
        source=source.name,
        attackers=attackers,
        defenders=defenders,
        stayed=stayed,
        army_left=army.counts(),
        defenders_left=contents(target),
    )
    return [battle]


def _muster(war: War, name: str, source: Area, order: Order) -> tuple[Force, int]:
    """Those who go, and how many mercenaries are forbidden to."""
    target = war.areas[order.text("area")]
    ordered = counted_out(order.amounts("troops"), source.force.counts(), source.name)
    army = Force(source.force.take(ordered, staying=contracts_staying_behind(war, name, target.holder)))
    if not army:
        raise Refused("forbidden_to_attack", area=target.name)
    return army, ordered.get(MERCENARIES, 0) - army.counts().get(MERCENARIES, 0)


def defence(war: War, area: Area) -> Side:
    return _side(war, area.holder, contents(area), DEFENDING)


def contents(area: Area) -> Counts:
    works = {WALLS: int(area.walls), TRAPS: area.traps}
    return area.force.counts() | {work: count for work, count in works.items() if count}


def _side(war: War, name: str | None, counts: Counts, points: Counts) -> Side:
    factors = [Factor(kind=kind, count=count, each=points[kind]) for kind, count in counts.items()]
    modifiers = war.players[name].modifiers if name else []
    modifier = sum(one.points for one in modifiers if war.round <= one.last_round)
    total = modifier + sum(factor["count"] * factor["each"] for factor in factors)
    return Side(player=name, factors=factors, modifier=modifier, total=total)


def _tie(army: Force, source: Area, target: Area) -> None:
    for force in (army, target.force):
        force.take({kind: count // 2 for kind, count in force.counts().items()})
    target.traps -= 1 if target.traps == 1 else target.traps // 2
    source.force.add(army.companies)
