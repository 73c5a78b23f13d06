"""The one kill that the Mafia share."""

from collections.abc import Sequence

from engines.dice import Dice
from engines.events import Event, Note, Refused
from engines.mafia import verbs
from engines.mafia.abilities import check_targets
from engines.mafia.actions import KILL
from engines.mafia.state import Deed, Town
from parsers.orders.order import Order

_NO_KILL = Order(verbs.NO_KILL.name)


def standing(town: Town) -> Deed | None:
    order = town.orders.kill.order
    return Deed(order.text("by"), KILL.name, (order.text("target"),)) if order and order.args else None


def take(town: Town, seat: str, orders: Sequence[Order]) -> list[Event]:
    """The orders are the parts of one: "Kill Ines. Boris carries it"."""
    if orders[-1].verb == _NO_KILL.verb:
        if town.rules.compulsory_kill:
            raise Refused("kill_is_compulsory")
        return _change(town, seat, _NO_KILL)
    victims, killers = (
        list(dict.fromkeys(filter(None, (o.text(s) for o in orders)))) for s in ("target", "by")
    )
    if len(victims) > 1 or len(killers) > 1:
        raise Refused("one_kill")
    before = standing(town)
    if not victims and not before:
        raise Refused("no_victim")
    killer = killers[0] if killers else seat
    if killer not in town.mafia.members:
        raise Refused("not_a_partner", name=killer)
    deed = Deed(killer, KILL.name, tuple(victims) or (before.targets if before else ()))
    check_targets(town, deed)
    return _change(town, seat, Order(KILL.name, {"by": killer, "target": deed.targets[0]}))


def withdraw(town: Town, seat: str = "") -> list[Event]:
    return _change(town, seat, None)


def at_the_deadline(town: Town, dice: Dice) -> Deed | None:
    """Where the kill is compulsory and none stands, the dice choose who kills whom."""
    deed, killers = standing(town), town.mafia.members
    victims = [name for name in town.living if name not in killers]
    if deed or not (town.rules.compulsory_kill and killers and victims):
        return deed
    return Deed(dice.choice(killers, "killer"), KILL.name, (dice.choice(victims, "victim"),))


def in_words(town: Town) -> Note:
    return _words(town, town.orders.kill.order)


def _words(town: Town, order: Order | None) -> Note:
    killer, victim = (order.text("by"), order.text("target")) if order else ("", "")
    return Note(
        "team_kill",
        killer=killer,
        victim=victim,
        chosen=order is not None,
        compulsory=town.rules.compulsory_kill,
    )


def _change(town: Town, seat: str, order: Order | None) -> list[Event]:
    return town.orders.kill.change(town.mafia, seat, order, _words(town, order))
