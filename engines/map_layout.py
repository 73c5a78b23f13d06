"""Gives each place of a map its own cell in a grid of staggered rows, so that no two boxes can overlap."""

from cmath import rect
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from math import ceil, dist, log, sqrt, tau
from random import Random

Cell = tuple[int, int]
"""Half-columns across and rows down. Neighbours in a row are two apart, and odd rows are set in by one."""
Link = tuple[int, int]
Bearing = tuple[int, int]
"""One step across and down: north is (0, -1)."""
Bearings = tuple[tuple[Link, Bearing], ...]

MOST_IN_THREE_COLUMNS = 24
CELLS_PER_PLACE = 1.4
SKETCH_ROUNDS = 40
TRIES_PER_PLACE = 600
CROSSING_COST = 14
BEARING_COST = 8
HIDDEN_PATH_COST = 40


@lru_cache(maxsize=32)
def lay_out(count: int, links: tuple[Link, ...], bearings: Bearings = ()) -> tuple[Cell, ...]:
    """The cell of each of the places 0 to `count - 1`. The grid is tall and narrow, as a phone is."""
    grid = _grid(count)
    cells = _untangled(_snapped(_sketch(count, links), grid), links, bearings, grid)
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple((x - left, y - top) for x, y in cells)


def _grid(count: int) -> list[Cell]:
    half_columns = 5 if count <= MOST_IN_THREE_COLUMNS else 7
    rows = ceil(count * CELLS_PER_PLACE * 2 / half_columns) + 1
    return [(x, y) for y in range(rows) for x in range(y % 2, half_columns, 2)]


def _sketch(count: int, links: Sequence[Link]) -> list[complex]:
    """Stress majorization: each place moves to where its distances best match its steps from the others."""
    steps = _steps_between(count, links)
    spots = [rect(count, tau * place / count) for place in range(count)]
    for _, place in product(range(SKETCH_ROUNDS if count > 1 else 0), range(count)):
        pulls = [
            (spot + (spots[place] - spot) / (abs(spots[place] - spot) or 1) * apart, apart**-2)
            for spot, apart in zip(spots, steps[place], strict=True)
            if apart
        ]
        spots[place] = sum(spot * weight for spot, weight in pulls) / sum(weight for _, weight in pulls)
    return spots


def _steps_between(count: int, links: Sequence[Link]) -> list[list[int]]:
    """By Floyd and Warshall. Places that no way joins count as far apart."""
    steps = [[0 if a == b else count for b in range(count)] for a in range(count)]
    for a, b in links:
        steps[a][b] = steps[b][a] = min(steps[a][b], 1)
    for via, a, b in product(range(count), repeat=3):
        steps[a][b] = min(steps[a][b], steps[a][via] + steps[via][b])
    return steps


def _snapped(spots: Sequence[complex], grid: list[Cell]) -> list[Cell]:
    """Stands the sketch on its longer axis, and moves each place to the nearest free cell."""
    axis = max((a - b for a, b in combinations(spots, 2)), key=abs, default=1j)
    upright = [spot * 1j / axis for spot in spots]
    across = _stretched([spot.real for spot in upright], max(x for x, _ in grid))
    down = _stretched([spot.imag for spot in upright], max(y for _, y in grid))
    free = list(grid)
    cells = []
    for wanted in zip(across, down, strict=True):
        cells.append(min((dist(cell, wanted), cell) for cell in free)[1])
        free.remove(cells[-1])
    return cells


def _stretched(values: Sequence[float], length: int) -> list[float]:
    low, high = min(values), max(values)
    return [(value - low) / (high - low or 1) * length for value in values]


def _untangled(cells: list[Cell], links: Sequence[Link], bearings: Bearings, grid: list[Cell]) -> list[Cell]:
    """Simulated annealing: swaps places about, ever less willing to accept a worse map."""
    chance = Random(1)
    tries = TRIES_PER_PLACE * len(cells)
    nearby = {here: [cell for cell in grid if 0 < _length(here, cell) <= 4] for here in grid}
    stretch = cache(lambda a, b: (_length(a, b), _passed_over(a, b)))

    def strain(way: Sequence[Cell]) -> float:
        """How badly the map reads, but for its crossings."""
        cost, taken = 0.0, set(way)
        for (a, b), bearing in bearings:
            cost += _astray(way[a], way[b], bearing)
        for a, b in links:
            length, passed = stretch(way[a], way[b])
            cost += length + HIDDEN_PATH_COST * len(passed & taken) if passed else length
        return cost

    strained, crossings = strain(cells), _crossings(cells, links, range(len(cells)))
    for left in range(tries, 0, -1):
        here = chance.choice(cells)
        there = chance.choice(nearby[here])
        moved = [cells.index(cell) for cell in (here, there) if cell in cells]
        swapped = list(cells)
        for place in moved:
            swapped[place] = there if cells[place] == here else here
        allowed = strained + CROSSING_COST * (crossings - log(1 - chance.random()) * (left / tries) ** 2)
        # Crossings are dear to count, and most swaps are too bad even with none.
        if (new_strain := strain(swapped)) <= allowed:
            new_crossings = crossings + _crossings(swapped, links, moved) - _crossings(cells, links, moved)
            if new_strain + CROSSING_COST * new_crossings <= allowed:
                cells, strained, crossings = swapped, new_strain, new_crossings
    return cells


def _crossings(cells: Sequence[Cell], links: Sequence[Link], places: Sequence[int]) -> int:
    """Those that a path of these places has a part in."""
    others = [(cells[a], cells[b]) for a, b in links if a not in places and b not in places]
    count = 0
    for a, b in links:
        if a in places or b in places:
            start, end = cells[a], cells[b]
            top, bottom = sorted((start[1], end[1]))
            for c, d in others:
                if (c[1] > top or d[1] > top) and (c[1] < bottom or d[1] < bottom):
                    count += _cross(start, end, c, d)
            others.append((start, end))
    return count


@lru_cache(maxsize=4096)
def _astray(a: Cell, b: Cell, bearing: Bearing) -> float:
    """Nothing for a path that runs true to its bearing, and most for one that runs against it."""
    along = (b[0] - a[0]) * bearing[0] + (b[1] - a[1]) * bearing[1] * sqrt(3)
    return BEARING_COST * (1 - along / 2 / sqrt(_length(a, b)))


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
