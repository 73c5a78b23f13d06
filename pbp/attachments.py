"""What may be attached, and how it may be shown."""

import re

from pbp.texts.plain import printable

MOST_MB, MOST_FILES = 5, 10
"""For one result. With the report's files beside them, a mail stays under 14 MB."""
LONGEST_NAME = 80

_PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}


def picture_type(content: bytes) -> str | None:
    """By its bytes, never its name. Any other file may hold a script, so it is only offered for saving."""
    return next((kind for kind, start in _PICTURES.items() if re.match(start, content)), None)


def safe_name(typed: str) -> str:
    """A file's name that is no path, and that Windows takes too."""
    name = re.sub(r'[<>:"/\\|?*]', "_", " ".join(printable(typed).split())).strip(". ") or "_"
    name = re.sub(r"(?i)^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))", "_", name)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 11]}~{name[-10:]}"
