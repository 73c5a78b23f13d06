"""A list of names, prepared once for all the searches in it."""

from collections.abc import Iterator
from functools import lru_cache

from parsers.names.english import DIGITS, NUMBER_WORDS
from parsers.names.name import Name
from parsers.names.spelling import Spelling, spell


class Roster:
    def __init__(self, names: tuple[Name, ...]) -> None:
        self.forms: dict[str, list[Spelling]] = {}
        """Each value's own spelling, and then its others."""
        for name in names:
            self.forms.setdefault(name.value, []).extend(map(spell, dict.fromkeys(_forms(name))))
        self.values = tuple(self.forms)
        self.owners: dict[str, list[tuple[str, Spelling]]] = {}
        """The values that each key spells in full."""
        for value, forms in self.forms.items():
            for form in forms:
                self.owners.setdefault(form.key, []).append((value, form))
        self.symbols = [value for value in self.values if value and not spell(value).key]
        """Values with no letters at all, such as "???"."""
        self.longest = max(map(len, self.owners), default=0)
        self.beginnings = {key[:size] for key in self.owners for size in range(len(key))}
        """All that more typing could make into a key."""
        self.first_words = {
            key[:at] for key, owners in self.owners.items() for _, form in owners for at in form.starts[1:]
        }
        """The keys as far as each visible break."""
        self.word_openings = {
            word[:2] for forms in self.forms.values() for form in forms for word in form.words
        }


@lru_cache(maxsize=256)
def roster_of(names: tuple[Name, ...]) -> Roster:
    return Roster(names)


def _forms(name: Name) -> Iterator[str]:
    """Its value and aliases, each also with its number written the other way: "Zone three", "7 of Cups"."""
    for form in (name.value, *name.aliases):
        yield form
        words = spell(form).words
        if len(words) > 2 and words[0] in DIGITS:
            yield " ".join([DIGITS[words[0]], *words[1:]])
        stem, _, number = form.rpartition(" ")
        if stem and number in NUMBER_WORDS:
            yield f"{stem} {NUMBER_WORDS[number]}"
