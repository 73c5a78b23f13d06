"""Puts a player's messages together into one sheet, and names every gap in it."""

from collections.abc import Iterator, Sequence

from engines.echo_deep.sheet import LIEUTENANTS, ZONES_EACH, Sheet
from engines.echo_deep.sheet_lieutenants import add_lieutenants
from engines.echo_deep.sheet_phrases import name_in, nature_of, one_line
from engines.echo_deep.sheet_zones import add_zones
from engines.events import Note
from engines.table import Entry
from parsers.sheets import UNLABELLED, Field, read_sheet

LABELS = {
    "name": ("lord", "dark lord", "lady", "dark lady", "lord name", "character"),
    "type": ("monstrous type", "class", "monster type"),
    "desire": ("burning desire", "goal"),
    "fear": ("fear and weakness",),
    "domain": ("lair",),
    "servants": ("minions", "units"),
    "relic": ("artifact", "artefact"),
    "lieutenant": ("lt", "additional lieutenant", "extra lieutenant"),
    "title": (),
    "zone": ("additional zone", "area", "zone name"),
    "resource": (),
    "hazard": ("danger", "threat"),
}
PROSE = ("type", "desire", "fear", "domain", "servants", "relic")
LONGEST_LIST = 10
"""Of a longer list of lieutenants or zones, which is a fault in itself, the reply goes through no more."""
SECTION_OF = {"title": "lieutenant", "resource": "zone", "hazard": "zone"}


def read_entry(texts: Sequence[str]) -> Entry:
    if not any(field.label and field.value for text in texts for field in read_sheet(text, LABELS)):
        return Entry(faults=(Note("sheet_needed"),))
    sheet = sheet_of(texts)
    return Entry(Note("sheet_read", sheet=sheet, most=LONGEST_LIST), tuple(_faults(sheet)))


def sheet_of(texts: Sequence[str]) -> Sheet:
    sheet = Sheet()
    for text in texts:
        sections = _sections(read_sheet(text, LABELS))
        for label in PROSE:
            if words := "\n".join(field.value for field in sections.get(label, [])).strip():
                _describe(sheet, label, words)
        for field in sections.get("name", []):
            sheet.name = name_in(field.value) or sheet.name
        sheet.lieutenants = add_lieutenants(sheet.lieutenants, sections.get("lieutenant", []))
        sheet.zones = add_zones(sheet.zones, sections.get("zone", []))
    return sheet


def _sections(fields: Sequence[Field]) -> dict[str, list[Field]]:
    """Groups the fields by what they describe. A "Name:" or "Class:" belongs to the section it is in."""
    sections: dict[str, list[Field]] = {}
    section, heading_only = UNLABELLED, False
    for field in _with_zone_labels(fields):
        if field.label == "type" and section == "lieutenant" and "type" in sections:
            field = Field("title", field.value)
        if not (field.label == "name" and (heading_only or section in SECTION_OF.values())):
            section = SECTION_OF.get(field.label, field.label)
        heading_only = not field.value
        sections.setdefault(section, []).append(field)
    return sections


def _with_zone_labels(fields: Sequence[Field]) -> Iterator[Field]:
    """Where the zones have no heading, the first one's name is the last line of whatever stands above it."""
    labels = [SECTION_OF.get(field.label, field.label) for field in fields]
    first = labels.index("zone") if "zone" in labels else 0
    for place, field in enumerate(fields, start=1):
        above, _, last_line = field.value.rpartition("\n")
        if place == first and fields[first].label != "zone" and (above or field.label == UNLABELLED):
            yield from (Field(field.label, above), Field("zone", last_line))
        else:
            yield field


def _describe(sheet: Sheet, label: str, words: str) -> None:
    sheet.prose[label] = one_line(words)
    if label == "type":
        sheet.nature = nature_of(words)
    elif label == "domain":
        sheet.domain_name = name_in(words)
    elif label == "servants":
        sheet.servants_name = name_in(words)


def _faults(sheet: Sheet) -> Iterator[Note]:
    for label in PROSE:
        if label not in sheet.prose:
            yield Note("sheet_lacks", label=label)
    for label, name in (("domain", sheet.domain_name), ("servants", sheet.servants_name)):
        if label in sheet.prose and not name:
            yield Note("sheet_lacks_name", label=label)
    yield from _lieutenant_faults(sheet)
    yield from _zone_faults(sheet)


def _lieutenant_faults(sheet: Sheet) -> Iterator[Note]:
    if len(sheet.lieutenants) not in LIEUTENANTS:
        yield Note("lieutenants_miscounted", count=len(sheet.lieutenants))
    for lieutenant in sheet.lieutenants[:LONGEST_LIST]:
        if not lieutenant.title:
            yield Note("lieutenant_lacks_title", name=lieutenant.name)
        if lieutenant.name.casefold() in (sheet.name.casefold(), sheet.servants_name.casefold()):
            yield Note("name_used_twice", name=lieutenant.name)


def _zone_faults(sheet: Sheet) -> Iterator[Note]:
    if len(sheet.zones) != ZONES_EACH:
        yield Note("zones_miscounted", count=len(sheet.zones))
    for zone in sheet.zones[:LONGEST_LIST]:
        if lacks := [part for part in ("resource", "hazard") if not getattr(zone, part)]:
            yield Note("zone_lacks", name=zone.name, parts=lacks)
        if zone.name.casefold() == sheet.domain_name.casefold():
            yield Note("name_used_twice", name=zone.name)
