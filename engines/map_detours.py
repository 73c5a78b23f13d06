"""Bends a path round the boxes in its way. One that ran behind a box would read as two paths to it."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

CLEARANCE = 16


def way_round(start: Point, end: Point, boxes: Sequence[Box]) -> list[Point]:
    """The shortest line that touches no box, turning only just off their corners."""
    if _is_clear(start, end, boxes):
        return [start, end]
    import networkx  # It is slow to load, and few maps need a detour.

    corners = [
        (x, y)
        for left, top, right, bottom in boxes
        for x in (left - CLEARANCE, right + CLEARANCE)
        for y in (top - CLEARANCE, bottom + CLEARANCE)
    ]
    sight_lines = [(a, b) for a, b in combinations([start, end, *corners], 2) if _is_clear(a, b, boxes)]
    graph = networkx.from_edgelist(sight_lines)
    way: list[Point] = networkx.dijkstra_path(graph, start, end, lambda a, b, _: dist(a, b))
    return way


def _is_clear(a: Point, b: Point, boxes: Sequence[Box]) -> bool:
    return not any(_touches(a, b, box) for box in boxes)


def _touches(a: Point, b: Point, box: Box) -> bool:
    """Narrows the line to the stretch that lies within the box's columns, and then within its rows."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, high = box[axis] - CLEARANCE / 2 - a[axis], box[axis + 2] + CLEARANCE / 2 - a[axis]
        if run := b[axis] - a[axis]:
            enters, leaves = sorted((low / run, high / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= 0 <= high:
            return False
    return first <= last
