"""Effects on what a Lord holds, knows and pursues."""

from collections.abc import Callable

from engines.echo_deep.day import Day
from engines.echo_deep.free_words import find_words
from engines.echo_deep.sight import learn_passage, look_at
from engines.echo_deep.state import Lord
from engines.events import Refused
from parsers.orders.order import Order


def lord_in(day: Day, effect: Order) -> Lord:
    lord = day.state.lords[effect.text("lord")]
    if lord.out:
        raise Refused("figure_gone", name=lord.sheet.name)
    return lord


def _gain(day: Day, lord: Lord, effect: Order) -> None:
    lord.holdings.append(effect.text("thing"))
    day.tell(lord.seat, "gained", thing=effect.text("thing"))


def _lose(day: Day, lord: Lord, effect: Order) -> None:
    thing = find_words(effect.text("thing"), lord.holdings)
    if thing is None:
        raise Refused("not_held", seat=lord.seat, thing=effect.text("thing"), holdings=lord.holdings)
    lord.holdings.remove(thing)
    day.tell(lord.seat, "lost", thing=thing)


def _progress(day: Day, lord: Lord, effect: Order) -> None:
    pursuit = next((pursuit for pursuit in lord.pursuits if pursuit.words == lord.pursuing), None)
    if pursuit is None:
        raise Refused("nothing_pursued", seat=lord.seat)
    pursuit.progress = max(0, pursuit.progress + effect.number("progress"))
    day.tell(lord.seat, "progress_changed", words=pursuit.words, progress=pursuit.progress)


def _reveal(day: Day, lord: Lord, effect: Order) -> None:
    """The Lord sees the zone as it is now, and how it joins the zones that they know."""
    zone = day.state.zones[effect.text("zone")]
    look_at(day.state, lord, zone.name)
    for beyond in zone.exits.values():
        if beyond in lord.known:
            learn_passage(day.state, lord, zone.name, beyond)
    day.tell(lord.seat, "revealed", memory=lord.known[zone.name])


def _place_desire(day: Day, lord: Lord, effect: Order) -> None:
    for zone in day.state.zones.values():
        zone.desires = [seat for seat in zone.desires if seat != lord.seat]
    day.state.zones[effect.text("zone")].desires.append(lord.seat)


LORD_EFFECTS: dict[str, Callable[[Day, Lord, Order], None]] = {
    "gain": _gain,
    "lose": _lose,
    "progress": _progress,
    "reveal": _reveal,
    "desire": _place_desire,
}
