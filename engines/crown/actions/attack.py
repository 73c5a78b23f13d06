"""One attack, or a full attack on one target or several."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.crown import verbs
from engines.crown.actions.aim import other_than_actor, require_sight
from engines.crown.combat import can_strike, provoke, strike
from engines.crown.scene import Scene
from engines.crown.squares import distance
from engines.crown.state import Contender, Figure, Match
from engines.crown.verbs import among
from engines.crown.weapons import Weapon
from engines.events import Refused
from parsers.orders.order import Order

Swing = tuple[Weapon, int]
"""A weapon, and its bonus for this attack."""


@dataclass(frozen=True)
class Aim:
    target: Figure
    weapons: list[Weapon]


def attack(scene: Scene, orders: Sequence[Order]) -> None:
    """Several orders are the parts of one full attack."""
    match, attacker = scene.match, scene.match.actor
    aims: list[Aim] = []
    for order in orders:
        target = other_than_actor(match, order)
        aims.append(Aim(target, _weapons(match, order, target, drawn=aims[0].weapons if aims else [])))
    swings = _swings(attacker, aims)
    if not among(orders[0], verbs.FULL_ATTACK):
        swings = swings[:1]
    for (weapon, bonus), meant in zip(swings, _shared_out(swings, aims), strict=True):
        others = [aim.target for aim in aims if weapon in aim.weapons]
        standing = [target for target in (meant, *others) if target in match.figures()]
        if not standing:
            continue
        if weapon.ranged and not provoke(scene, Figure(attacker.name, attacker.square), "shooting"):
            return
        strike(scene, attacker, weapon, bonus, standing[0])


def _swings(attacker: Contender, aims: Sequence[Aim]) -> list[Swing]:
    weapons = [weapon for at, aim in enumerate(aims) for weapon in aim.weapons if _is_new(weapon, aims[:at])]
    if len({weapon.ranged for weapon in weapons}) > 1:
        raise Refused("melee_or_ranged")
    swings = [(weapon, bonus) for weapon in weapons for bonus in weapon.bonuses]
    return [swings[0], *swings] if attacker.under("haste") else swings


def _is_new(weapon: Weapon, earlier: Sequence[Aim]) -> bool:
    return all(weapon not in aim.weapons for aim in earlier)


def _shared_out(swings: Sequence[Swing], aims: Sequence[Aim]) -> list[Figure]:
    """Each target gets one attack, in the sequence named, and the last gets the rest."""
    waiting, targets = list(aims), []
    for weapon, _ in swings:
        able = [aim for aim in aims if weapon in aim.weapons]
        aim = next((aim for aim in waiting if aim in able), able[-1])
        if aim in waiting:
            waiting.remove(aim)
        targets.append(aim.target)
    if waiting:
        raise Refused("too_many_targets", attacks=len(swings), spared=[aim.target.name for aim in waiting])
    return targets


def _weapons(match: Match, order: Order, target: Figure, drawn: Sequence[Weapon]) -> list[Weapon]:
    """Those that are named or already drawn, or else the first that can strike, melee before ranged."""
    attacker, named = match.actor, order.names("weapons") or [weapon.name for weapon in drawn]
    require_sight(match, target.name, target.square)
    weapons = [weapon for weapon in attacker.block.weapons if weapon.name in named or not named]
    if among(order, verbs.SHOOT):
        weapons = [weapon for weapon in weapons if weapon.ranged]
    if not weapons:
        raise Refused("nothing_to_shoot")
    able = [weapon for weapon in weapons if can_strike(match, attacker, weapon, target.square)]
    if not able or not set(named) <= {weapon.name for weapon in able}:
        raise Refused(
            "out_of_reach",
            name=target.name,
            start=attacker.square,
            feet=distance(attacker.square, target.square),
            spans=[(each.name, *each.span(attacker.block.reach)) for each in weapons if each not in able],
        )
    able.sort(key=lambda weapon: weapon.ranged)
    return [weapon for weapon in able if weapon.ranged == able[0].ranged] if named else able[:1]
