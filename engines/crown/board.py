"""The ground: what stands on each square, what a step costs, and who can see whom."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from engines.crown.squares import DIAGONAL, DIRECTIONS, STRAIGHT, Square, offset, position, square_at

Terrain = Literal["wall", "difficult", "dark"]


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    hallows: tuple[tuple[Square, ...], ...]
    wall: tuple[Square, ...] = ()
    difficult: tuple[Square, ...] = ()
    dark: tuple[Square, ...] = ()

    def squares(self) -> list[Square]:
        return [square_at(x, y) for y in range(self.height) for x in range(self.width)]

    def around(self, centre: Square, steps: int) -> list[Square]:
        """The squares within so many king's moves, walls or not."""
        x, y = position(centre)
        columns = range(max(0, x - steps), min(self.width, x + steps + 1))
        rows = range(max(0, y - steps), min(self.height, y + steps + 1))
        return [square_at(column, row) for row in rows for column in columns]

    def has(self, square: Square) -> bool:
        x, y = position(square)
        return x < self.width and 0 <= y < self.height

    def with_terrain(self, terrain: str, square: Square) -> Self:
        laid: dict[str, Any] = {terrain: (*getattr(self, terrain), square)}
        return replace(self, **laid)

    def cleared(self, square: Square) -> Self:
        wall, difficult, dark = (
            tuple(other for other in squares if other != square)
            for squares in (self.wall, self.difficult, self.dark)
        )
        return replace(self, wall=wall, difficult=difficult, dark=dark)

    def step(self, start: Square, direction: str) -> Square | None:
        """The next square that way, or None if a wall, a wall's corner or the edge is in the way."""
        (x, y), (dx, dy) = position(start), DIRECTIONS[direction]
        if not (0 <= x + dx < self.width and 0 <= y + dy < self.height):
            return None
        end = square_at(x + dx, y + dy)
        brushed = (end, square_at(x + dx, y), square_at(x, y + dy))
        return None if any(square in self.wall for square in brushed) else end

    def line(self, start: Square, direction: str) -> list[Square]:
        """The squares that way, as far as the first wall or the edge."""
        following = self.step(start, direction)
        return [following, *self.line(following, direction)] if following else []

    def neighbours(self, square: Square) -> list[Square]:
        return [end for direction in DIRECTIONS if (end := self.step(square, direction))]

    def effort(self, start: Square, end: Square, *, flying: bool = False) -> int:
        """What one step costs, in half squares."""
        effort = DIAGONAL if all(offset(start, end)) else STRAIGHT
        return effort * 2 if end in self.difficult and not flying else effort

    def in_sight(self, start: Square, end: Square) -> bool:
        """The line between their centres may graze walls on one side, but cross none."""
        dx, dy = offset(start, end)
        graze = abs(dx) + abs(dy)
        sides = [
            2 * (dx * y - dy * x)
            for x, y in (offset(start, wall) for wall in self.wall)
            if min(0, dx) <= x <= max(0, dx) and min(0, dy) <= y <= max(0, dy)
        ]
        return all(abs(side) >= graze for side in sides) and not (graze in sides and -graze in sides)
