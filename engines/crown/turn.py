"""Checks and plays one contender's orders, in the sequence written."""

from collections.abc import Callable, Sequence

from engines.copying import copy_of
from engines.crown import verbs
from engines.crown.actions import budget, commands
from engines.crown.actions.attack import attack
from engines.crown.actions.move import move
from engines.crown.actions.ruled import BadRuling, put_to_gm
from engines.crown.actions.take_crown import take_crown
from engines.crown.heroic_king import ROUNDS_TO_SURVIVE
from engines.crown.scene import Rehearsal, Scene
from engines.crown.state import Match
from engines.crown.verbs import among
from engines.events import Note, Refused
from parsers.orders.order import Order

ACTIONS: dict[str, Callable[[Scene, Order], None]] = {
    **{verb.name: put_to_gm for verb in verbs.RULED},
    verbs.TAKE_CROWN.name: take_crown,
    verbs.DRAIN.name: commands.drain,
    verbs.PUSH.name: commands.push,
    verbs.KNEEL.name: commands.kneel,
}


def objection(match: Match, orders: Sequence[Order]) -> Note | None:
    """Why the contender whose turn it is cannot do this, however the dice fall.

    Orders that count on a kill, such as a Royal Command after an attack on the king, are allowed.
    """
    why = _rehearse(match, orders, Rehearsal.NOBODY_FALLS)
    return why if why and _rehearse(match, orders, Rehearsal.TARGETS_FALL) else None


def play(scene: Scene, orders: Sequence[Order]) -> None:
    match, actor = scene.match, scene.match.actor
    orders, further_blows = budget.with_one_blow(orders)
    spare_move = budget.has_spare_move(orders, **_limits(match))
    decoy = next((order for order in orders if among(order, verbs.DECOY)), None)
    acted = False
    if all(among(order, verbs.PASS) for order in orders):
        scene.tell("stands_still", name=actor.name, missed=not orders)
    for order in orders:
        if actor.fallen or match.over or scene.given_back or among(order, verbs.PASS, verbs.DECOY):
            continue
        is_action = budget.cost(order) != budget.FREE
        try:
            if actor.hp == 0 and acted and is_action:
                raise Refused("one_action_only")
            if among(order, *verbs.JOURNEYS):
                move(scene, order, spare_move=spare_move, decoy=decoy)
            elif among(order, *verbs.BLOWS):
                attack(scene, [order, *further_blows])
            else:
                ACTIONS[order.verb](scene, order)
        except Refused as refusal:
            if scene.rehearsal or isinstance(refusal, BadRuling):
                raise
            scene.tell("lapses", name=actor.name, why=refusal.note)
        acted = acted or is_action


def _rehearse(match: Match, orders: Sequence[Order], assumed: Rehearsal) -> Note | None:
    try:
        budget.check_budget(orders, **_limits(match))
        play(Scene(copy_of(match), rehearsal=assumed), orders)
    except Refused as refusal:
        return refusal.note
    return None


def _limits(match: Match) -> dict[str, bool]:
    just_activated = match.crown.wins_at == match.rounds_from_now(ROUNDS_TO_SURVIVE)
    return {"one_action": match.actor.hp == 0, "move_spent": just_activated}
