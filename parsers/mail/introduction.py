"""What a client writes above a quote, and the signs that all its forms are known by."""

import re
from enum import Enum, auto
from typing import NamedTuple

MAX_LINE = 400

YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
NUMERIC_DATE = r"(?<!\d)\d{1,4}[./-]\ ?\d{1,2}[./-]\ ?\d{1,4}"
DATE = re.compile(rf"{YEAR}|{NUMERIC_DATE}")
TIME = re.compile(r"(?<![\d.])\d{1,2}[:.h]\d\d(?!\d)")
ADDRESS = re.compile(r"\w@[\w-]+\.\w")


class Kind(Enum):
    HINT = auto()
    """Passes for an attribution only if a marked quote follows."""
    ATTRIBUTION = auto()
    DIVIDER = auto()
    HEADERS = auto()
    FORWARD = auto()
    CONTAINER = auto()
    """An HTML element that holds or heads a quote."""


class Introduction(NamedTuple):
    kind: Kind
    end: int
    """The line after its last."""
    own: str = ""
    """The author's words at the start of its first line."""
