"""The GM's setup file: the map, the kingdoms and the prices."""

from typing import Annotated

import msgspec

from engines.table import BadSetup, Table
from engines.underdark.paths import reachable
from engines.underdark.troops import CLERICS, MEN, MONSTERS, WIZARDS, Company

KINGDOMS = ("Beholder", "Drow", "Duergar", "Mind Flayer", "Svirfneblin")
"""In turn order."""

Count = Annotated[int, msgspec.Meta(ge=0)]


class Troops(msgspec.Struct, forbid_unknown_fields=True):
    fighting_men: Count = 0
    wizards: Count = 0
    clerics: Count = 0
    monsters: Count = 0

    def companies(self) -> list[Company]:
        counts = {
            MEN: self.fighting_men,
            WIZARDS: self.wizards,
            CLERICS: self.clerics,
            MONSTERS: self.monsters,
        }
        return [Company(kind, count) for kind, count in counts.items() if count]


class Kingdom(msgspec.Struct, forbid_unknown_fields=True):
    areas: Annotated[list[str], msgspec.Meta(min_length=1)]
    troops: Troops
    treasury: Count = 0


class Prices(msgspec.Struct, forbid_unknown_fields=True):
    walls: Count
    trap: Count
    monster: Count = 20


class Setup(msgspec.Struct, forbid_unknown_fields=True):
    prices: Prices
    areas: dict[str, list[str]]
    kingdoms: dict[str, Kingdom]
    garrisons: dict[str, Troops] = {}
    monsters: dict[str, Count] = {}

    def adjoining(self, area: str) -> list[str]:
        return [other for other, beyond in self.areas.items() if other in self.areas[area] or area in beyond]

    def starting_areas(self) -> list[str]:
        return [area for kingdom in self.kingdoms.values() for area in kingdom.areas]


def read_setup(table: Table) -> Setup:
    setup = table.read_setup(Setup)
    for name in setup.kingdoms:
        if name not in KINGDOMS:
            raise BadSetup(f"kingdoms.{name}: the kingdoms are {', '.join(KINGDOMS)}")
    if len(setup.starting_areas()) < 2:
        raise BadSetup("kingdoms: two players need two starting areas")
    _check_passages(setup)
    _check_starts(setup)
    return setup


def _check_passages(setup: Setup) -> None:
    for area, beyond in setup.areas.items():
        for other in beyond:
            if other not in setup.areas or other == area:
                raise BadSetup(f"areas.{area}: {other} is not another area under [areas]")
    for first in list(setup.areas)[:1]:
        joined = reachable(setup.areas, first, through=setup.areas)
        if cut_off := [area for area in setup.areas if area not in joined]:
            raise BadSetup(f"areas.{cut_off[0]}: no passages lead there from {first}")


def _check_starts(setup: Setup) -> None:
    starts = [(f"kingdoms.{name}.areas", area) for name, one in setup.kingdoms.items() for area in one.areas]
    starts += [("garrisons", area) for area in setup.garrisons]
    taken: dict[str, str] = {}
    for key, area in starts:
        if area not in setup.areas:
            raise BadSetup(f"{key}: {area} is not under [areas]")
        if area in taken:
            raise BadSetup(f"{key}: {area} is already in {taken[area]}")
        taken[area] = key
