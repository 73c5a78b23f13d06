"""Picking up the crown."""

from engines.crown.combat import provoke
from engines.crown.scene import Scene
from engines.crown.squares import distance
from engines.crown.state import Figure
from engines.crown.succession import enthrone
from engines.events import Refused
from parsers.orders.order import Order


def take_crown(scene: Scene, order: Order) -> None:
    match, claimant, square = scene.match, scene.match.actor, scene.match.crown.square
    if square is None:
        raise Refused("crown_is_worn", king=match.crown.wearer)
    if claimant.square not in (square, *match.board.neighbours(square)):
        raise Refused(
            "crown_too_far", square=square, start=claimant.square, feet=distance(claimant.square, square)
        )
    if provoke(scene, Figure(claimant.name, claimant.square), "stooping"):
        scene.tell("crown_taken", king=claimant.name, square=square)
        enthrone(scene, claimant)
