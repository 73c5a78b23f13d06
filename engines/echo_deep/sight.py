"""The fog of war. Nothing reaches a Lord's knowledge of the map but through here."""

from dataclasses import replace

from engines.echo_deep.state import UNEXPLORED, Figure, Lord, Memory, Sighting, State


def sighting(figure: Figure) -> Sighting:
    return Sighting(figure.seen_as, figure.owner, figure.wounds > 0)


def look_around(state: State) -> None:
    """Every Lord learns the present state of the zones that their forces stand in."""
    for lord in state.playing:
        for zone in dict.fromkeys(figure.zone for figure in state.forces(lord.seat)):
            look_at(state, lord, zone)


def look_at(state: State, lord: Lord, name: str) -> None:
    zone = state.zones[name]
    walked = lord.known[name].zone.exits.values() if name in lord.known else ()
    seen = replace(
        zone,
        exits={label: beyond if beyond in walked else UNEXPLORED for label, beyond in zone.exits.items()},
        desires=[seat for seat in zone.desires if seat == lord.seat],
    )
    others = [other for other in state.figures_in(name) if other.owner != lord.seat and not other.hidden]
    lord.known[name] = Memory(seen, state.day, [sighting(other) for other in others])


def learn_passage(state: State, lord: Lord, one: str, other: str) -> None:
    """The Lord knows both zones, and now also which exits join them."""
    for here, there in ((one, other), (other, one)):
        exits = state.zones[here].exits
        lord.known[here].zone.exits |= {label: there for label in exits if exits[label] == there}
