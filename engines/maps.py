"""Draws places and the paths between them as a PNG, from nothing but its arguments.

Import it inside `picture`: Pillow and networkx are large, and an idle daemon needs neither.
"""

import io
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from engines.map_detours import Box, Point, way_round
from engines.map_layout import Bearing, lay_out

COLOURS = (
    *("#9c2f2f", "#27598f", "#2f7045", "#6b3f96", "#a85a14"),
    *("#16707a", "#9b2f6f", "#64661a", "#3d3f8f", "#6e4630"),
)
PAPER, CARD, INK, FADED, UNOWNED, ROAD = "#f1e9d6", "#fffdf7", "#29241d", "#776d5b", "#6b665c", "#a08f6c"
HEADING, TITLE, TEXT, LABEL = 48, 31, 27, 24
BOX_WIDTH, PADDING, MARGIN = 330, 14, 40
LEADING = 1.25
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "Ø": "O", "æ": "ae", "Æ": "Ae", "ß": "ss", "ł": "l", "Ł": "L", "–": "-", "—": "-", "×": "x"}
)


@dataclass(frozen=True)
class Place:
    name: str
    """What paths call it. It is also the title, unless one is given."""
    lines: Sequence[str] = ()
    colour: str | None = None
    """Its owner's, from `colour_of`."""
    title: str = ""
    faint: bool = False
    """Drawn as an outline: a place that is unexplored, say."""


@dataclass(frozen=True)
class Path:
    start: str
    end: str
    label: str = ""
    bearing: Bearing | None = None
    """The way that it should run from its start, if the map allows."""


def colour_of(number: int) -> str:
    """The colour of the owner with this number. White text can be read on each."""
    return COLOURS[number % len(COLOURS)]


