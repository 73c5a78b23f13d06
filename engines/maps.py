"""Draws places and the paths between them as a PNG, from nothing but its arguments.

Import it inside `picture`: Pillow is large, and an idle daemon does without it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw

from engines.drawing import png_of, width_of, wrapped, write
from engines.map_detours import Box, Point, way_round
from engines.map_layout import Bearing, lay_out

COLOURS = (
    *("#9c2f2f", "#27598f", "#2f7045", "#6b3f96", "#a85a14"),
    *("#16707a", "#9b2f6f", "#64661a", "#3d3f8f", "#6e4630"),
    *("#1f2f4f", "#5c1530", "#1f4d2a", "#b3446c", "#4f6d8f"),
)
PAPER, CARD, INK, FADED, UNOWNED, ROAD = "#f1e9d6", "#fffdf7", "#29241d", "#675d4b", "#6b665c", "#a08f6c"
FOES, FOES_INK = "#f6c9bd", "#7a1408"
# Three boxes make a map 900 wide, so that its text is 12 px high on a phone.
HEADING, TITLE, TEXT, LABEL = 44, 33, 32, 32
BOX_WIDTH, PADDING, MARGIN = 264, 8, 22
BETWEEN_LINES = 7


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
    foes: Sequence[str] = ()
    """More lines, set apart on `FOES`: what the reader must not take for their own."""


@dataclass(frozen=True)
class Path:
    start: str
    end: str
    label: str = ""
    bearing: Bearing | None = None
    """The way that it should run from its start, if the map allows."""


@dataclass(frozen=True)
class _Band:
    lines: Sequence[Sequence[str]]
    """Each as it is wrapped. Its rows lie closer than lines do, so that they read as one."""
    size: int
    ink: str
    ground: str

    @property
    def height(self) -> float:
        return sum(_height(rows, self.size) + BETWEEN_LINES for rows in self.lines) + 2 * PADDING


def colour_of(number: int) -> str:
    """The colour of the owner with this number. White text can be read on each."""
    return COLOURS[number % len(COLOURS)]


def draw_map(
    heading: str, places: Sequence[Place], paths: Sequence[Path], legend: Mapping[str, str] | None = None
) -> bytes:
    """`legend` gives each owner's colour. The same places and paths, in the same order, lie the same way."""
    frozen = tuple(replace(place, lines=tuple(place.lines), foes=tuple(place.foes)) for place in places)
    return _draw(heading, frozen, tuple(paths), tuple((legend or {}).items()))


