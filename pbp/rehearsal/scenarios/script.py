"""Reads a scenario file into scenarios and their lines."""

import textwrap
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
        word, _, title = line.head.partition(" ")
        if word.lower() == "scenario":
            scenarios.append(Scenario(title.strip(), list(preamble)))
        else:
            (scenarios[-1].lines if scenarios else preamble).append(line)
    if not scenarios and not preamble:
        raise Problem(f"{path} holds no scenario.")
    return scenarios or [Scenario(path.stem, preamble)]


def _lines(path: Path, depth: int) -> list[Line]:
    if depth > DEEPEST_INCLUDE:
        raise Problem(f"{path} includes itself.")
    own: list[Line] = []
    for number, text in enumerate(read_text(path).splitlines(), 1):
        if own and (not text.strip() or text[0].isspace()):
            own[-1].more.append(text.rstrip())
        elif text.strip() and not text.lstrip().startswith("#"):
            own.append(Line(path, number, text.strip()))
    lines = []
    for line in own:
        word, _, name = line.head.partition(" ")
        lines += _lines(path.parent / name.strip(), depth + 1) if word == "include" else [line]
    return lines
