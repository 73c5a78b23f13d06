"""The GM's setup file: the arena, the price of map elements and the strength of the wind."""

from typing import Annotated

from msgspec import Meta, Struct, field

from engines.crown.board import Board, Terrain
from engines.crown.squares import COLUMNS, Square, square_at
from engines.table import BadSetup

Amount = Annotated[int, Meta(ge=0)]

CROWN = "*"
HALLOWS = "1234"
SIGNS = ".#~:%" + CROWN + HALLOWS


class Element(Struct, frozen=True, forbid_unknown_fields=True):
    cost: Annotated[int, Meta(ge=1)]
    terrain: Terrain | None = None
    damage: Amount = 0

    def __post_init__(self) -> None:
        if bool(self.terrain) == bool(self.damage):
            raise ValueError("An element needs either `terrain` or `damage`")


class Wind(Struct, frozen=True, forbid_unknown_fields=True):
    ranged: Amount = 4
    flight: Amount = 20
    small: Amount = 10


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    map: str
    end_feet: Amount = 25
    elements: dict[str, Element] = {}
    wind: Wind = field(default_factory=Wind)


def read_map(drawing: str) -> tuple[Board, Square]:
    """The board, and the square on which the crown lies."""
    rows = _rows(drawing)

    def marked(signs: str) -> tuple[Square, ...]:
        return tuple(
            square_at(x, y) for y, row in enumerate(rows[::-1]) for x, sign in enumerate(row) if sign in signs
        )

    if len(marked(CROWN)) != 1:
        raise BadSetup(f"map: it needs one crown ({CROWN}), and has {len(marked(CROWN))}")
    hallows = tuple(marked(number) for number in HALLOWS if marked(number))
    if len(hallows) < 2 or not all(map(marked, HALLOWS[: len(hallows)])):
        raise BadSetup("map: it needs two to four Hallows, numbered from 1")
    board = Board(len(rows[0]), len(rows), hallows, marked("#"), marked("~%"), marked(":%"))
    return board, marked(CROWN)[0]


def _rows(drawing: str) -> list[str]:
    rows = ["".join(line.split()) for line in drawing.splitlines() if line.strip()]
    if any(len(side) > len(COLUMNS) for side in (rows, *rows)):
        raise BadSetup(f"map: it may be at most {len(COLUMNS)} squares each way")
    for number, row in enumerate(rows, start=1):
        if unknown := [sign for sign in row if sign not in SIGNS]:
            raise BadSetup(f"map: line {number} has {unknown[0]!r}, which is none of {' '.join(SIGNS)}")
        if len(row) != len(rows[0]):
            raise BadSetup(f"map: line {number} has {len(row)} squares, and line 1 has {len(rows[0])}")
    return rows
