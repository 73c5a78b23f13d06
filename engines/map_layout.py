"""Gives each place of a map its own cell in a grid of staggered rows, so that no two boxes can overlap."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, dist, log, sqrt
from random import Random

import networkx

Cell = tuple[int, int]
"""Half-columns across and rows down. Neighbours in a row are two apart, and odd rows are set in by one."""
Link = tuple[int, int]
Bearing = tuple[int, int]
"""One step across and down: north is (0, -1)."""
Bearings = tuple[tuple[Link, Bearing], ...]

CELLS_PER_PLACE = 1.4
TRIES_PER_PLACE = 250
CROSSING_COST = 6
BEARING_COST = 8
HIDDEN_PATH_COST = 40


@lru_cache(maxsize=32)
def lay_out(count: int, links: tuple[Link, ...], bearings: Bearings = ()) -> tuple[Cell, ...]:
    """The cell of each of the places 0 to `count - 1`. The grid is tall and narrow, as a phone is."""
    grid = _grid(count)
    cells = _untangled(_sketch(count, links, grid), links, bearings, grid)
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple((x - left, y - top) for x, y in cells)


def _grid(count: int) -> list[Cell]:
    half_columns = 5 if count <= 14 else 7
    rows = ceil(count * CELLS_PER_PLACE * 2 / half_columns) + 1
    return [(x, y) for y in range(rows) for x in range(y % 2, half_columns, 2)]


def _sketch(count: int, links: Sequence[Link], grid: list[Cell]) -> list[Cell]:
    """A spring layout, turned to stand on its longer axis, with each place moved to the nearest free cell."""
    graph = networkx.empty_graph(count)
    graph.add_edges_from(links)
    spots = [complex(x, y) for x, y in networkx.spring_layout(graph, seed=1, iterations=200).values()]
    axis = max((a - b for a, b in combinations(spots, 2)), key=abs, default=1j)
    upright = [spot * 1j * abs(axis) / axis for spot in spots]
    width, height = max(x for x, _ in grid), max(y for _, y in grid)
    free = list(grid)
    cells = []
    for spot in upright:
        wanted = ((spot.real + 1) * width / 2, (spot.imag + 1) * height / 2)
        cells.append(min((dist(cell, wanted), cell) for cell in free)[1])
        free.remove(cells[-1])
    return cells


def _untangled(cells: list[Cell], links: Sequence[Link], bearings: Bearings, grid: list[Cell]) -> list[Cell]:
    """Simulated annealing: swaps places about, ever less willing to accept a worse map."""
    chance = Random(1)
    tries = TRIES_PER_PLACE * len(cells)
    nearby = {here: [cell for cell in grid if 0 < _length(here, cell) <= 4] for here in grid}
    for left in range(tries, 0, -1):
        here = chance.choice(cells)
        there = chance.choice(nearby[here])
        swap = {here: there, there: here}
        moved = {place for place, cell in enumerate(cells) if cell in swap}
        swapped = [swap.get(cell, cell) for cell in cells]
        tolerance = -log(1 - chance.random()) * CROSSING_COST * (left / tries) ** 2
        before, after = (_cost(way, links, moved) + _astray(way, bearings) for way in (cells, swapped))
        if after <= before + tolerance:
            cells = swapped
    return cells


def _cost(cells: Sequence[Cell], links: Sequence[Link], moved: set[int]) -> float:
    """How badly the map reads, leaving out crossings that the moved places have no part in."""
    taken = set(cells)
    still = [(cells[a], cells[b]) for a, b in links if a not in moved and b not in moved]
    shifted = [(cells[a], cells[b]) for a, b in links if a in moved or b in moved]
    hidden = sum(len(_passed_over(*path) & taken) for path in still + shifted)
    crossings = sum(
        _cross(*path, *other) for at, path in enumerate(shifted) for other in still + shifted[:at]
    )
    return sum(_length(*path) for path in shifted) + crossings * CROSSING_COST + hidden * HIDDEN_PATH_COST


def _astray(cells: Sequence[Cell], bearings: Bearings) -> float:
    """Nothing for a path that runs true to its bearing, and most for one that runs against it."""
    cost = 0.0
    for (a, b), (across, down) in bearings:
        along = (cells[b][0] - cells[a][0]) * across + (cells[b][1] - cells[a][1]) * down * sqrt(3)
        cost += BEARING_COST * (1 - along / 2 / sqrt(_length(cells[a], cells[b])))
    return cost


def _length(a: Cell, b: Cell) -> float:
    """The squared distance, at which all six neighbours of a cell are 1 away."""
    return ((a[0] - b[0]) ** 2 + 3 * (a[1] - b[1]) ** 2) / 4


@lru_cache(maxsize=4096)
def _passed_over(a: Cell, b: Cell) -> frozenset[Cell]:
    """The cells whose boxes a straight path would run behind."""
    points = [(a[0] + (b[0] - a[0]) * step / 40, a[1] + (b[1] - a[1]) * step / 40) for step in range(41)]
    near = {
        (column, round(y))
        for x, y in points
        for column in (int(x), int(x) + 1)
        if abs(x - column) < 0.85 and abs(y - round(y)) < 0.42
    }
    return frozenset(near - {a, b})


def _cross(a: Cell, b: Cell, c: Cell, d: Cell) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _side(a: Cell, b: Cell, point: Cell) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
