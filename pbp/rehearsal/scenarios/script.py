"""Reads a scenario file into scenarios and their lines."""

import re
import textwrap
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from pbp.files import read_text
from pbp.problem import Problem

DEEPEST_INCLUDE = 10


@dataclass
class Line:
    path: Path
    number: int
    head: str
    more: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([self.head, textwrap.dedent("\n".join(self.more))]).strip()

    def after(self, word: str) -> str | None:
        """The rest of its first line, if it starts with that word."""
        first, _, rest = self.head.partition(" ")
        return rest.strip() if first.lower() == word else None

    @property
    def place(self) -> str:
        return f"{self.path}:{self.number}"


@dataclass(frozen=True)
class Scenario:
    title: str
    lines: list[Line]


def read_scenarios(path: Path) -> list[Scenario]:
    """A file with no `scenario` line is one scenario."""
    preamble: list[Line] = []
    scenarios: list[Scenario] = []
    for line in _lines(path, 0):
        if (title := line.after("scenario")) is not None:
            scenarios.append(Scenario(title or line.place, list(preamble)))
        else:
            (scenarios[-1].lines if scenarios else preamble).append(line)
    scenarios = scenarios or [Scenario(path.stem, preamble)]
    if not all(scenario.lines for scenario in scenarios):
        raise Problem(f"{path} holds {'an empty' if len(scenarios) > 1 else 'no'} scenario.")
    return scenarios


def _tidy(head: str) -> str:
    """What a player says, after the colon, stays as it is written."""
    words, colon, said = head.partition(":")
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", words)) + colon + said


def _lines(path: Path, depth: int) -> list[Line]:
    if depth > DEEPEST_INCLUDE:
        raise Problem(f"{path} includes itself.")
    own: list[Line] = []
    script = textwrap.dedent("\n".join(read_text(path).splitlines()))
    for number, text in enumerate(script.split("\n"), 1):
        if own and (not text.strip() or text[0].isspace()):
            own[-1].more.append(text.rstrip())
        elif text.strip() and not text.lstrip().startswith("#"):
            own.append(Line(path, number, _tidy(text.strip())))
    lines = []
    for line in own:
        name = line.after("include")
        if name is not None and not (path.parent / name).is_file():
            raise Problem(f'{line.place}: there is no file "{name}" to include.')
        lines += [line] if name is None else _lines(path.parent / name, depth + 1)
    return lines
