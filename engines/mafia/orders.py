"""Takes a player's secret orders. What it accepts or refuses turns only on what the sender knows."""

from collections.abc import Sequence
from dataclasses import replace

from engines.events import Event, Note, Refused
from engines.mafia import abilities, team_kill, verbs
from engines.mafia.actions import KILL, SHOOT, Action
from engines.mafia.catalog import Side
from engines.mafia.state import Deed, Town
from engines.teams import chat
from engines.voting import UNVOTE, VOTE
from parsers.orders.order import Order
from parsers.orders.wording import wording


def take_chat(town: Town, seat: str, order: Order) -> list[Event]:
    if not (town.is_night or town.rules.day_chat):
        raise Refused("no_chat_by_day")
    living = town.living
    teams = [replace(team, members=tuple(n for n in team.members if n in living)) for team in town.teams()]
    return chat(seat, order, teams)


def take_night_orders(town: Town, seat: str, orders: Sequence[Order]) -> list[Event]:
    shared = [order for order in orders if is_for_the_team(town, seat, order)]
    own = [order for order in orders if order not in shared]
    events = team_kill.take(town, seat, shared) if shared else []
    if own:
        _take_own(town, seat, [order for order in own if order.verb not in verbs.HOLDS])
    # All that one who has no action of their own can hold back is the kill that they carry.
    kill, player = team_kill.standing(town), town.players[seat]
    if (
        own
        and not shared
        and kill
        and kill.actor == seat
        and not (player.role.actions or player.role.is_ruled_on)
    ):
        events += team_kill.withdraw(town, seat)
    return events


def deed_of(town: Town, seat: str, orders: Sequence[Order]) -> Deed:
    """The one action of their own that these orders give."""
    deeds = list(dict.fromkeys(_deed(town, seat, order) for order in orders))
    if len(deeds) > 1:
        raise Refused("one_action")
    abilities.check_own(town, deeds[0])
    return deeds[0]


def owes_orders(town: Town, name: str) -> bool:
    player, orders = town.players[name], town.orders
    has_spoken = name in orders.deeds or name in orders.for_the_gm or name in orders.holding
    if not has_spoken and (abilities.usable(town, player) or player.role.is_ruled_on):
        return True
    return player.role.side is Side.MAFIA and orders.kill.order is None


def strike_own(town: Town, name: str) -> None:
    town.orders.deeds.pop(name, None)
    town.orders.for_the_gm.pop(name, None)
    town.orders.holding = [other for other in town.orders.holding if other != name]


def drop_void(town: Town) -> list[Event]:
    """After a death or a ruling in mid-phase, strikes out the orders that no longer make sense."""
    events = []
    for name, deed in list(town.orders.deeds.items()):
        if not _is_sound(town, deed) or deed.action not in abilities.usable(town, town.players[name]):
            strike_own(town, name)
            events += [Event(name, Note("order_void", deed=deed))] * town.players[name].alive
    kill = team_kill.standing(town)
    if kill and not (_is_sound(town, kill) and kill.actor in town.mafia.members):
        events += team_kill.withdraw(town)
    return events


def _is_sound(town: Town, deed: Deed) -> bool:
    return all(town.players[name].alive for name in (deed.actor, *deed.targets, deed.onto) if name)


def is_for_the_team(town: Town, seat: str, order: Order) -> bool:
    role = town.players[seat].role
    if role.side is not Side.MAFIA:
        return False
    if order.verb == SHOOT.name:
        return SHOOT not in role.actions or role.by_day
    if order.verb == verbs.ACT.name:
        return not role.actions and not role.is_ruled_on
    return order.verb in (KILL.name, verbs.CARRY.name, verbs.NO_KILL.name)


def are_apart(one: Order, other: Order) -> bool:
    """Whether they are plainly two of these, whoever sends them: a vote, a kill, and another action."""
    names = {one.verb, other.verb}
    votes = {VOTE.name, UNVOTE.name}
    if names & votes:
        return not names <= votes
    kills = {KILL.name, SHOOT.name, verbs.CARRY.name, verbs.NO_KILL.name}
    return bool(names & kills) and bool(names - kills - {verbs.ACT.name, verbs.HOLD.name})


def _take_own(town: Town, seat: str, orders: Sequence[Order]) -> None:
    """With no orders, the player holds."""
    strike_own(town, seat)
    if not orders:
        town.orders.holding.append(seat)
    elif town.players[seat].role.is_ruled_on:
        grammar = verbs.grammar_for(town, seat)
        town.orders.for_the_gm[seat] = [order.text("what") or wording(order, grammar) for order in orders]
    else:
        town.orders.deeds[seat] = deed_of(town, seat, orders)


def _deed(town: Town, seat: str, order: Order) -> Deed:
    if order.text("by") not in ("", seat):
        raise Refused("only_your_own")
    action = _action_meant(town, seat, order)
    named = (*order.names("pair"), order.text("target"), order.text("second"))
    return Deed(seat, action.name, tuple(filter(None, named)), order.text("onto"))


def _action_meant(town: Town, seat: str, order: Order) -> Action:
    player = town.players[seat]
    meant = abilities.fitting(player, order.verb)
    if order.verb == verbs.ACT.name:
        meant = [action for action in player.role.actions if action.name not in verbs.SPECIAL_SHAPES]
    if not meant:
        raise Refused("not_your_action", verbs=[action.name for action in player.role.actions])
    if player.role.by_day == town.is_night:
        raise Refused("only_by_day")
    ready = [action for action in meant if action in abilities.usable(town, player)] or meant[:1]
    if order.verb == verbs.ACT.name and player.role.side is Side.MAFIA:
        ready.append(KILL)
    if len(ready) > 1:
        raise Refused("which_action", verbs=[action.name for action in ready])
    return ready[0]
