"""Effects on the zones, their passages and those who dwell in them."""

from collections.abc import Callable

from engines.echo_deep.day import Day, name_for
from engines.echo_deep.lord_effects import lord_in
from engines.echo_deep.mapmaking import connect
from engines.echo_deep.state import DENIZENS, Stance, Task, Zone
from engines.events import Refused
from parsers.orders.order import Order


def _join(day: Day, here: Zone, there: Zone) -> None:
    if not connect(day.state, here, there, day.dice):
        raise Refused("cannot_connect", zone=here.name, other=there.name)
    _show_change(day, here)
    _show_change(day, there)


def _show_change(day: Day, zone: Zone) -> None:
    """Before play no Lord knows any zone, and so there is no change to tell of."""
    seats = [seat for seat in day.witnesses(zone.name) if zone.name in day.state.lords[seat].known]
    day.tell_each(seats, "zone_changed", zone=zone.name, exits=list(zone.exits), ritual_site=zone.ritual_site)


def _connect(day: Day, effect: Order) -> None:
    _join(day, day.state.zones[effect.text("zone")], day.state.zones[effect.text("other")])


def _disconnect(day: Day, effect: Order) -> None:
    one, other = day.state.zones[effect.text("zone")], day.state.zones[effect.text("other")]
    if other.name not in one.exits.values():
        raise Refused("not_connected", zone=one.name, other=other.name)
    for here, there in ((one, other), (other, one)):
        here.exits = {label: beyond for label, beyond in here.exits.items() if beyond != there.name}
        _show_change(day, here)


def _dig(day: Day, effect: Order) -> None:
    name = effect.text("name")
    if name.casefold() in map(str.casefold, day.state.zones):
        raise Refused("zone_exists", zone=name)
    day.state.zones[name] = Zone(name)
    _join(day, day.state.zones[effect.text("zone")], day.state.zones[name])


def _hallow(day: Day, effect: Order) -> None:
    zone = day.state.zones[effect.text("zone")]
    zone.ritual_site = effect.verb == "consecrate"
    _show_change(day, zone)


def _create(day: Day, effect: Order) -> None:
    owner = lord_in(day, effect).seat if effect.text("lord") else DENIZENS
    kind = effect.text("kind")
    unit = day.state.add_unit(owner, kind[:1].upper() + kind[1:], effect.text("zone"))
    if effect.verb == "unleash":
        unit.orders.stance = Stance.ATTACK
    for seat in day.witnesses(unit.zone):
        day.tell(seat, "joined" if seat == owner else "appeared", name=name_for(seat, unit), zone=unit.zone)


def _make_skilled(day: Day, effect: Order) -> None:
    """At the pursuit that each is helping with, or else at the one that their Lord has in hand."""
    named = effect.text("workers")
    workers = [figure for figure in day.state.figures if named in (figure.full_name, figure.seen_as)]
    if not workers or workers[0].owner == DENIZENS:
        raise Refused("figure_gone", name=named)
    lord = day.state.lords[workers[0].owner]
    for worker in workers:
        words = worker.orders.commands[0].words if worker.task is Task.HELP else lord.pursuing
        if not words:
            raise Refused("nothing_pursued", seat=lord.seat)
        worker.skills.append(words)
    day.tell(lord.seat, "skilled", names=[worker.name for worker in workers])


MAP_EFFECTS: dict[str, Callable[[Day, Order], None]] = {
    "connect": _connect,
    "disconnect": _disconnect,
    "dig": _dig,
    "consecrate": _hallow,
    "desecrate": _hallow,
    "create": _create,
    "unleash": _create,
    "skilled": _make_skilled,
}
