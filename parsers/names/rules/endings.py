"""The whole name, with another ending."""

import re

from parsers.names.spelling import Spelling

PLURAL_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))


def plural(typed: Spelling, name: Spelling) -> float:
    """ "wizards" for wizard, or "dwarf" for dwarves."""
    return 95 if _is_plural(typed.key, of=name.key) or _is_plural(name.key, of=typed.key) else 0


def run_on(typed: Spelling, name: Spelling) -> float:
    """Something stuck to its end: "Magnusscum", "MiraNOW". A short name needs a visible break after it."""
    if not name.letters or not typed.key.startswith(name.letters):
        return 0
    if len(name.letters) in typed.starts or not re.search("[a-z]", name.letters):
        return 78
    return 70 if len(name.letters) >= 5 else 0


def _is_plural(word: str, of: str) -> bool:
    if len(of) < 3 or word[:2] != of[:2]:
        return False
    return any(of.endswith(one) and word == of.removesuffix(one) + many for one, many in PLURAL_ENDINGS)
