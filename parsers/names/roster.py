"""A list of names, prepared once for all the searches in it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from parsers.names.name import Name
from parsers.names.spelling import Spelling, spell

NUMBER_WORDS = {
    str(number): word
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )  # noqa: SIM905
}


class Roster:
    def __init__(self, names: tuple[Name, ...]) -> None:
        self.forms: dict[str, list[Spelling]] = {}
        """Each value's own spelling, and then its others."""
        for name in names:
            forms = map(spell, dict.fromkeys(_forms(name)))
            self.forms.setdefault(name.value, []).extend(form for form in forms if form.key)
        self.values = tuple(self.forms)
        self.owners: dict[str, list[tuple[str, Spelling]]] = {}
        """The values that each key spells in full."""
        for value, forms in self.forms.items():
            for form in forms:
                self.owners.setdefault(form.key, []).append((value, form))
        self.symbols = sorted(
            (value for value in self.values if value and not spell(value).key), reverse=True
        )
        """Values with no letters at all, such as "???", each before any that it begins with."""
        self.longest = max(map(len, self.owners), default=0)
        self.beginnings = {key[:size] for key in self.owners for size in range(1, len(key))}
        """All that more typing could make into a key."""
        self.word_openings = {
            word[:2] for forms in self.forms.values() for form in forms for word in form.words
        }


@lru_cache(maxsize=256)
def roster_of(names: tuple[Name, ...]) -> Roster:
    return Roster(names)


def _forms(name: Name) -> Iterator[str]:
    for form in (name.value, *name.aliases):
        yield form
        yield re.sub(r"(?<= )\d+$", lambda number: NUMBER_WORDS.get(number[0], number[0]), form)
