"""Joins the players' domains and zones into one secret map, and peoples it."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, pairwise

from engines.dice import Dice
from engines.echo_deep.setup import Rules, Setup
from engines.echo_deep.sheet import Sheet
from engines.echo_deep.state import DENIZENS, Figure, Lord, Rank, State, Zone


def make_world(sheets: Mapping[str, Sheet], rules: Rules, setup: Setup, dice: Dice) -> State:
    lords = _lords(sheets)
    wilds = dice.shuffled(_wild_zones(lords), "zones")
    # The same number of zones lies between each domain and the next, so that nobody starts hemmed in.
    ring: list[Zone] = []
    for place, lord in enumerate(dice.shuffled(lords, "domains")):
        ring.append(Zone(lord.domain, domain_of=lord.seat))
        ring += wilds[len(wilds) * place // len(lords) : len(wilds) * (place + 1) // len(lords)]
    state = State(rules, setup, {lord.seat: lord for lord in lords}, {zone.name: zone for zone in ring})
    for here, there in pairwise([*ring, ring[0]]):
        connect(state, here, there, dice)
    shortcuts = [(a, b) for a, b in combinations(wilds, 2) if b.name not in a.exits.values()]
    for here, there in dice.shuffled(shortcuts, "shortcuts")[: setup.shortcuts_per_lord * len(lords)]:
        connect(state, here, there, dice)
    for zone in dice.shuffled(wilds, "ritual sites")[: setup.ritual_sites]:
        zone.ritual_site = True
    for lord in lords:
        abroad = [zone for zone in ring if zone.domain_of != lord.seat]
        dice.choice(abroad, "desire", lord.seat).desires.append(lord.seat)
        _muster(state, lord)
    for kind, zone in zip(setup.denizens, dice.shuffled(wilds, "denizens"), strict=False):
        state.add_unit(DENIZENS, kind, zone.name)
    return state


def connect(state: State, here: Zone, there: Zone, dice: Dice) -> bool:
    """Digs a passage, unless there is one or the two have no pair of exit names left."""
    if here is there or there.name in here.exits.values():
        return False
    places = list(state.zones)
    key = (places.index(here.name), places.index(there.name))
    for out, back in dice.shuffled(state.setup.passages, "passage", *key):
        if out not in here.exits and back not in there.exits:
            here.exits[out], there.exits[back] = there.name, here.name
            return True
    return False


def _lords(sheets: Mapping[str, Sheet]) -> list[Lord]:
    for seat, sheet in sheets.items():
        sheet.name = sheet.name or f"Lord {seat}"
    uses = Counter(sheet.domain_name.casefold() for sheet in sheets.values())
    return [
        Lord(seat, sheet, name if uses[name.casefold()] == 1 else f"{seat}'s {name}")
        for seat, sheet in sheets.items()
        for name in [sheet.domain_name]
    ]


def _wild_zones(lords: list[Lord]) -> list[Zone]:
    """Zones of one name are one zone: numbering them would tell a Lord that there is another."""
    domains = {name.casefold() for lord in lords for name in (lord.domain, lord.sheet.domain_name)}
    zones: dict[str, Zone] = {}
    for lord in lords:
        for zone in lord.sheet.zones:
            if zone.name.casefold() not in domains:
                zones.setdefault(zone.name.casefold(), Zone(zone.name, zone.resource, zone.hazard))
    return list(zones.values())


def _muster(state: State, lord: Lord) -> None:
    state.figures.append(Figure(lord.sheet.name, lord.seat, lord.domain, Rank.LORD))
    for sheet in lord.sheet.lieutenants:
        state.figures.append(Figure(sheet.name, lord.seat, lord.domain, Rank.LIEUTENANT, title=sheet.title))
    for _ in range(lord.sheet.units):
        state.add_unit(lord.seat, lord.sheet.servants_name, lord.domain)
