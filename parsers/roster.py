"""A list of players, as a spreadsheet saves it or a GM types it: name, mail address, forum account."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parseaddr

from parsers.limits import Unreadable
from parsers.requests import is_address

MOST_CHARACTERS = 100_000
LONGEST_NAME = 40

_COLUMNS = {
    "address": re.compile(r"(player )?(e ?)?mail( address)?|address"),
    "account": re.compile(r"forum( \w+){0,2}|account( name)?|user ?(name|id)|handle|profile"),
    "name": re.compile(r"(player )?name|player|seat"),
}


@dataclass(frozen=True)
class Entrant:
    name: str
    address: str = ""
    account: str = ""
    account_id: str = ""


def read_roster(text: str) -> list[Entrant]:
    """With no header row, the columns are taken in the order name, address, account."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"the roster is longer than {MOST_CHARACTERS:,} characters. Is it the right file?")
    rows = _rows(text)
    header = next((number for number, cells in rows.items() if len(_columns(cells)) > 1), None)
    if header is None:
        columns = {"name": 0, "address": 1, "account": 2}
        header = next((number - 1 for number, cells in rows.items() if sum(map(bool, cells)) > 1), 0)
    else:
        columns = _columns(rows[header])
    if "name" not in columns:
        raise Unreadable(f"the roster's header, on line {header}, has no column called name.")
    entrants = {
        number: _entrant(number, cells, columns)
        for number, cells in rows.items()
        if number > header and cells != rows.get(header)
    }
    if not entrants:
        raise Unreadable(
            "the roster lists nobody. Give each player a line: name, mail address, forum account."
        )
    _check_unique(entrants)
    return list(entrants.values())


def _rows(text: str) -> dict[int, list[str]]:
    """The rows that hold something, by line number."""
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=max(",;\t|", key=text.count), skipinitialspace=True
    )
    try:
        rows = [(reader.line_num, [_tidy(cell) for cell in row]) for row in reader]
    except csv.Error as fault:
        raise Unreadable(f"the roster is not a CSV file: {fault}") from None
    return {number: cells for number, cells in rows if any(cells) and not cells[0].startswith("#")}


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _columns(cells: Sequence[str]) -> dict[str, int]:
    titles = [re.sub(r"[\W_]+", " ", cell.casefold()).strip() for cell in cells]
    places = {
        column: [place for place, title in enumerate(titles) if pattern.fullmatch(title)]
        for column, pattern in _COLUMNS.items()
    }
    return {column: found[0] for column, found in places.items() if found}


def _entrant(line: int, cells: Sequence[str], columns: dict[str, int]) -> Entrant:
    cell = {column: cells[place] for column, place in columns.items() if place < len(cells)}
    name, typed = cell.get("name", ""), cell.get("address", "")
    address = parseaddr(typed.lower().removeprefix("mailto:"))[1]
    if not name or len(name) > LONGEST_NAME or not name.isprintable() or is_address(name):
        raise Unreadable(f"line {line} of the roster needs a name, of up to {LONGEST_NAME} characters.")
    if typed and not (is_address(address) and typed.count("@") == 1):
        raise Unreadable(f'line {line} of the roster: "{typed}" is not a mail address.')
    return Entrant(name, address, cell.get("account", ""))


def _check_unique(entrants: dict[int, Entrant]) -> None:
    for column in "name", "address", "account":
        seen: dict[str, int] = {}
        for line, entrant in entrants.items():
            value = getattr(entrant, column)
            if value and seen.setdefault(value.casefold(), line) != line:
                raise Unreadable(
                    f'lines {seen[value.casefold()]} and {line} of the roster share the {column} "{value}".'
                )
