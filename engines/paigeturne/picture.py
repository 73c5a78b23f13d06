"""The public map as a picture."""

from collections.abc import Mapping
from typing import Any

from engines.contract import View
from engines.maps import Path, Place, colour_of, draw_map

MOST_LINES = 5
CAPITAL_MARK = "Old capital"


def draw(view: View) -> bytes:
    colours = {realm["seat"]: colour_of(realm["number"]) for realm in view["realms"]}
    places = [
        Place(region["name"], _lines(region, view), colours.get(region["holder"]), faint=region["wild"])
        for region in view["regions"]
    ]
    paths = [
        Path(region["name"], other)
        for region in view["regions"]
        for other in region["adjoins"]
        if region["name"] < other
    ]
    legend = {f"{realm['name']} ({realm['seat']})": colours[realm["seat"]] for realm in view["realms"]}
    return draw_map("Paigeturne", places, paths, legend)


def _lines(region: Mapping[str, Any], view: View) -> list[str]:
    """Strangers carry their player's name. The text of the report lists any who do not fit."""
    lines = [CAPITAL_MARK] if region["name"] == view["capital"] else []
    for unit in sorted(region["units"], key=lambda unit: unit["seat"] == region["holder"]):
        owner = "" if unit["seat"] == region["holder"] else f" ({unit['seat']})"
        lines.append(f"{unit['name']}{' + Warband' * unit['warband']}{owner}")
    return (
        lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], f"+{len(lines) - MOST_LINES + 1}"]
    )
