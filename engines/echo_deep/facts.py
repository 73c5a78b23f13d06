"""What a scenario can expect."""

from collections.abc import Iterable

from engines.echo_deep.state import Figure, Lord, State, Zone


def facts_of(state: State) -> dict[str, str]:
    facts = {"winner": _listed(state.winners), "new_rules": str(len(state.new_rules))}
    for lord in state.lords.values():
        facts |= {f"{lord.seat}.{name}": value for name, value in _of_lord(state, lord).items()}
    for figure in state.figures:
        facts |= {f"{figure.full_name}.{name}": value for name, value in _of_figure(figure).items()}
    for zone in state.zones.values():
        facts |= {f"{zone.name}.{name}": value for name, value in _of_zone(state, zone).items()}
    return facts


def _of_lord(state: State, lord: Lord) -> dict[str, str]:
    return {
        "playing": "no" if lord.out else "yes",
        "type": lord.sheet.nature.value,
        "forces": _listed(figure.name for figure in state.forces(lord.seat)),
        "wounded": _listed(figure.name for figure in state.forces(lord.seat) if figure.wounds),
        "knows": _listed(lord.known),
        "holds": _listed(lord.holdings),
        "pursuits": _listed(f"{each.words} {each.progress}/{each.needed}" for each in lord.pursuits),
    }


def _of_figure(figure: Figure) -> dict[str, str]:
    return {"zone": figure.zone, "carrying": "yes" if figure.carrying else "no"}


def _of_zone(state: State, zone: Zone) -> dict[str, str]:
    return {
        "adjoins": _listed(zone.exits.values()),
        "denizens": _listed(figure.name for figure in state.figures_in(zone.name) if not figure.owner),
        "bodies": str(zone.bodies),
        "ritual_site": "yes" if zone.ritual_site else "no",
        "desires": _listed(zone.desires),
    }


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
