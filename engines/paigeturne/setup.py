"""The GM's setup file: the map, and the ways across it."""

from typing import Any, Literal

import msgspec

from engines.table import BadSetup, Table
from parsers.names import Name


class Region(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["realm", "wilderness"]
    adjoins: list[str] = []


class Setup(msgspec.Struct, forbid_unknown_fields=True):
    regions: dict[str, Any]
    armaments: list[str] = []
    hero_names: list[str] = []


class Atlas(msgspec.Struct):
    borders: dict[str, list[str]]
    """Every region, with all that adjoin it."""
    realms: list[str]
    """The regions that are not Wilderness."""

    def names(self) -> list[Name]:
        return [Name(region) for region in self.borders]

    def routes(self, start: str) -> dict[str, list[str]]:
        """The steps of a shortest way to each region, the nearest region first."""
        routes: dict[str, list[str]] = {start: []}
        reached = [start]
        for region in reached:
            for beyond in self.borders[region]:
                if beyond not in routes:
                    routes[beyond] = [*routes[region], beyond]
                    reached.append(beyond)
        return routes


def read_atlas(table: Table) -> Atlas:
    regions = {name: _region(name, keys) for name, keys in table.read_setup(Setup).regions.items()}
    for name, region in regions.items():
        for other in region.adjoins:
            if other not in regions or other == name:
                raise BadSetup(f"regions.{name}.adjoins: {other} is not another region of the map")
    atlas = Atlas(
        borders={
            name: [other for other in regions if other in region.adjoins or name in regions[other].adjoins]
            for name, region in regions.items()
        },
        realms=[name for name, region in regions.items() if region.kind == "realm"],
    )
    if not atlas.realms:
        raise BadSetup('regions: none is of kind "realm", so no Court can stand')
    reachable = atlas.routes(atlas.realms[0])
    for name in regions:
        if name not in reachable:
            raise BadSetup(f"regions.{name}: no way leads there from {atlas.realms[0]}")
    return atlas


def _region(name: str, keys: object) -> Region:
    """Regions are converted one by one, since msgspec's errors do not name a table's key."""
    try:
        return msgspec.convert(keys, Region)
    except msgspec.ValidationError as fault:
        raise BadSetup(f"regions.{name}: {fault}".replace("$.", "")) from None
