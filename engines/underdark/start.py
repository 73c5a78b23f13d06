"""Sign-up by naming a kingdom, and the division of the kingdoms."""

from collections.abc import Sequence

from engines.events import Note
from engines.table import Entry, Table
from engines.underdark.setup import KINGDOMS, Setup, read_setup
from engines.underdark.shares import share_land_and_gold, split_troops, station
from engines.underdark.state import Area, Player, Rules, War
from engines.underdark.troops import Force
from parsers.names import Name, find_names

_ALSO_CALLED = {
    "Beholder": ("beholders", "eye tyrants"),
    "Drow": ("dark elves", "dark elf"),
    "Duergar": ("gray dwarves", "grey dwarves", "dwarves"),
    "Mind Flayer": ("mind flayers", "mindflayer", "mindflayers", "illithid", "illithids", "flayers"),
    "Svirfneblin": ("deep gnomes", "gnomes", "svirfs"),
}


def read_choice(table: Table, texts: Sequence[str]) -> Entry:
    setup = read_setup(table)
    named = _kingdoms_named(setup, texts)
    if len(named) == 1:
        return Entry(Note("kingdom_chosen", kingdom=named[0]))
    understood = Note("kingdoms_named", kingdoms=named) if named else None
    return Entry(understood, (Note("choose_a_kingdom", kingdoms=_on_offer(setup)),))


def begin_war(table: Table) -> War:
    setup = read_setup(table)
    chosen = {name: _kingdoms_named(setup, table.entries[name])[0] for name in table.players}
    order = sorted(chosen, key=lambda name: (KINGDOMS.index(chosen[name]), name.casefold(), name))
    players = {name: Player(chosen[name]) for name in order}
    war = War(table.read_rules(Rules), setup, players, {name: Area(name) for name in setup.areas}, order[0])

    armies = {name: Force() for name in order}
    for name, kingdom in setup.kingdoms.items():
        heirs = [player for player in order if chosen[player] == name] or order
        share_land_and_gold(war, [war.areas[area] for area in kingdom.areas], kingdom.treasury, heirs)
        for heir, share in zip(heirs, split_troops(kingdom.troops.companies(), len(heirs)), strict=True):
            armies[heir].add(share.companies)
    _house_the_landless(war)
    for name, army in armies.items():
        station(army.companies, war.held_by(name))
    for area, garrison in setup.garrisons.items():
        war.areas[area].force.add(garrison.companies())
    return war


def _house_the_landless(war: War) -> None:
    """A kingdom may have more players than areas, and a player with no area would be out at once."""
    for name in war.players:
        if not war.held_by(name):
            max(map(war.held_by, war.players), key=len)[-1].holder = name


def _on_offer(setup: Setup) -> list[str]:
    return [kingdom for kingdom in KINGDOMS if kingdom in setup.kingdoms]


def _kingdoms_named(setup: Setup, texts: Sequence[str]) -> list[str]:
    """Those in the last text that names any."""
    names = [Name(kingdom, _ALSO_CALLED[kingdom]) for kingdom in _on_offer(setup)]
    for text in reversed(texts):
        found = [match for (start, end), match in find_names(text, names) if _is_meant(text[start:end])]
        if named := {kingdom for match in found for kingdom in match.fits}:
            return sorted(named)
    return []


def _is_meant(typed: str) -> bool:
    """A short word that only begins a name is prose: "I'll" is no illithid, and "Deep" no deep gnome."""
    return len(typed) > 4 or typed.title() in KINGDOMS
