"""Turns "to F7", "toward my Hallow" or "15 feet north" into a path."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engines.crown import verbs
from engines.crown.actions.aim import figures_named, square_named
from engines.crown.combat import threats
from engines.crown.paths import Path, paths_from
from engines.crown.scene import Scene
from engines.crown.squares import Square, distance, in_feet
from engines.events import Refused
from parsers.orders.order import Order


@dataclass
class Router:
    """The ways open to the contender whose turn it is."""

    scene: Scene
    flying: bool = False

    def route(self, order: Order, allowance: int) -> Path:
        match = self.scene.match
        path = [match.actor.square]
        if order.text("via"):
            path = self._shortest(path[0], [self._open_square(order.text("via"))])
        open_ended = order.text("direction") and not order.text("length")
        toward = "toward" in order.cues or bool(open_ended)
        path += self._shortest(path[-1], self.goals(order, toward=toward))[1:]
        if self.feet(path) <= allowance:
            return path
        if not toward:
            raise Refused("too_far", square=path[-1], feet=self.feet(path), allowance=allowance)
        parts = (path[:length] for length in range(len(path), 0, -1))
        return next(part for part in parts if self.feet(part) <= allowance and self.is_free(part[-1]))

    def goals(self, order: Order, *, toward: bool) -> list[Square]:
        """The squares on which the order would be fulfilled."""
        match = self.scene.match
        if order.text("square") and not order.text("place"):
            square = self._open_square(order.text("square"))
            return self._on_or_beside([square]) if toward else [square]
        if order.text("direction"):
            line = self._along(order.text("direction"), order.text("length"))
            return [next((square for square in line[::-1] if self.is_free(square)), line[-1])]
        place = order.text("place")
        if not place:
            raise Refused("where_to")
        if place == verbs.MY_HALLOW:
            hallow = list(match.hallow(match.actor))
            return self._on_or_beside(hallow) if toward else hallow
        if place == verbs.THE_CROWN and match.crown.square:
            return [match.crown.square, *match.board.neighbours(match.crown.square)]
        figures = figures_named(match, verbs.THE_KING if place == verbs.THE_CROWN else place)
        squares = [figure.square for figure in figures]
        if order.text("square"):
            squares = [square_named(match.board, order.text("square"))]
        if len(squares) > 1:
            raise Refused("which_figure", figures=[(figure.name, figure.square) for figure in figures])
        return match.board.neighbours(squares[0])

    def paths(self, start: Square) -> dict[Square, Path]:
        scene, match, mover = self.scene, self.scene.match, self.scene.match.actor
        passable = (*match.team(mover.side), scene.kneeling)
        blocked = {figure.square for figure in match.figures() if figure.name not in passable}
        risky = {square for square in match.board.squares() if threats(scene, mover, square)}
        risky |= {square for square, trap in match.traps.items() if trap.side != mover.side}
        return paths_from(match.board, start, blocked=blocked, risky=risky, flying=self.flying)

    def effort(self, path: Path) -> int:
        return sum(self.scene.match.board.effort(*step, flying=self.flying) for step in pairwise(path))

    def feet(self, path: Path) -> int:
        return in_feet(self.scene.effort + self.effort(path)) - in_feet(self.scene.effort)

    def is_free(self, square: Square) -> bool:
        match = self.scene.match
        return square == match.actor.square or not match.figure_at(square)

    def _shortest(self, start: Square, goals: list[Square]) -> Path:
        free = [goal for goal in goals if self.is_free(goal)]
        if not free:
            raise Refused("occupied", squares=goals)
        path = next((path for square, path in self.paths(start).items() if square in free), None)
        if path is None:
            raise Refused("no_way", squares=free)
        return path

    def _open_square(self, typed: str) -> Square:
        board = self.scene.match.board
        square = square_named(board, typed)
        if square in board.wall:
            raise Refused("is_wall", square=square)
        return square

    def _on_or_beside(self, squares: list[Square]) -> list[Square]:
        beside = [near for square in squares for near in self.scene.match.board.neighbours(square)]
        return squares if any(map(self.is_free, squares)) else beside

    def _along(self, direction: str, length: str) -> list[Square]:
        start = self.scene.match.actor.square
        line = self.scene.match.board.line(start, direction)
        room = distance(start, line[-1]) if line else 0
        if length:
            number = int(re.sub(r"\D", "", length))
            in_squares = "square" in length.lower()
            enough = number <= (len(line) if in_squares else room)
            line = line[:number] if in_squares else [each for each in line if distance(start, each) <= number]
            line = line if enough else []
        if not line:
            raise Refused("no_room", direction=direction, start=start, feet=room)
        return line