def draw_map(
    heading: str, places: Sequence[Place], paths: Sequence[Path], legend: Mapping[str, str] | None = None
) -> bytes:
    """`legend` gives each owner's colour. The same places and paths, in the same order, lie the same way."""
    centres = _centres(places, paths)
    spread = max((x for x, _ in centres.values()), default=0) + BOX_WIDTH / 2
    width = max(spread, 3 * BOX_WIDTH) + 2 * MARGIN
    headings = _wrapped(heading, HEADING, width - 2 * MARGIN)
    top = 2 * MARGIN + _height(headings, HEADING)
    left = (width - spread) / 2
    centres = {name: (x + left, y + top) for name, (x, y) in centres.items()}
    bottom = max((centres[place.name][1] + _box_height(place) / 2 for place in places), default=top) + MARGIN
    keys = _legend_spots(legend or {}, width, bottom)
    height = max((y + TEXT + MARGIN for _, y in keys.values()), default=bottom)

    image = Image.new("RGB", (round(width), round(height)), PAPER)
    pen = ImageDraw.Draw(image)
    _write(pen, headings, (width / 2, MARGIN), HEADING, INK)
    boxes = {place.name: _box(place, centres[place.name]) for place in places}
    ways = [_way(path, centres, boxes) for path in paths]
    for way in ways:
        pen.line(way, ROAD, width=7, joint="curve")
    for place in places:
        _draw_place(pen, place, boxes[place.name])
    for path, way in zip(paths, ways, strict=True):
        _draw_label(pen, path.label, way[len(way) // 2 - 1], way[len(way) // 2])
    for owner, colour in (legend or {}).items():
        x, y = keys[owner]
        pen.rounded_rectangle((x, y, x + TEXT, y + TEXT), 6, colour)
        pen.text((x + TEXT + PADDING, y + TEXT / 2), _drawable(owner), INK, _font(TEXT), "lm")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _centres(places: Sequence[Place], paths: Sequence[Path]) -> dict[str, Point]:
    if not places:
        return {}
    number = {place.name: at for at, place in enumerate(places)}
    bearings = {(number[path.start], number[path.end]): path.bearing for path in paths}
    links = tuple(sorted({(min(ends), max(ends)) for ends in bearings}))
    cells = lay_out(len(places), links, tuple((ends, way) for ends, way in bearings.items() if way))
    gap_across, gap_down = (150, 100) if any(path.label for path in paths) else (70, 64)
    tallest = max(map(_box_height, places))
    return {
        place.name: ((BOX_WIDTH + x * (BOX_WIDTH + gap_across)) / 2, tallest / 2 + y * (tallest + gap_down))
        for place, (x, y) in zip(places, cells, strict=True)
    }


def _legend_spots(legend: Mapping[str, str], width: float, top: float) -> dict[str, Point]:
    spots: dict[str, Point] = {}
    x, y = float(MARGIN), top
    for owner in legend:
        length = TEXT + PADDING + _font(TEXT).getlength(_drawable(owner))
        if spots and x + length > width - MARGIN:
            x, y = MARGIN, y + TEXT + PADDING
        spots[owner] = (x, y)
        x += length + MARGIN
    return spots


def _box_text(place: Place) -> tuple[list[str], list[str]]:
    room = BOX_WIDTH - 2 * PADDING
    body = [part for line in place.lines for part in _wrapped(line, TEXT, room)]
    return _wrapped(place.title or place.name, TITLE, room), body


def _box_height(place: Place) -> float:
    title, body = _box_text(place)
    return _height(title, TITLE) + 2 * PADDING + (_height(body, TEXT) + 2 * PADDING if body else 0)


def _box(place: Place, centre: Point) -> Box:
    across, down = BOX_WIDTH / 2, _box_height(place) / 2
    return centre[0] - across, centre[1] - down, centre[0] + across, centre[1] + down


def _way(path: Path, centres: Mapping[str, Point], boxes: Mapping[str, Box]) -> list[Point]:
    others = [box for name, box in boxes.items() if name not in (path.start, path.end)]
    return way_round(centres[path.start], centres[path.end], others)


def _draw_place(pen: ImageDraw.ImageDraw, place: Place, box: Box) -> None:
    title, body = _box_text(place)
    left, top, right, _ = box
    x = (left + right) / 2
    band = top + _height(title, TITLE) + 2 * PADDING
    colour = ROAD if place.faint else place.colour or UNOWNED
    fill = PAPER if place.faint else CARD
    pen.rounded_rectangle(box, 16, fill, colour, width=3)
    if not place.faint:
        pen.rounded_rectangle((left, top, right, band), 16, colour, corners=(True, True, not body, not body))
    _write(pen, title, (x, top + PADDING), TITLE, FADED if place.faint else CARD)
    _write(pen, body, (x, band + PADDING), TEXT, FADED if place.faint else INK)


def _draw_label(pen: ImageDraw.ImageDraw, label: str, start: Point, end: Point) -> None:
    between_boxes = start[0] == end[0] or start[1] == end[1]
    lines = _wrapped(label, LABEL, 134 if between_boxes else 210)
    if not lines:
        return
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    across, down = max(map(_font(LABEL).getlength, lines)) / 2 + 6, _height(lines, LABEL) / 2
    pen.rounded_rectangle((x - across, y - down - 2, x + across, y + down + 2), 8, PAPER)
    _write(pen, lines, (x, y - down), LABEL, INK)


def _write(pen: ImageDraw.ImageDraw, lines: Sequence[str], top: Point, size: int, colour: str) -> None:
    for row, line in enumerate(lines):
        pen.text((top[0], top[1] + (row + 0.5) * size * LEADING), line, colour, _font(size), "mm")


def _height(lines: Sequence[str], size: int) -> float:
    return len(lines) * size * LEADING


def _wrapped(text: str, size: int, room: float) -> list[str]:
    """Breaks between words, and within one only if it is too long for a line of its own."""
    lines: list[str] = []
    line = ""
    for letter in " ".join(_drawable(text).split()):
        line += letter
        if _font(size).getlength(line.rstrip()) > room:
            full, space, rest = line.rpartition(" ")
            lines.append(full if space else line[:-1])
            line = rest if space else letter
    return [*lines, line] if line else lines


def _drawable(text: str) -> str:
    """Pillow's own font has no accented letters, so they lose their accents."""
    letters = unicodedata.normalize("NFKD", text).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
