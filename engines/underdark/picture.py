"""The map as a PNG, drawn from a view."""

from engines.contract import View
from engines.maps import Path, Place, colour_of, draw_map
from engines.underdark.troops import ONE_OF
from engines.underdark.verbs import TRAPS, WALLS

_ONE_OF = {**ONE_OF, TRAPS: "trap"}


def draw(view: View) -> bytes:
    colours = {player["name"]: colour_of(number) for number, player in enumerate(view["players"])}
    places = [
        Place(area["name"], _lines(area), colours.get(area["holder"]), faint=area["is_empty"])
        for area in view["areas"]
    ]
    paths = [
        Path(area["name"], other)
        for area in view["areas"]
        for other in area["adjoins"]
        if area["name"] < other
    ]
    legend = {
        f"{player['name']} ({player['kingdom']})": colours[player["name"]]
        for player in view["players"]
        if player["playing"]
    }
    return draw_map(f"Underdark, round {view['round']}", places, paths, legend)


def _lines(area: View) -> list[str]:
    if area["is_empty"]:
        return []
    things = [
        kind if kind == WALLS else f"{count} {_ONE_OF[kind] if count == 1 else kind}"
        for kind, count in area["contents"].items()
    ]
    return [area["holder"] or "Neutral", *things, f"defence {area['defence']}"]
