"""The Guarded Hallows variant: before the first round, each contender spends Map Points in their own end."""

import re
from collections.abc import Sequence

from engines.copying import copy_of
from engines.crown import verbs
from engines.crown.actions.aim import square_named
from engines.crown.paths import paths_from
from engines.crown.scene import Scene
from engines.crown.squares import SQUARE_PATTERN, Square, distance
from engines.crown.state import Contender, Match, Trap
from engines.crown.verbs import among
from engines.events import Refused
from parsers.orders.order import Order

MAP_POINTS = 50


def free_squares(match: Match, contender: Contender) -> list[Square]:
    """The squares of their end that can take an element, farthest from the Hallow first."""
    board, own = match.board, match.hallow(contender)
    others = [square for hallow in board.hallows if hallow != own for square in hallow]
    taken = (*own, *board.wall, *match.traps, match.crown.square, *(each.square for each in match.standing()))
    feet = {square: min(distance(square, corner) for corner in own) for square in board.squares()}
    return [
        square
        for square in sorted(feet, key=feet.__getitem__, reverse=True)
        if feet[square] <= match.setup.end_feet
        and square not in taken
        and all(feet[square] < distance(square, other) for other in others)
    ]


def check_layout(match: Match, contender: Contender, orders: Sequence[Order]) -> None:
    if not all(among(order, verbs.PLACE, verbs.PASS) for order in orders):
        raise Refused("map_points_first")
    placings = _placings(orders)
    cost = sum(match.setup.elements[name].cost for name, _ in placings)
    if cost > MAP_POINTS:
        raise Refused("too_dear", cost=cost, points=MAP_POINTS)
    trial = copy_of(match)
    for name, square in placings:
        _place(trial, contender, name, square_named(match.board, square))


def lay_out(scene: Scene) -> None:
    match = scene.match
    for contender in match.standing():
        placed = []
        for name, typed in _placings(contender.plan.orders if contender.plan else ()):
            square = square_named(match.board, typed)
            try:
                _place(match, contender, name, square)
                placed.append((name, square))
            except Refused as refusal:  # It clashes with another contender's layout.
                scene.tell("lapses", name=contender.name, why=refusal.note)
        scene.tell("guards_hallow", name=contender.name, placed=placed)
        contender.plan = None
    match.guarding = False


def _placings(orders: Sequence[Order]) -> list[tuple[str, str]]:
    return [
        (order.text("element"), square)
        for order in orders
        for square in re.findall(SQUARE_PATTERN, order.text("squares"))
    ]


def _place(match: Match, contender: Contender, name: str, square: Square) -> None:
    element, free = match.setup.elements[name], free_squares(match, contender)
    if square not in free:
        raise Refused("not_in_your_end", square=square, free=sorted(free))
    if element.terrain is None:
        match.traps[square] = Trap(name, contender.side, element.damage)
        return
    board = match.board.with_terrain(element.terrain, square)
    for each in match.standing():
        reachable = paths_from(board, each.square)
        if match.crown.square not in reachable or reachable.keys().isdisjoint(match.hallow(each)):
            raise Refused("walls_off", square=square)
    match.board = board
