"""The one kill that the Mafia share."""

from collections.abc import Sequence

from engines.dice import Dice
from engines.events import GM, Event, Note, Refused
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


def compel(town: Town, dice: Dice) -> list[Event]:
    """Where the kill is compulsory and none stands at the deadline, the dice choose who kills whom."""
    killers = town.mafia.members
    victims = [name for name in town.living if name not in killers]
    if standing(town) or not (town.rules.compulsory_kill and killers and victims):
        return []
    killer, victim = dice.choice(killers, "killer"), dice.choice(victims, "victim")
    town.orders.kill.order = Order(KILL.name, {"by": killer, "target": victim})
    note = Note("kill_by_dice", killer=killer, victim=victim)
    return [Event(town.mafia, note), Event(GM, note)]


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
