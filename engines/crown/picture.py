"""The board as a PNG, drawn from a view alone."""

from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw

from engines.contract import View
from engines.crown.squares import Square, position
from engines.drawing import png_of, wrapped, write

# Drawn at twice the size and then shrunk, which smooths the edges.
SHRINK = 2
CELL = 96
MARGIN = 72
LINE = 72

PAPER, INK, FAINT = "#f7f3ea", "#26221d", "#675d4b"
GROUND, GRID, WALL, DARK, RUBBLE = "#e9dfc8", "#cdc1a5", "#3d3833", "#9c9bb0", "#7f6a45"
GOLD, GOLD_EDGE = "#ffcf33", "#6e4f00"
SIDES = ("#c0392b", "#1f66b3", "#1d7f4b", "#8344a8")
HALLOWS = ("#f1bdb5", "#b7d3f1", "#b3dfc4", "#dac1ea")

Point = tuple[float, float]


def draw_board(view: View) -> bytes:
    sheet = _Sheet(view)
    sheet.draw_ground()
    sheet.draw_pieces()
    sheet.draw_key()
    return png_of(sheet.image.reduce(SHRINK))


class _Sheet:
    def __init__(self, view: View) -> None:
        self.view = view
        self.width = max(len(view["columns"]), 8) * CELL + 2 * MARGIN
        self.key_top = len(view["rows"]) * CELL + 2 * MARGIN
        height = self.key_top + len(view["contenders"]) * LINE + MARGIN // 2
        self.image = Image.new("RGB", (self.width, height), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def draw_ground(self) -> None:
        rows = self.view["rows"]
        for row in rows:
            for square in row:
                self._draw_square(square)
        beyond = (CELL + MARGIN) / 2
        for square in rows[0]:
            x, y = self._centre(square)
            for edge in (y - beyond, self.key_top - MARGIN / 2):
                self._write((x, edge), square[0], 54, FAINT)
        for row in rows:
            (left, y), (right, _) = self._centre(row[0]), self._centre(row[-1])
            for edge in (left - beyond, right + beyond):
                self._write((edge, y), row[0][1:], 54, FAINT)

    def draw_pieces(self) -> None:
        for contender in self.view["contenders"]:
            for square in contender["squares"]:
                x, y = self._centre(square)
                self._draw_token((x, y), contender, 42)
                if contender["name"] == self.view["king"]:
                    self._draw_crown((x, y - 44), 30)
        if self.view["crown"]:
            x, y = self._centre(self.view["crown"])
            covered = any(self.view["crown"] in each["squares"] for each in self.view["contenders"])
            self._draw_crown(*(((x + 30, y + 32), 20) if covered else ((x, y), 36)))

    def draw_key(self) -> None:
        bar_left, bar_right = self.width * 0.52, self.width - MARGIN - 200
        for place, contender in enumerate(self.view["contenders"]):
            y = self.key_top + (place + 0.5) * LINE
            standing = bool(contender["squares"])
            self._draw_token((MARGIN + 30, y), contender, 29)
            name = "".join(wrapped(contender["name"], 54, bar_left - MARGIN - 160)[:1])
            self._write((MARGIN + 80, y), name, 54, INK if standing else FAINT, "lm")
            if contender["name"] == self.view["turn_of"]:
                self.pen.regular_polygon((MARGIN / 2, y, 18), 3, rotation=-90, fill=INK)
            if contender["name"] == self.view["king"]:
                self._draw_crown((bar_left - 48, y), 26)
            self.pen.rounded_rectangle((bar_left, y - 13, bar_right, y + 13), 8, GRID)
            if standing and contender["hp"] > 0:
                filled = bar_left + (bar_right - bar_left) * contender["hp"] / contender["max_hp"]
                self.pen.rounded_rectangle((bar_left, y - 13, filled, y + 13), 8, SIDES[contender["side"]])
            hit_points = f"{contender['hp']}/{contender['max_hp']}"
            self._write((self.width - MARGIN, y), hit_points, 54, INK if standing else FAINT, "rm")

    def _draw_square(self, square: Square) -> None:
        view, (x, y) = self.view, self._centre(square)
        side = view["hallows"].get(square)
        if square in view["wall"]:
            self.pen.rectangle(_around((x, y), CELL / 2), WALL)
            return
        self.pen.rectangle(_around((x, y), CELL / 2), DARK if square in view["dark"] else GROUND, GRID, 2)
        if side is not None:
            self.pen.rectangle(_around((x, y), CELL / 2), HALLOWS[side], SIDES[side], 7)
            self._write((x, y), str(side + 1), 52, SIDES[side])
        if square in view["difficult"]:
            for across, down, size in ((-22, 20, 15), (20, 24, 11), (4, -16, 17)):
                self.pen.regular_polygon((x + across, y + down, size), 3, fill=RUBBLE)
        if trap := view["traps"].get(square):
            for lean in (-28, 28):
                self.pen.line((x - 28, y - lean, x + 28, y + lean), SIDES[trap["side"]], 10)

    def _draw_token(self, centre: Point, contender: Mapping[str, Any], radius: int) -> None:
        colour = SIDES[contender["side"]] if contender["squares"] else FAINT
        self.pen.ellipse(_around(centre, radius), colour, "white", 4)
        self._write(centre, contender["letter"], radius * 1.25, "white")

    def _draw_crown(self, centre: Point, size: int) -> None:
        outline = ((-0.8, 0.6), (-1, -0.55), (-0.45, 0), (0, -0.75), (0.45, 0), (1, -0.55), (0.8, 0.6))
        self.pen.polygon(
            [(centre[0] + x * size, centre[1] + y * size) for x, y in outline], GOLD, GOLD_EDGE, 3
        )

    def _write(self, at: Point, text: str, size: float, colour: str, anchor: str = "mm") -> None:
        write(self.image, at, text, round(size), colour, anchor)

    def _centre(self, square: Square) -> Point:
        x, y = position(square)
        return MARGIN + (x + 0.5) * CELL, MARGIN + (len(self.view["rows"]) - y - 0.5) * CELL


def _around(centre: Point, radius: float) -> tuple[float, float, float, float]:
    x, y = centre
    return x - radius, y - radius, x + radius, y + radius
