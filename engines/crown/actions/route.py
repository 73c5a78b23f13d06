"""Turns "to F7", "toward my Hallow" or "15 feet north" into a path."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

from engines.crown import verbs
from engines.crown.actions.aim import figures_named, square_named
from engines.crown.combat import threatened_squares
from engines.crown.paths import Path, paths_from
from engines.crown.scene import Scene
from engines.crown.squares import FEET, Square, distance, in_feet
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
        toward = verbs.may_stop_short(order)
        if toward and order.text("length"):
            number, in_squares = _measure(order.text("length"))
            allowance = min(allowance, number * FEET if in_squares else number)
        path += self._shortest(path[-1], self.goals(order, toward=toward))[1:]
        if self.feet(path) <= allowance:
            return path
        if not toward:
            raise Refused("too_far", square=path[-1], feet=self.feet(path), allowance=allowance)
        parts = (path[:length] for length in range(len(path), 0, -1))
        return next(part for part in parts if self.feet(part) <= allowance and self.is_free(part[-1]))

    def goals(self, order: Order, *, toward: bool) -> list[Square]:
        """The squares on which the order would be fulfilled."""
        match, (square, place) = self.scene.match, verbs.goal_of(order)
        if square and not place:
            squares = [self._open_square(square)]
            return self._on_or_beside(squares) if toward else squares
        if order.text("direction"):
            line = self._along(order.text("direction"), order.text("length"))
            return [next(filter(self.is_free, line[::-1] if toward else ()), line[-1])]
        if not place:
            raise Refused("where_to")
        if place == verbs.MY_HALLOW:
            hallow = list(match.hallow(match.actor))
            return self._on_or_beside(hallow) if toward else hallow
        if place == verbs.THE_CROWN and match.crown.square:
            return [match.crown.square, *match.board.neighbours(match.crown.square)]
        figures = figures_named(match, verbs.THE_KING if place == verbs.THE_CROWN else place)
        squares = [square_named(match.board, square)] if square else [figure.square for figure in figures]
        if len(squares) > 1:
            raise Refused("which_figure", figures=[(figure.name, figure.square) for figure in figures])
        return match.board.neighbours(squares[0])

    def paths(self, start: Square) -> dict[Square, Path]:
        scene, match, mover = self.scene, self.scene.match, self.scene.match.actor
        passable = (*match.team(mover.side), scene.kneeling)
        blocked = {figure.square for figure in match.figures() if figure.name not in passable}
        risky = threatened_squares(scene, mover)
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
            number, in_squares = _measure(length)
            measures = [
                count if in_squares else distance(start, square) for count, square in enumerate(line, start=1)
            ]
            fits = bool(line) and number <= measures[-1]
            line = line[: bisect(measures, number)] if fits else []
        if not line:
            raise Refused("no_room", direction=direction, start=start, feet=room)
        return line


def _measure(length: str) -> tuple[int, bool]:
    """Its number, and whether that counts squares and not feet."""
    return int(re.sub(r"\D", "", length)), "square" in length.lower()
