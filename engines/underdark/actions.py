"""Takes a message's orders. Free actions happen at once, and an action waits for its player's turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engines import relay
from engines.copying import copy_of
from engines.events import Event, Refused
from engines.rulings import Rulings
from engines.underdark import coalitions, leaving, marches, mercenaries, questions, verbs
from engines.underdark.combat import attack
from engines.underdark.state import War
from engines.underdark.works import build
from parsers.orders.order import Order

Rule = Callable[[War, str, Order], list[Event]]


def take_orders(war: War, seat: str, orders: Sequence[Order]) -> list[Event]:
    events = []
    actions: dict[str, Order] = {}
    for order in _leaving_once(orders):
        if not war.players[seat].playing:
            raise Refused("you_are_out")
        if order.verb in _FREE_ACTIONS:
            events += _FREE_ACTIONS[order.verb](war, seat, order)
        elif order.verb == verbs.ATTEMPT.name:
            attempts = war.players[seat].attempts
            attempts += [order.text("deed")] if order.text("deed") not in attempts else []
        else:
            actor = _actor(war, seat, order)
            if actions.setdefault(actor, order) != order:
                raise Refused("one_action_a_turn")
            check(war, actor, order)
            war.players[actor].order = replace(
                order, args={k: v for k, v in order.args.items() if k != "member"}
            )
    return events


def concerns(war: War, seat: str, order: Order) -> set[str]:
    """The player whose one action it is. A free action has consequences of its own."""
    is_plain = order.verb in _ACTIONS and order.text("member") in ("", *war.commanded_by(seat))
    return {_actor(war, seat, order)} if is_plain else set()


def check(war: War, name: str, order: Order) -> None:
    """Raises `Refused` unless the action could be carried out now."""
    carry_out(copy_of(war), name, order, Rulings())


def carry_out(war: War, name: str, order: Order, rulings: Rulings) -> list[Event]:
    if order.verb == verbs.HIRE.name and questions.asks_for_monsters(war, order):
        return questions.hire_monsters(war, name, order, rulings)
    return _ACTIONS[order.verb](war, name, order) + leaving.bury_the_fallen(war)


def cancel(war: War, name: str, order: Order | None = None) -> list[Event]:
    war.players[name].order, war.players[name].attempts = None, []
    return []


def _leaving_once(orders: Sequence[Order]) -> list[Order]:
    """In "I withdraw, and cede it all to Bo" the player leaves once, by ceding, after their other orders."""
    cessions = [order for order in orders if order.verb == verbs.CEDE.name]
    withdrawals = [order for order in orders if order.verb == verbs.WITHDRAW.name]
    return [order for order in orders if order not in cessions + withdrawals] + (cessions or withdrawals[:1])


def _actor(war: War, seat: str, order: Order) -> str:
    """A coalition's leader orders for a member by naming them, or by naming their area to act from."""
    members = war.commanded_by(seat)
    base = order.text("source") or ("" if order.verb == verbs.ATTACK.name else order.text("area"))
    holder = war.areas[base].holder if base else None
    actor = order.text("member") or (holder if holder and holder in members else seat)
    if actor not in members:
        raise Refused("not_their_leader", player=actor)
    return actor


def _build(war: War, name: str, order: Order) -> list[Event]:
    return build(war, name, order.text("area"), order.amounts("troops") or {verbs.WALLS: 1})


def _reinforce(war: War, name: str, order: Order) -> list[Event]:
    builds = any(work in order.amounts("troops") for work in (verbs.WALLS, verbs.TRAPS))
    return _build(war, name, order) if builds else marches.reinforce(war, name, order)


def _move(war: War, name: str, order: Order) -> list[Event]:
    """A move starts a battle only if it says so."""
    if verbs.HOSTILE in order.cues:
        return attack(war, name, order)
    is_own = war.areas[order.text("area")].holder == name
    return marches.reinforce(war, name, order) if is_own else marches.occupy(war, name, order)


def _negotiate(war: War, name: str, order: Order) -> list[Event]:
    to = order.text("to")
    mercenaries.check_other_player(war, name, to)
    return [
        war.record("negotiated", player=name, to=to),
        relay.deliver(to, order.text("message"), signed=name),
    ]


def _pass(war: War, name: str, order: Order) -> list[Event]:
    return [war.record("passed", player=name)]


_ACTIONS: dict[str, Rule] = {
    verbs.OCCUPY.name: marches.occupy,
    verbs.REINFORCE.name: _reinforce,
    verbs.MOVE.name: _move,
    verbs.BUILD.name: _build,
    verbs.FORTIFY.name: _build,
    verbs.ATTACK.name: attack,
    verbs.HIRE.name: mercenaries.hire_troops,
    verbs.NEGOTIATE.name: _negotiate,
    verbs.PASS.name: _pass,
}
_FREE_ACTIONS: dict[str, Rule] = {
    verbs.OFFER.name: mercenaries.offer,
    verbs.RETRACT.name: mercenaries.retract,
    verbs.RECALL.name: mercenaries.recall,
    verbs.FORBID.name: mercenaries.forbid,
    verbs.ALLOW.name: mercenaries.allow,
    verbs.INVITE.name: coalitions.invite,
    verbs.JOIN.name: coalitions.join,
    verbs.LEAVE.name: coalitions.leave,
    verbs.WITHDRAW.name: leaving.withdraw,
    verbs.CEDE.name: leaving.cede,
    verbs.CANCEL.name: cancel,
}
