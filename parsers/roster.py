"""A list of players, as a spreadsheet saves it or a GM types it: name, mail address, forum account."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parseaddr

from parsers.limits import Unreadable
from parsers.requests import address_in, is_address

MOST_CHARACTERS = 100_000
LONGEST_NAME = 40

Rows = dict[int, list[str]]
"""The rows that hold something, by line number."""

_COLUMNS = {
    "address": re.compile(r"(player )?(e ?)?mail( ?address)?|address"),
    "account": re.compile(r"forum( ?\w+){0,2}|account( ?name)?|user ?(name|id)|handle|profile"),
    "name": re.compile(r"(player ?)?names?|players?|seat"),
}
_USUAL_ORDER = {"name": 0, "address": 1, "account": 2}


@dataclass(frozen=True)
class Entrant:
    name: str
    address: str = ""
    account: str = ""
    account_id: str = ""


def read_roster(text: str) -> list[Entrant]:
    """With no header row, the columns are taken in the order name, address, account."""
    if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
        raise Unreadable("the roster is not plain text. Save it as CSV.")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"the roster is longer than {MOST_CHARACTERS:,} characters. Is it the right file?")
    rows = _rows(text)
    header = next((line for line, cells in rows.items() if _is_header(cells)), 0)
    columns = _columns(rows[header]) if header else _USUAL_ORDER
    if "name" not in columns:
        raise Unreadable(f"the roster's header, on line {header}, has no column called name.")
    _check_above_header(rows, header)
    start = header or _end_of_title(rows)
    entrants = {
        line: _entrant(line, cells, columns)
        for line, cells in rows.items()
        if line > start and cells != rows.get(header) and not _is_comment(cells)
    }
    if not entrants:
        raise Unreadable(
            "the roster lists nobody. Give each player a line: name, mail address, forum account."
        )
    _check_unique(entrants)
    return list(entrants.values())


def _rows(text: str) -> Rows:
    """The separator is the one that stands on the most lines, since notes may be full of commas."""
    lines = text.splitlines()
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error as fault:
        raise Unreadable(f"the roster is not a CSV file: {fault}") from None
    for line, row in rows:
        if any(address_in(cell.strip().partition("\n")[2]) and separator in cell for cell in row):
            raise Unreadable(f"a quotation mark before line {line} of the roster is never closed.")
    tidied = {line: [_tidy(cell) for cell in row] for line, row in rows}
    return {line: cells for line, cells in tidied.items() if any(cells)}


def _tidy(cell: str) -> str:
    """Text copied from a web page can carry marks that nobody sees."""
    return " ".join(re.sub("[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", cell)).split())


def _is_comment(cells: Sequence[str]) -> bool:
    """A name may start with the mark too, as "#1 Fan" does."""
    return bool(re.match(r"#(?!\d)", cells[0]))


def _is_header(cells: Sequence[str]) -> bool:
    return len(_columns(cells)) > 1


def _columns(cells: Sequence[str]) -> dict[str, int]:
    titles = [re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).strip() for cell in cells]
    places = {
        column: [place for place, title in enumerate(titles) if pattern.fullmatch(title)]
        for column, pattern in _COLUMNS.items()
    }
    return {column: found[0] for column, found in places.items() if found}


def _check_above_header(rows: Rows, header: int) -> None:
    """A sorted sheet can have its header in the middle, and those above it must not be lost."""
    for line, cells in rows.items():
        if line < header and not _is_comment(cells) and any(map(is_address, cells[1:])):
            raise Unreadable(f"line {line} of the roster has a player above the header, on line {header}.")


def _end_of_title(rows: Rows) -> int:
    """With no header, only a blank row tells a title from a player whose address was forgotten."""
    lines = [line for line, cells in rows.items() if not _is_comment(cells)]
    first = next((line for line in lines if any(rows[line][1:]) or address_in(rows[line][0])), 0)
    if first - 1 in lines:
        raise Unreadable(
            f'line {first - 1} of the roster has only "{rows[first - 1][0]}". '
            "If that is a player, add an address. If it is a title, leave a blank row under it."
        )
    return max(first - 1, 0)


def _entrant(line: int, cells: Sequence[str], columns: dict[str, int]) -> Entrant:
    cell = {column: cells[place] for column, place in columns.items() if place < len(cells)}
    name, typed = cell.get("name", ""), cell.get("address", "")
    address = parseaddr(typed.lower().removeprefix("mailto:"))[1]
    if fault := _fault_in_name(name):
        raise Unreadable(f"line {line} of the roster: the name, in column {columns['name'] + 1}, {fault}.")
    if typed and not (is_address(address) and typed.count("@") == 1):
        raise Unreadable(f'line {line} of the roster: "{typed}" is not a mail address.')
    return Entrant(name, address, cell.get("account", ""))


def _fault_in_name(name: str) -> str:
    faults = {
        "is missing": not name,
        "holds an address. Write the name, a comma, and then the address": address_in(name),
        f"is longer than {LONGEST_NAME} characters": len(name) > LONGEST_NAME,
        "needs a letter or a digit, so that others can name it in orders": not any(map(str.isalnum, name)),
        # Emoji and several scripts need the two joiners.
        "holds a control character": not re.sub("[\u200c\u200d]", "", name).isprintable(),
    }
    return next((fault for fault, found in faults.items() if found), "")


def _check_unique(entrants: dict[int, Entrant]) -> None:
    for column in "name", "address", "account":
        seen: dict[str, int] = {}
        for line, entrant in entrants.items():
            value = getattr(entrant, column)
            if value and seen.setdefault(value.casefold(), line) != line:
                raise Unreadable(
                    f'lines {seen[value.casefold()]} and {line} of the roster share the {column} "{value}".'
                )
