"""One attack, or a full attack."""

from engines.crown import verbs
from engines.crown.actions.aim import other_than_actor, require_sight
from engines.crown.combat import can_strike, provoke, strike
from engines.crown.scene import Scene
from engines.crown.squares import distance
from engines.crown.state import Figure, Match
from engines.crown.verbs import among
from engines.crown.weapons import Weapon
from engines.events import Refused
from parsers.orders.order import Order


def attack(scene: Scene, order: Order) -> None:
    match, attacker = scene.match, scene.match.actor
    target = other_than_actor(match, order)
    swings = [(weapon, bonus) for weapon in _weapons(match, order, target) for bonus in weapon.bonuses]
    if not among(order, verbs.FULL_ATTACK):
        swings = swings[:1]
    elif attacker.under("haste"):
        swings.insert(0, swings[0])
    for weapon, bonus in swings:
        if target not in match.figures():
            return
        if weapon.ranged and not provoke(scene, Figure(attacker.name, attacker.square), "shooting"):
            return
        strike(scene, attacker, weapon, bonus, target)


def _weapons(match: Match, order: Order, target: Figure) -> list[Weapon]:
    """Those that are named, or else the first that can strike the target, melee before ranged."""
    attacker, named = match.actor, order.names("weapons")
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