@lru_cache(maxsize=32)  # A public map goes to every seat, to the desk and into the chronicle.
def _draw(
    heading: str, places: Sequence[Place], paths: Sequence[Path], legend: Sequence[tuple[str, str]]
) -> bytes:
    centres = _centres(places, paths)
    spread = max((x for x, _ in centres.values()), default=0) + BOX_WIDTH / 2
    width = max(spread, 3 * BOX_WIDTH) + 2 * MARGIN
    headings = wrapped(heading, HEADING, width - 2 * MARGIN)
    top = 2 * MARGIN + _height(headings, HEADING)
    left = (width - spread) / 2
    centres = {name: (x + left, y + top) for name, (x, y) in centres.items()}
    boxes = {place.name: _box(place, centres[place.name]) for place in places}
    bottom = max((box[3] for box in boxes.values()), default=top) + 1.5 * MARGIN
    keys = _legend_spots([owner for owner, _ in legend], width, bottom)
    height = max((y + TEXT + MARGIN for _, y in keys), default=bottom)

    image = Image.new("RGB", (round(width), round(height)), PAPER)
    pen = ImageDraw.Draw(image)
    _write(image, headings, (width / 2, MARGIN), HEADING, INK)
    ways = [_way(path, centres, boxes) for path in paths]
    for way in ways:
        pen.line(way, ROAD, width=6, joint="curve")
    for place in places:
        _draw_place(image, place, boxes[place.name])
    for path, way in zip(paths, ways, strict=True):
        _draw_label(image, path.label, way[len(way) // 2 - 1], way[len(way) // 2])
    for (owner, colour), (x, y) in zip(legend, keys, strict=True):
        pen.rounded_rectangle((x, y, x + TEXT, y + TEXT), 6, colour)
        write(image, (x + TEXT + PADDING, y + TEXT / 2), owner, TEXT, INK, "lm")
    return png_of(image)


def _centres(places: Sequence[Place], paths: Sequence[Path]) -> dict[str, Point]:
    if not places:
        return {}
    number = {place.name: at for at, place in enumerate(places)}
    bearings = {(number[path.start], number[path.end]): path.bearing for path in paths}
    links = tuple(sorted({(min(ends), max(ends)) for ends in bearings}))
    cells = lay_out(len(places), links, tuple((ends, way) for ends, way in bearings.items() if way))
    gap_across, gap_down = (150, 100) if any(path.label for path in paths) else (32, 56)
    rows = [0.0] * (max(y for _, y in cells) + 1)
    for place, (_, y) in zip(places, cells, strict=True):
        rows[y] = max(rows[y], _box_height(place))
    tops = list(accumulate((height + gap_down for height in rows), initial=0.0))
    return {
        place.name: ((BOX_WIDTH + x * (BOX_WIDTH + gap_across)) / 2, tops[y] + rows[y] / 2)
        for place, (x, y) in zip(places, cells, strict=True)
    }


def _legend_spots(owners: Sequence[str], width: float, top: float) -> list[Point]:
    spots: list[Point] = []
    x, y = float(MARGIN), top
    for owner in owners:
        length = TEXT + PADDING + width_of(owner, TEXT)
        if spots and x + length > width - MARGIN:
            x, y = MARGIN, y + TEXT + PADDING
        spots.append((x, y))
        x += length + MARGIN
    return spots


def _bands(place: Place) -> list[_Band]:
    """The parts of its box, from the top."""
    if place.faint:
        title, body = (FADED, PAPER), (FADED, PAPER)
    else:
        title, body = (CARD, place.colour or UNOWNED), (INK, CARD)
    parts = (
        ([place.title or place.name], TITLE, title),
        (place.lines, TEXT, body),
        (place.foes, TEXT, (FOES_INK, FOES)),
    )
    return [
        _Band([wrapped(line, size, BOX_WIDTH - 2 * PADDING) for line in lines], size, *inks)
        for lines, size, inks in parts
        if lines
    ]


def _box_height(place: Place) -> float:
    return sum(band.height for band in _bands(place))


def _box(place: Place, centre: Point) -> Box:
    across, down = BOX_WIDTH / 2, _box_height(place) / 2
    return centre[0] - across, centre[1] - down, centre[0] + across, centre[1] + down


def _way(path: Path, centres: Mapping[str, Point], boxes: Mapping[str, Box]) -> list[Point]:
    others = [box for name, box in boxes.items() if name not in (path.start, path.end)]
    return way_round(centres[path.start], centres[path.end], others)


def _draw_place(image: Image.Image, place: Place, box: Box) -> None:
    pen, bands = ImageDraw.Draw(image), _bands(place)
    left, top, right, _ = box
    for band in bands:
        first, last = band is bands[0], band is bands[-1]
        pen.rounded_rectangle(
            (left, top, right, top + band.height), 12, band.ground, corners=(first, first, last, last)
        )
        y = top + PADDING + BETWEEN_LINES / 2
        for rows in band.lines:
            _write(image, rows, ((left + right) / 2, y), band.size, band.ink)
            y += _height(rows, band.size) + BETWEEN_LINES
        top += band.height
    pen.rounded_rectangle(box, 12, outline=ROAD if place.faint else place.colour or UNOWNED, width=3)


def _draw_label(image: Image.Image, label: str, start: Point, end: Point) -> None:
    between_boxes = start[0] == end[0] or start[1] == end[1]
    lines = wrapped(label, LABEL, 134 if between_boxes else 210)
    if not lines:
        return
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    across, down = max(width_of(line, LABEL) for line in lines) / 2 + 6, _height(lines, LABEL) / 2
    ImageDraw.Draw(image).rounded_rectangle((x - across, y - down - 2, x + across, y + down + 2), 8, PAPER)
    _write(image, lines, (x, y - down), LABEL, INK)


def _write(image: Image.Image, lines: Sequence[str], top: Point, size: int, colour: str) -> None:
    for row, line in enumerate(lines):
        write(image, (top[0], top[1] + (row + 0.5) * size), line, size, colour)


def _height(lines: Sequence[str], size: int) -> float:
    return len(lines) * size
