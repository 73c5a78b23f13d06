"""Shortest paths over the board."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from engines.crown.board import Board
from engines.crown.squares import Square

if TYPE_CHECKING:
    from networkx import DiGraph

Path = list[Square]
"""It begins with the square that is left."""

# Outweighs all the risks of a path together, so that risk only breaks ties.
EFFORT_WEIGHT = 1000


def paths_from(
    board: Board,
    start: Square,
    *,
    blocked: Collection[Square] = (),
    risky: Collection[Square] = (),
    flying: bool = False,
) -> dict[Square, Path]:
    """The shortest path to each square that has one, nearest first. Of equal paths, the least risky."""
    found = _search(board, start, frozenset(blocked), frozenset(risky), flying)
    return {square: list(path) for square, path in found.items()}


@lru_cache(maxsize=8)  # A turn is rehearsed, previewed and played from the same squares.
def _search(
    board: Board, start: Square, blocked: frozenset[Square], risky: frozenset[Square], flying: bool
) -> Mapping[Square, Path]:
    import networkx  # An idle daemon does without it.

    def weight(_: Square, end: Square, step: dict[str, int]) -> int | None:
        return None if end in blocked else step["effort"] * EFFORT_WEIGHT + (end in risky)

    weights, paths = networkx.single_source_dijkstra(_steps(board, flying), start, weight=weight)
    assert isinstance(weights, dict) and isinstance(paths, dict)
    return {square: paths[square] for square in sorted(weights, key=weights.__getitem__)}


@lru_cache(maxsize=4)
def _steps(board: Board, flying: bool) -> "DiGraph[Square]":
    import networkx

    steps: DiGraph[Square] = networkx.DiGraph()
    for start in board.squares():
        steps.add_node(start)
        for end in board.neighbours(start):
            steps.add_edge(start, end, effort=board.effort(start, end, flying=flying))
    return steps
