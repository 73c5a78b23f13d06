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
ASK_FOR_HEADER = 'Say which is which in a first row, such as "account,address,name".'

Rows = dict[int, list[str]]
"""The rows that hold something, by line number."""

# A title that is nothing but the usual word wins over a form's question that holds it.
_TITLES = {
    "address": re.compile(r"(player )?(e ?)?mail( ?address)?|address"),
    "account": re.compile(r"forum( ?\w+){0,2}|account( ?name)?|user ?(name|id)|handle|profile"),
    "name": re.compile(r"(player |full )?names?|playername|players?|seat"),
    "first name": re.compile(r"(first|given|fore) ?name|first"),
    "last name": re.compile(r"(last|family|sur) ?name|last"),
}
_QUESTIONS = {
    "address": re.compile(r"\be?mail\b"),
    "account": re.compile(r"\bforum\b.*(name|account|handle|profile)|(name|account|handle).*\bforum\b"),
    "first name": re.compile(r"\b(first|given) name\b"),
    "last name": re.compile(r"\b((last|family) name|surname)\b"),
    "name": re.compile(r"\b(nick)?name\b|\bcall(ed| you)\b"),
}

_HANDLE = re.compile(r"[\d_]|\w\.\w|^[a-z]|[a-z][A-Z]")

Columns = dict[str, int]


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
    columns = _titled_columns(rows, header) if header else _usual_columns(rows)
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
    if not header:
        _check_not_swapped(list(entrants.values()), columns)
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
    return bool(re.match(r"#(?!\d)", next(filter(None, cells))))


def _is_header(cells: Sequence[str]) -> bool:
    return len(_titles(cells)) > 1 and not any(map(address_in, cells))


def _titles(cells: Sequence[str]) -> dict[str, list[int]]:
    """The places that each column may have, to judge by the titles."""
    plain: dict[str, list[int]] = {}
    asked: dict[str, list[int]] = {}
    for place, cell in enumerate(cells):
        title = " ".join(re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).split())
        if column := next((name for name, words in _TITLES.items() if words.fullmatch(title)), ""):
            plain.setdefault(column, [place])
        elif column := next((name for name, words in _QUESTIONS.items() if words.search(title)), ""):
            asked.setdefault(column, []).append(place)
    if "first name" in plain:
        asked.pop("name", None)
    return asked | plain


def _titled_columns(rows: Rows, header: int) -> Columns:
    """Addresses are known by their look too, so that a title such as "Contact" loses none."""
    titles, with_addresses = _titles(rows[header]), _places_of_addresses(rows)
    titled = titles.pop("address", [])
    if addresses := [place for place in titled if place in with_addresses] or with_addresses or titled:
        titles = {column: places for column, places in titles.items() if places != addresses}
        titles["address"] = addresses
    if "name" in titles:
        titles.pop("last name", None)
    elif "first name" in titles:
        titles["name"] = titles["first name"]
    else:
        raise Unreadable(f"the roster's header, on line {header}, has no column called name.")
    for column, places in titles.items():
        if len(places) > 1:
            first, second = (place + 1 for place in places[:2])
            raise Unreadable(
                f"columns {first} and {second} of the roster could each be the {column}. "
                f'Call the right one "{column}".'
            )
    return {column: place for column, (place,) in titles.items()}


def _usual_columns(rows: Rows) -> Columns:
    """They start after any columns that are empty, or that only number the rows."""
    players = [cells for cells in rows.values() if _filled(cells) > 1] or list(rows.values())
    starts = [
        next((place for place, cell in enumerate(cells) if not re.fullmatch(r"\d*\.?", cell)), 0)
        for cells in players
        if not _is_comment(cells)
    ]
    start = min(starts, default=0)
    swapped = _places_of_addresses(rows) == [start] and all(_filled(cells) > 1 for cells in players)
    name, address = (start + 1, start) if swapped else (start, start + 1)
    return {"name": name, "address": address, "account": start + 2}


def _places_of_addresses(rows: Rows) -> list[int]:
    lines = [cells for cells in rows.values() if not _is_comment(cells)]
    return sorted({place for cells in lines for place, cell in enumerate(cells) if is_address(cell.lower())})


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _check_above_header(rows: Rows, header: int) -> None:
    """A sorted sheet can have its header in the middle, and those above it must not be lost."""
    for line, cells in rows.items():
        if line < header and not _is_comment(cells) and any(map(is_address, cells[1:])):
            raise Unreadable(f"line {line} of the roster has a player above the header, on line {header}.")


def _end_of_title(rows: Rows) -> int:
    """With no header, only a blank row tells a title from a player whose address was forgotten."""
    lines = [line for line, cells in rows.items() if not _is_comment(cells)]
    first = next((line for line in lines if _filled(rows[line]) > 1 or address_in("".join(rows[line]))), 0)
    if first - 1 in lines:
        raise Unreadable(
            f'line {first - 1} of the roster has only "{max(rows[first - 1])}". '
            "If that is a player, add an address. If it is a title, leave a blank row under it."
        )
    return max(first - 1, 0)


def _entrant(line: int, cells: Sequence[str], columns: Columns) -> Entrant:
    cell = {column: cells[place] for column, place in columns.items() if place < len(cells)}
    name, typed = f"{cell.get('name', '')} {cell.get('last name', '')}".strip(), cell.get("address", "")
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


def _check_not_swapped(entrants: Sequence[Entrant], columns: Columns) -> None:
    """Nothing but their look tells names from accounts, and that is too little to act on."""
    differing = [one for one in entrants if one.name.casefold() != one.account.casefold()]
    lean = sum(bool(_HANDLE.search(one.name)) - bool(_HANDLE.search(one.account)) for one in differing)
    if lean > 0 and all(one.account for one in entrants):
        raise Unreadable(
            f"column {columns['name'] + 1} of the roster looks like forum accounts, and column "
            f"{columns['account'] + 1} like names. {ASK_FOR_HEADER}"
        )


def _check_unique(entrants: dict[int, Entrant]) -> None:
    for column in "name", "address", "account":
        seen: dict[str, int] = {}
        for line, entrant in entrants.items():
            value = getattr(entrant, column)
            if value and seen.setdefault(value.casefold(), line) != line:
                raise Unreadable(
                    f'lines {seen[value.casefold()]} and {line} of the roster share the {column} "{value}".'
                )
