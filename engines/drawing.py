"""What the games' pictures share: text, whatever script a name is written in, and a small file."""

import io
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii
from font_source_sans_pro import SourceSansProSemibold  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

_NO_LETTER = "\uffff"


def png_of(image: Image.Image) -> bytes:
    """With a palette, which makes it a third of the size. A sample finds the colours in less time."""
    sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
    palette, png = sample.quantize(method=Image.Quantize.FASTOCTREE), io.BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def write(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: str, anchor: str = "mm"
) -> None:
    """`anchor` is Pillow's: "mm" centres the text on `at`, and "lm" and "rm" start and end it there."""
    stencil, (left, top) = _stencil(text, size, anchor)
    image.paste(colour, (round(at[0]) + left, round(at[1]) + top), stencil)


def width_of(text: str, size: int) -> float:
    return _font(size).getlength(drawable(text))


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, room: float) -> tuple[str, ...]:
    """Breaks between words, and within one only if it is too long for a line of its own."""
    lines: list[str] = []
    for word in drawable(text).split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letters in [word] if width_of(word, size) <= room else word:
            if width_of(lines[-1] + letters, size) > room:
                lines.append("")
            lines[-1] += letters
    return tuple(lines)


def drawable(text: str) -> str:
    """The font has Latin, Greek and Cyrillic. Other scripts are spelled out in Latin letters."""
    letters = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter if letter.isascii() or _in_font(letter) else anyascii(letter) for letter in letters)


@lru_cache(maxsize=512)
def _in_font(letter: str) -> bool:
    return bytes(_font(24).getmask(letter)) != bytes(_font(24).getmask(_NO_LETTER))


@lru_cache(maxsize=256)
def _stencil(text: str, size: int, anchor: str) -> tuple[Image.Image, tuple[int, int]]:
    """Most of a map's words are on the next one too, and setting them is the dear part of drawing it."""
    text = drawable(text)
    left, top, right, bottom = map(round, _font(size).getbbox(text, anchor=anchor))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, _font(size), anchor)
    return stencil, (left, top)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so a picture is the same on every machine.
    return ImageFont.truetype(SourceSansProSemibold, size, layout_engine=ImageFont.Layout.BASIC)
