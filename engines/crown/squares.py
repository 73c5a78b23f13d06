"""Squares by their chess-like names. A1 is the south-west corner."""

from functools import lru_cache
from math import hypot
from string import ascii_uppercase

Square = str

COLUMNS = ascii_uppercase
SQUARE_PATTERN = r"[A-Za-z][0-9]{1,2}"
FEET = 5
DIRECTIONS = {
    "north": (0, 1),
    "east": (1, 0),
    "south": (0, -1),
    "west": (-1, 0),
    "north-east": (1, 1),
    "south-east": (1, -1),
    "south-west": (-1, -1),
    "north-west": (-1, 1),
}

# Effort is counted in half squares and rounded down, which makes every second diagonal cost 10 feet.
STRAIGHT = 2
DIAGONAL = 3


def square_at(x: int, y: int) -> Square:
    return f"{COLUMNS[x]}{y + 1}"


@lru_cache(maxsize=1024)
def position(square: Square) -> tuple[int, int]:
    return COLUMNS.index(square[0]), int(square[1:]) - 1


def offset(start: Square, end: Square) -> tuple[int, int]:
    (x, y), (end_x, end_y) = position(start), position(end)
    return end_x - x, end_y - y


def in_feet(effort: int) -> int:
    return effort // STRAIGHT * FEET


def distance(start: Square, end: Square) -> int:
    """In feet, as the crow flies."""
    diagonals, steps = sorted(map(abs, offset(start, end)))
    return in_feet(diagonals * DIAGONAL + (steps - diagonals) * STRAIGHT)


def alignment(start: Square, end: Square, heading: tuple[int, int]) -> float:
    """1 if `end` lies exactly along the heading from `start`, down to -1 if exactly against it."""
    (dx, dy), (along_x, along_y) = offset(start, end), heading
    return round((dx * along_x + dy * along_y) / (hypot(dx, dy) * hypot(along_x, along_y)), 9)
