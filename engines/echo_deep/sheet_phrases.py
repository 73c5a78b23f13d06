"""Picks short names and types out of a sheet's prose."""

import re

from engines.echo_deep.sheet import Nature

LONGEST_NAME = 40
MOST_WORDS = 5

_LEAD_IN = re.compile(
    r"(?:i (?:dwell|live|lair|rule) (?:in |from )?|i am (?:served by )?|(?:my \w+|they|it) (?:is|are) )?"
    r"(?:an? (?:\w+ )?(?:horde|host|tribe|swarm|pack|band|legion) of |\d+ units? of |the |an? )?",
    re.IGNORECASE,
)
_NAME_END = re.compile(
    r"(?<!\bSt)(?<!\bDr)(?<!\bMr)\.|[,:;!(\n—–]| - | (?:is|are|who|whom|that|which|where|because) "
)
_NATURE_WORDS = (
    (Nature.OTHER, r"^other"),
    (Nature.WARRIOR, r"^warrior"),
    (Nature.MAGE, r"mage"),
    (Nature.WARRIOR, r"warrior|dragon|minotaur|death knight"),
    (Nature.MAGE, r"lich|beholder|priest(?:ess)?|wizard|sorcer(?:er|ess)|witch|necromancer"),
)


def split_name(prose: str) -> tuple[str, str]:
    """The name that opens a description, and the rest. The name is "" if it does not open with one."""
    name, *rest = _NAME_END.split(_LEAD_IN.sub("", prose, count=1), maxsplit=1)
    name = name.strip(' "“”')
    if len(name) > LONGEST_NAME or len(name.split()) > MOST_WORDS or not any(map(str.isalpha, name)):
        return "", prose
    return name[:1].upper() + name[1:], "".join(rest).strip()


def name_in(prose: str) -> str:
    return split_name(prose)[0]


def nature_of(prose: str) -> Nature:
    """Only the first sentence counts, so that "Ooze. It eats dragons" is no Warrior."""
    opening = re.split(r"[.\n]", prose.casefold(), maxsplit=1)[0]
    fitting = (nature for nature, words in _NATURE_WORDS if re.search(rf"\b(?:{words})(?:e?s)?\b", opening))
    return next(fitting, Nature.OTHER)


def one_line(prose: str) -> str:
    return " ".join(prose.split()).strip(" .,;")
