"""A Lord's explored map, and the GM's whole one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engines.contract import View
from engines.echo_deep.state import UNEXPLORED
from engines.map_layout import Bearing
from engines.maps import FOES, Path, Place, colour_of, draw_map

BEARINGS: dict[str, Bearing] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def draw_known(view: View) -> bytes:
    lord = view["lord"]
    places, paths = [], []
    for name, memory in lord["known"].items():
        own = [figure for figure in view["forces"] if figure["zone"] == name]
        lines = _tally(figure["kind"] or figure["name"] for figure in own)
        seen = _tally(other["name"] for other in memory["others"])
        place = _place(view, memory["zone"], lines, ["your desire"] if memory["zone"]["desires"] else [])
        places.append(
            replace(place, foes=[line if own else f"{line} (day {memory['day']})" for line in seen])
        )
        for label, beyond in memory["zone"]["exits"].items():
            bearing = BEARINGS.get(label.split()[0])
            if beyond == UNEXPLORED:
                places.append(Place(f"{name}/{label}", title=f"{label}?", faint=True))
                paths.append(Path(name, places[-1].name, bearing=bearing))
            elif not any((path.start, path.end) == (beyond, name) for path in paths):
                paths.append(Path(name, beyond, bearing=bearing))
    zones = [memory["zone"] for memory in lord["known"].values()]
    legend = _legend(view, zones) | ({"Not yours": FOES} if any(place.foes for place in places) else {})
    return draw_map(f"What {lord['sheet']['name']} knows {_when(view)}", places, paths, legend)


def draw_whole(view: View) -> bytes:
    places = []
    for zone in view["zones"]:
        present = [figure for figure in view["figures"] if figure["zone"] == zone["name"]]
        lines = _tally(
            f"{figure['owner']}: ".removeprefix(": ") + (figure["kind"] or figure["name"])
            for figure in present
        )
        places.append(_place(view, zone, lines, [f"{seat}'s desire" for seat in zone["desires"]]))
    paths = [
        Path(zone["name"], beyond)
        for zone in view["zones"]
        for beyond in zone["exits"].values()
        if zone["name"] < beyond
    ]
    return draw_map(f"The Echo Deep {_when(view)}", places, paths, _legend(view, view["zones"]))


def _when(view: View) -> str:
    """The view's day is the one that is yet to be played."""
    return f"after day {view['day'] - 1}" if view["day"] > 1 else "at the start"


def _place(view: View, zone: View, forces: Sequence[str], desires: Sequence[str]) -> Place:
    marks = [*desires, "ritual site"] if zone["ritual_site"] else list(desires)
    if zone["bodies"]:
        marks.append("1 body" if zone["bodies"] == 1 else f"{zone['bodies']} bodies")
    return Place(zone["name"], [*forces, *marks], _legend(view, [zone]).get(zone["domain_of"]))


def _legend(view: View, zones: Sequence[View]) -> dict[str, str]:
    owners = [zone["domain_of"] for zone in zones]
    return {seat: colour_of(number) for number, seat in enumerate(view["players"]) if seat in owners}


def _tally(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items()]
