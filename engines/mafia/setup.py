"""Reads a setup, which is a pasted list of roles or TOML, into the lists that the dice may choose among."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.mafia.catalog import Side
from engines.mafia.named_setups import NAMED, named_lists
from engines.mafia.role_list import MOST_PLAYERS, Place, dealt_to, heading_side, places, read_line, tidy
from engines.mafia.role_names import Is, squashed, terms_in
from engines.table import BadSetup, Table

DEFAULT = "NewD3"
LONGEST_SETUP = 100_000
LONGEST_LINE = 5_000
_QUOTED = 60

_TOML = re.compile(r"""^\s*(?:\w+\s*=\s*(?:\[(?!\w+[\]=])|["'“]|true\b|false\b)|\[\[)""", re.MULTILINE)
_NEXT_LIST = re.compile(r"or|[-=_]{3,}|(?:setup|option) (?:\d+|[a-z]\d?):?", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$|\[/?code\]", re.MULTILINE | re.IGNORECASE)
_TITLE = re.compile(r"(?:the )?(?:setup|roles|role list)", re.IGNORECASE)
_OPENNESS = re.compile(r"(open|closed)(?: setup)?", re.IGNORECASE)


@dataclass
class Setup:
    lists: list[list[Place]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """The named setups among them."""
    is_open: bool = False

    def lists_for(self, players: int) -> list[list[Place]]:
        return [one for one in self.lists if len(one) == players]


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    role: str
    name: str = ""
    text: str = ""
    player: str = ""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    roles: str | list[str | _Entry] = ""
    setups: list[str | list[str | _Entry]] = []
    open: bool | None = None


@lru_cache(maxsize=32)
def read_setup(text: str, players: tuple[str, ...] = ()) -> Setup:
    """With the players, "Cop - Anna" is known for a role that is dealt by hand."""
    if len(text) > LONGEST_SETUP:
        raise BadSetup(f"a setup has at most {LONGEST_SETUP:,} characters.")
    text = _CODE_FENCE.sub("", "\n".join(text.replace("\N{NO-BREAK SPACE}", " ").splitlines()))
    reader = _Reader(text, players)
    if _TOML.search(text):
        reader.read_toml(Table(setup=text).read_setup(_File))
    else:
        reader.read_text(text)
    return reader.finish()


class _Reader:
    def __init__(self, source: str, players: Sequence[str]) -> None:
        self._source, self._read_to, self._players = source, 0, players
        self._setup, self._places = Setup(), list[Place]()
        self._has_own = False
        # A heading such as "Mafia:" holds until a blank line or a role of another alignment.
        self._side, self._heading_at = Side.TOWN, 0
        self._is_open: bool | None = None

    def read_toml(self, file: _File) -> None:
        if file.name:
            with self._blaming(file.name):
                self._add_named(_named(file.name) or _no_such_setup(file.name))
        for roles in (file.roles, *file.setups):
            for entry in [roles] if isinstance(roles, str) else roles:
                if isinstance(entry, str):
                    self.read_text(entry)
                    continue
                with self._blaming(entry.role):
                    self._add(dealt_to(entry.player, places(entry.role, Side.TOWN, entry.name, entry.text)))
            self._close_list()
        self._is_open = self._is_open if file.open is None else file.open

    def read_text(self, text: str) -> None:
        lines, text_indent = text.splitlines(), None
        for number, typed in enumerate(lines):
            line, indent = tidy(typed), len(typed) - len(typed.lstrip())
            with self._blaming(typed):
                if _NEXT_LIST.fullmatch(line or typed.strip()):
                    self._close_list()
                    text_indent = None
                elif text_indent is not None and indent > text_indent and typed.strip():
                    self._add_to_text(typed.strip())
                elif line:
                    before = len(self._places)
                    self._read_line(line, next(filter(None, map(tidy, islice(lines, number + 1, None))), ""))
                    text_indent = indent if any(place.role.text for place in self._places[before:]) else None
                elif not typed.strip() and len(self._places) > self._heading_at:
                    self._side = Side.TOWN

    def finish(self) -> Setup:
        self._close_list()
        if not self._setup.lists:
            self._add_named(DEFAULT)
        self._setup.is_open = not self._has_own if self._is_open is None else self._is_open
        return self._setup

    def _read_line(self, line: str, following: str) -> None:
        if len(line) > LONGEST_LINE:
            raise BadSetup(f"a line has at most {LONGEST_LINE:,} characters.")
        if openness := _OPENNESS.fullmatch(line):
            self._is_open = openness[1].lower() == "open"
        elif name := _named(line):
            self._add_named(name)
        elif (side := heading_side(line)) and (line.endswith(":") or _stands_under(side, following)):
            self._side, self._heading_at = side, len(self._places)
        elif _is_other_heading(line):
            self._side = Side.TOWN
        else:
            self._add(read_line(line, self._side, self._players))

    def _add(self, added: Sequence[Place]) -> None:
        dealt = {place.player.casefold() for place in self._places if place.player}
        if twice := next((place.player for place in added if place.player.casefold() in dealt), None):
            raise BadSetup(f"{twice} has a role already.")
        self._places += added
        if any(place.role.side is not self._side for place in added):
            self._side = Side.TOWN
        if len(self._places) > MOST_PLAYERS:
            raise BadSetup(f"a game has at most {MOST_PLAYERS} players.")

    def _add_to_text(self, words: str) -> None:
        """A line that is indented under a role's text carries it on."""
        last = self._places[-1]
        longer = replace(last, role=replace(last.role, text=f"{last.role.text}\n{words}"))
        self._places = [longer if place is last else place for place in self._places]

    def _add_named(self, name: str) -> None:
        if self._places:
            raise BadSetup(f'{name} is a whole setup. Put a line "or" between it and other roles.')
        self._setup.names.append(name)
        self._setup.lists += named_lists(name)

    def _close_list(self) -> None:
        if self._places:
            if not {Side.MAFIA, Side.SERIAL_KILLER} & {place.role.side for place in self._places}:
                which = f"setup {len(self._setup.lists) + 1}" if self._setup.lists else "the list"
                raise BadSetup(
                    f"{which} has no Mafia and no Serial Killer. A role is Town unless it says otherwise. "
                    f"The setups with a name are {', '.join(NAMED)}."
                )
            self._setup.lists.append(self._places)
            self._has_own = True
        self._places, self._side = [], Side.TOWN

    @contextmanager
    def _blaming(self, typed: str) -> Iterator[None]:
        """TOML keeps no line numbers, so each entry is looked for in the source, after the one before."""
        typed = typed.strip()
        found = self._source.find(typed, self._read_to)
        at = self._source.find(typed) if found < 0 else found
        self._read_to = max(at, 0) + len(typed)
        try:
            yield
        except BadSetup as fault:
            line = f"line {len(self._source[: at + 1].splitlines())}, " if at >= 0 else ""
            raise BadSetup(f'{line}"{typed[:_QUOTED]}{"..." * (len(typed) > _QUOTED)}": {fault}') from None


def _is_other_heading(line: str) -> bool:
    names_nothing = all(term.part is Is.UNKNOWN for term in terms_in(line))
    return bool(_TITLE.fullmatch(line)) or (line.endswith(":") and names_nothing)


def _stands_under(side: Side, line: str) -> bool:
    """Whether "Mafia" is the heading of this line, and not a Goon that comes before it."""
    try:
        return not heading_side(line) and all(place.role.side is side for place in read_line(line, side))
    except BadSetup:
        return False


def _named(line: str) -> str | None:
    """The named setup that this line is. Raises `BadSetup` for what looks like a slip for one."""
    if not re.fullmatch(r"[a-z -]+(?<![ \d]x)\d*", line, re.IGNORECASE):
        return None
    names, typed = {squashed(name): name for name in NAMED} | {"vig10": "Vigilante 10"}, squashed(line)
    is_near = process.extractOne(typed, list(names), scorer=OSA.distance, score_cutoff=2)
    is_no_role = any(term.part is Is.UNKNOWN for term in terms_in(line))
    if typed not in names and is_near and is_no_role and (typed[-1].isdecimal() or len(typed) > 9):
        _no_such_setup(line)
    return names.get(typed)


def _no_such_setup(typed: str) -> str:
    nearest = process.extractOne(typed, list(NAMED), scorer=OSA.distance, processor=squashed)
    raise BadSetup(f"there is no such setup. Did you mean {nearest[0]}? The names are {', '.join(NAMED)}.")
