"""How text looks to its readers, as far as inline styles tell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from PIL import ImageColor

from parsers.markup.runs import Style

Colour = tuple[int, ...]

SMALLEST_LEGIBLE_PIXELS = 6
FAINTEST_VISIBLE = 0.1
"""As an opacity, or as the distance between two colours in any one channel."""
PIXELS = {"px": 1, "": 1, "pt": 4 / 3, "rem": 16}
MEASURE = re.compile(r"(\d{1,6}(?:\.\d{1,6})?|\.\d{1,6})(px|pt|rem|em|%|)")
WITH_ALPHA = re.compile(r"(rgb|hsl)a?\(([^,]+,[^,]+,[^,]+),([^,]+)\)")


@dataclass(frozen=True)
class Look:
    background: Colour | None
    colour: Colour | None = None
    """Red, green, blue and alpha. None is the forum's own, which is legible."""
    pixels: float = 16
    bold: bool = False
    concealed: bool = False
    keeps_lines: bool = False

    def restyled(self, css: Mapping[str, str]) -> "Look":
        return _restyled(self, tuple(css.items())) if css else self

    @cached_property
    def style(self) -> Style:
        style = Style.MARKED if self.bold else Style.PLAIN
        hidden = self.concealed or self.pixels < SMALLEST_LEGIBLE_PIXELS or self._blends_in()
        return style | Style.HIDDEN if hidden else style

    def _blends_in(self) -> bool:
        if self.colour is None or self.background is None:
            return False
        distance = max(abs(a - b) for a, b in zip(self.colour[:3], self.background[:3], strict=True))
        return _is_clear(self.colour) or distance < 255 * FAINTEST_VISIBLE


@cache
def plain_on(background: str) -> Look:
    return Look(colour_of(background))


@lru_cache(maxsize=512)
def _restyled(look: Look, declared: tuple[tuple[str, str], ...]) -> Look:
    """A forum has few styles, and uses them again and again."""
    css = dict(declared)
    background = colour_of(css.get("background-color", css.get("background", "")))
    return replace(
        look,
        background=background if background and not _is_clear(background) else look.background,
        colour=colour_of(css.get("color", "")) or look.colour,
        pixels=_pixels(css.get("font-size", ""), look.pixels),
        bold=_is_bold(css, look.bold),
        concealed=look.concealed or _conceals(css),
        keeps_lines=css["white-space"].startswith("pre") if "white-space" in css else look.keeps_lines,
    )


def declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def colour_of(css: str) -> Colour | None:
    if not css:
        return None
    if css == "transparent":
        return (0, 0, 0, 0)
    # Pillow reads CSS colours, except that it takes alpha as 0 to 255.
    if translucent := WITH_ALPHA.fullmatch(css):
        solid = colour_of(f"{translucent[1]}({translucent[2]})")
        return solid and (*solid[:3], round(255 * _opacity(translucent[3].strip())))
    try:
        return (*ImageColor.getrgb(css), 255)[:4]
    except ValueError:
        return None


def _is_clear(colour: Colour) -> bool:
    return colour[3] < 255 * FAINTEST_VISIBLE


def _opacity(css: str) -> float:
    measure = MEASURE.fullmatch(css)
    return float(measure[1]) / (100 if measure[2] == "%" else 1) if measure else 1


def _pixels(css: str, inherited: float) -> float:
    measure = MEASURE.fullmatch(css)
    if measure is None:
        return inherited
    return float(measure[1]) * {**PIXELS, "em": inherited, "%": inherited / 100}[measure[2]]


def _is_bold(css: Mapping[str, str], inherited: bool) -> bool:
    if weight := css.get("font-weight"):
        return inherited if weight == "inherit" else weight in ("bold", "bolder", "600", "700", "800", "900")
    return inherited or "bold" in css.get("font", "").split()


def _conceals(css: Mapping[str, str]) -> bool:
    return (
        css.get("display") == "none"
        or css.get("visibility") in ("hidden", "collapse")
        or _opacity(css.get("opacity", "")) < FAINTEST_VISIBLE
    )
