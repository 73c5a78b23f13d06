"""The actions of one turn: a standard, a move and a swift action, or what may stand in their place."""

from collections.abc import Sequence
from dataclasses import replace

from engines.crown import verbs
from engines.crown.verbs import among
from engines.events import Refused
from parsers.orders.order import Order

STANDARD, MOVE, SWIFT, FULL, FREE = "standard", "move", "swift", "full", "free"
UNKNOWN = "unknown"
"""The GM judges what it takes."""

COSTS = {
    STANDARD: (verbs.ATTACK, verbs.SHOOT, verbs.DRAIN, verbs.KNEEL, verbs.CAST, *verbs.MANOEUVRES),
    MOVE: (verbs.MOVE, verbs.FLY, verbs.TAKE_CROWN),
    SWIFT: (verbs.PUSH, verbs.DECOY),
    FULL: (verbs.FULL_ATTACK, verbs.WITHDRAW),
    FREE: (verbs.STEP, verbs.HIDE, verbs.PASS),
}


def cost(order: Order) -> str:
    declared = (kind for kind in (SWIFT, MOVE, FREE) if kind in order.cues)
    usual = (kind for kind, those in COSTS.items() if among(order, *those))
    return next(declared, None) or next(usual, UNKNOWN)


def with_one_blow(orders: Sequence[Order]) -> tuple[list[Order], list[Order]]:
    """A full attack takes in the turn's other blows. Returns the turn's actions, and those other blows."""
    blows = [at for at, order in enumerate(orders) if among(order, *verbs.BLOWS)]
    if not any(among(order, verbs.FULL_ATTACK) for order in orders):
        return list(orders), []
    actions = [order for at, order in enumerate(orders) if at not in blows[1:]]
    actions[blows[0]] = replace(orders[blows[0]], verb=verbs.FULL_ATTACK.name)
    return actions, [orders[at] for at in blows[1:]]


def check_budget(orders: Sequence[Order], *, one_action: bool = False, move_spent: bool = False) -> None:
    orders, _ = with_one_blow(orders)
    costs = [cost(order) for order in orders]
    journeys = [order for order in orders if among(order, *verbs.JOURNEYS)]
    if sum(among(order, *verbs.ROYAL_COMMANDS) for order in orders) > 1:
        raise Refused("one_command")
    if len(journeys) > 1 and any(among(order, verbs.STEP) for order in journeys):
        raise Refused("step_and_move")
    if one_action and _halves(costs) + costs.count(SWIFT) + move_spent > 1:
        raise Refused("one_action_only")
    if _halves(costs) + move_spent > 2 or costs.count(STANDARD) > 1 or costs.count(SWIFT) > 1:
        spent = [kind for kind in costs if kind not in (FREE, UNKNOWN)]
        raise Refused("too_many_actions", costs=spent, move_spent=move_spent)


def has_spare_move(orders: Sequence[Order], *, one_action: bool, move_spent: bool) -> bool:
    """Whether a move may run on into a second move action."""
    costs = [cost(order) for order in orders]
    return _halves(costs) + move_spent < 2 and UNKNOWN not in costs and not one_action


def _halves(costs: list[str]) -> int:
    return costs.count(STANDARD) + costs.count(MOVE) + 2 * costs.count(FULL)
