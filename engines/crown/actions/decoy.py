"""The Royal Command Decoy. The illusion parts from the king as he sets off, and goes just as far."""

from collections.abc import Sequence

from engines.crown import verbs
from engines.crown.actions.aim import figures_named, require_crown, square_named
from engines.crown.actions.route import Router
from engines.crown.paths import Path
from engines.crown.squares import DIRECTIONS, Square, alignment, distance
from engines.crown.state import Match
from engines.crown.verbs import among
from engines.events import Refused
from parsers.orders.order import Order


def check_decoy(orders: Sequence[Order], *, posted: bool) -> None:
    if not any(among(order, verbs.DECOY) for order in orders):
        return
    if posted:
        raise Refused("decoy_by_mail")
    # A second move or a detour would mark one of the paths as the king's.
    journeys = [order for order in orders if among(order, *verbs.JOURNEYS)]
    if len(journeys) != 1 or journeys[0].text("via"):
        raise Refused("decoy_needs_one_move")


def decoy_path(router: Router, order: Order, kings_path: Path) -> Path:
    """Of all the moves as long as the king's, the one that best fits the order."""
    match, start, feet = router.scene.match, kings_path[0], router.feet(kings_path)
    require_crown(match)
    paths = {
        end: path
        for end, path in router.paths(start).items()
        if router.feet(path) == feet and router.is_free(end) and end not in (start, kings_path[-1])
    }
    if not paths:
        raise Refused("decoy_has_no_room", feet=feet)
    if heading := DIRECTIONS.get(order.text("direction")):
        return paths[max(paths, key=lambda end: alignment(start, end, heading))]
    aim = _aim(match, order)
    return paths[min(paths, key=lambda end: distance(end, aim))]


def _aim(match: Match, order: Order) -> Square:
    square, place = verbs.goal_of(order)
    if square:
        return square_named(match.board, square)
    if place == verbs.MY_HALLOW:
        return match.hallow(match.actor)[0]
    if place not in match.contenders:
        raise Refused("where_to")
    return figures_named(match, place)[0].square
