"""Reads zones: under labels, or each in a sentence such as "Salt Pans: good salt, but the crust is thin"."""

import re
from collections.abc import Iterator, Sequence

from engines.echo_deep.sheet import ZONES_EACH, ZoneSheet
from engines.echo_deep.sheet_phrases import name_in, one_line, split_name
from parsers.sheets import Field

_HAZARD_START = re.compile(
    r"\b(?:but beware(?: of)?|beware(?: of)?|if you don['’]t mind|but|guarded by|watch out for)\b",
    re.IGNORECASE,
)
_NAMING_LINE = re.compile(r"[^.:]+(?::.*| [-–—] .*|)")


def add_zones(earlier: list[ZoneSheet], fields: Sequence[Field]) -> list[ZoneSheet]:
    """A full list replaces the earlier one. Anything less corrects it or adds to it."""
    written: list[ZoneSheet] = []
    for label, words in _parts(fields):
        if label == "zone":
            written.append(_zone(words))
            continue
        lacking = [zone for zone in earlier if not getattr(zone, label)]
        for zone in written[-1:] or lacking[:1]:
            setattr(zone, label, one_line(words))
    by_name = {zone.name.casefold(): zone for zone in earlier}
    if len(written) >= ZONES_EACH:
        named = {zone.name.casefold() for zone in written}
        by_name = {name: zone for name, zone in by_name.items() if name in named}
    for new in written:
        kept = by_name.setdefault(new.name.casefold(), new)
        kept.resource, kept.hazard = new.resource or kept.resource, new.hazard or kept.hazard
    return list(by_name.values())


def _parts(fields: Sequence[Field]) -> Iterator[tuple[str, str]]:
    """Each zone, resource and hazard in turn. A zone often has no label, but only a line of its own."""
    seen: set[str] = set()
    for field, following in zip(fields, [*(field.label for field in fields[1:]), ""], strict=False):
        lines = [line for line in field.value.splitlines() if line]
        if field.label in ("resource", "hazard"):
            seen.add(field.label)
            whole_zones = [line for line in lines[1:] if _names_a_zone(line) and _zone(line).hazard]
            next_zone = lines[1:] if following in seen else []
            yield field.label, " ".join(lines[:1] if next_zone or whole_zones else lines)
            named = [line for line in next_zone if _names_a_zone(line)][:1]
            named = named or [line for line in next_zone[-1:] if name_in(line)]
            named = list(dict.fromkeys([*whole_zones, *named]))
        else:
            named = [line for line in lines[:1] if name_in(line)] + list(filter(_names_a_zone, lines[1:]))
        for line in named:
            seen.clear()
            yield "zone", line


def _names_a_zone(line: str) -> bool:
    return bool(_NAMING_LINE.fullmatch(line) and name_in(line))


def _zone(line: str) -> ZoneSheet:
    name, rest = split_name(line)
    if rest.lower().startswith("resource:"):  # In lower case it did not stand out as a label.
        return ZoneSheet(name, one_line(rest.partition(":")[2]))
    sides = _HAZARD_START.split(rest, maxsplit=1)
    return ZoneSheet(name, *map(one_line, sides)) if len(sides) == 2 else ZoneSheet(name)
