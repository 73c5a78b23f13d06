"""Moving troops: occupying and reinforcing, and the checks that an attack shares with them."""

from collections.abc import Sequence

from engines.events import Event, Refused
from engines.underdark.paths import reachable
from engines.underdark.state import Area, War
from engines.underdark.troops import KINDS, Counts
from engines.underdark.verbs import EVERY_KIND
from parsers.orders.order import ALL, HALF, Amounts, Order


def occupy(war: War, name: str, order: Order) -> list[Event]:
    target = war.areas[order.text("area")]
    if not target.is_empty:
        empty = [area.name for area in frontier(war, name) if area.is_empty]
        raise Refused("not_empty", area=target.name, holder=target.holder, empty=empty)
    source = adjoining_source(war, name, order)
    troops = _march(source, target, order)
    target.holder = name
    return [war.record("occupied", player=name, area=target.name, source=source.name, troops=troops)]


def reinforce(war: War, name: str, order: Order) -> list[Event]:
    target = own_area(war, name, order.text("area"))
    joined = reachable(war.setup.areas, target.name, through=[area.name for area in war.held_by(name)])
    source = _source(war, name, order, [area for area in joined if area != target.name], "not_connected")
    troops = _march(source, target, order)
    return [war.record("reinforced", player=name, area=target.name, source=source.name, troops=troops)]


def frontier(war: War, name: str) -> list[Area]:
    """The areas that adjoin a player's, and are not theirs."""
    near = {other for area in war.held_by(name) for other in war.setup.adjoining(area.name)}
    return [area for area in war.areas.values() if area.name in near and area.holder != name]


def own_area(war: War, name: str, area: str) -> Area:
    """The area named, which a player with only one may leave out."""
    held = war.held_by(name)
    meant = [one for one in held if area in ("", one.name)]
    if len(meant) != 1:
        raise Refused("not_your_area", area=area, own=[one.name for one in held])
    return meant[0]


def adjoining_source(war: War, name: str, order: Order) -> Area:
    target = order.text("area")
    bases = [area for area in war.setup.adjoining(target) if war.areas[area].holder == name]
    if not bases:
        raise Refused("out_of_reach", area=target, within_reach=[area.name for area in frontier(war, name)])
    return _source(war, name, order, bases, "not_adjoining")


def counted_out(amounts: Amounts, there: Counts, area: str) -> Counts:
    """Turns "all", "half" and numbers into counts of the troops that are there. Halves round down."""
    asked = dict(amounts)
    every = asked.pop(EVERY_KIND, 0)
    if isinstance(every, int) and every and (asked or len(there) != 1):
        raise Refused("name_the_troops", area=area, there=there)
    asked = {**dict.fromkeys(there, every), **asked}
    counts = {kind: how_many(asked.get(kind, 0), there.get(kind, 0)) for kind in KINDS}
    counts = {kind: count for kind, count in counts.items() if count}
    if not counts or min(counts.values()) < 0:
        raise Refused("name_the_troops", area=area, there=there)
    if short := {kind: count for kind, count in counts.items() if count > there.get(kind, 0)}:
        raise Refused("too_few_troops", area=area, asked=short, there=there)
    return counts


def how_many(amount: int | str, there: int) -> int:
    return amount if isinstance(amount, int) else {ALL: there, HALF: there // 2}[amount]


def _source(war: War, name: str, order: Order, bases: Sequence[str], refusal: str) -> Area:
    """Where the troops come from. An order may leave it out if they could come from only one place."""
    target, named = order.text("area"), order.text("source")
    if named:
        own_area(war, name, named)
    if not bases or (named and named not in bases):
        raise Refused(refusal, area=target, source=named, bases=bases)
    manned = [named] if named else [base for base in bases if war.areas[base].force] or bases[:1]
    if len(manned) > 1:
        raise Refused("name_the_source", area=target, bases=manned)
    return war.areas[manned[0]]


def _march(source: Area, target: Area, order: Order) -> Counts:
    troops = counted_out(order.amounts("troops"), source.force.counts(), source.name)
    target.force.add(source.force.take(troops))
    return troops
