"""What a player is told of their sheet."""

from dataclasses import asdict
from functools import lru_cache

from engines.events import Note
from engines.paigeturne.founding import found_realm
from engines.paigeturne.setup import read_atlas
from engines.paigeturne.sheet.draft import Sheet
from engines.paigeturne.sheet.faults import faults_of
from engines.paigeturne.sheet.reading import LONGEST_TEXT, read_texts
from engines.table import Entry, Table


@lru_cache(maxsize=128)
def entry_of(setup: str, texts: tuple[str, ...]) -> Entry:
    """Cached, since the referee asks about every sheet whenever it looks at the sign-up."""
    atlas = read_atlas(Table(setup=setup))
    sheet = read_texts(texts, atlas)
    faults = tuple(faults_of(sheet, atlas))
    if texts and len(texts[-1]) > LONGEST_TEXT:
        faults = (Note("sheet_too_long", most=LONGEST_TEXT), *faults)
    elif sheet == Sheet():
        return Entry(None, faults)
    relics = {unit.name: unit.relics for unit in found_realm("", sheet).everyone if unit.relics}
    return Entry(Note("sheet_read", sheet=asdict(sheet), relics=relics), faults)
