"""Takes a player's message: the orders for their turn, and what they say on the side."""

from engines.crown import turn, verbs
from engines.crown.actions.budget import check_budget
from engines.crown.actions.decoy import check_decoy
from engines.crown.guarded_hallows import check_layout
from engines.crown.state import Contender, Match, Plan
from engines.crown.verbs import among
from engines.events import Event, Note, Refused
from engines.relay import SEND_MESSAGE, pass_on
from parsers.orders.order import Order


def take_plan(match: Match, contender: Contender, plan: Plan) -> None:
    """Orders sent ahead are checked against the board only when their turn comes."""
    if contender.fallen:
        raise Refused("you_have_fallen")
    if match.guarding:
        check_layout(match, contender, plan.orders)
    elif any(among(order, verbs.PLACE) for order in plan.orders):
        raise Refused("no_map_points")
    else:
        check_decoy(plan.orders, posted=plan.posted)
        check_budget(plan.orders)
        if contender is match.actor and (why := turn.objection(match, plan.orders)):
            raise Refused(why.macro, **why.facts)
    contender.plan = plan


def take_aside(contender: Contender, order: Order) -> list[Event]:
    if among(order, SEND_MESSAGE):
        return pass_on(contender.name, order, anonymous=False)
    if among(order, verbs.ACTIVATE):
        return [Event(contender.name, Note("no_need_to_activate"))]
    if among(order, verbs.CANCEL):
        contender.plan = None
    else:
        contender.holding = among(order, verbs.HOLD)
    return []
