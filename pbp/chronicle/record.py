"""The JSON of an export. docs/chronicle.md describes each field."""

import hashlib
import json
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from engines.dice import Key
from engines.table import Table
from pbp.problem import Problem
from pbp.store.moves import Move

FORMAT, FORMAT_VERSION = "pbp chronicle", 1

Moment = Annotated[datetime, Meta(tz=True)]


class Roll(Struct, tag="roll", frozen=True, forbid_unknown_fields=True):
    key: tuple[Key, ...]
    sides: Annotated[int, Meta(ge=1)]
    result: int


class Shuffle(Struct, tag="shuffle", frozen=True, forbid_unknown_fields=True):
    key: tuple[Key, ...]
    result: tuple[int, ...]
    """Where each thing stood before the shuffle, counted from 1."""


class Act(Struct, frozen=True, forbid_unknown_fields=True):
    at: Moment
    power: str
    detail: str = ""


class Heading(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    engine: str
    rules_version: int
    time_zone: str
    thread: str
    table: Table
    seed: Annotated[str, Meta(pattern="^(?:[0-9a-f]{2})+$")]
    seed_hash: str
    seal: str = ""


class Accepted(Struct, frozen=True, forbid_unknown_fields=True):
    at: Moment
    by: Literal["player", "gm"]
    reviewed: bool
    move: Move
    seal: str = ""


class Stated(Struct, frozen=True, forbid_unknown_fields=True):
    """The result of a phase that was played under older rules, and that today's would not give."""

    rules_version: int
    report: str
    state: Any


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    """One phase as it was played. After a rollback, its number comes again."""

    number: int
    name: str
    opened_at: Moment
    closed_at: Moment
    closed: Literal["resolved", "ended", "abandoned"]
    rolled_back_at: Moment | None
    inputs: tuple[Accepted, ...]
    powers: tuple[Act, ...]
    rolls: tuple[Roll | Shuffle, ...] = ()
    state_digest: str = ""
    stated: Stated | UnsetType = UNSET
    seal: str = ""


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    format_version: int
    game: Heading
    phases: Annotated[tuple[Chapter, ...], Meta(min_length=1)]
    result: dict[str, str]

    @property
    def seal(self) -> str:
        """Each phase's seal takes in the one before, so the last stands for them all."""
        return self.phases[-1].seal


class _Cover(Struct):
    format: str
    format_version: int


Sealed = TypeVar("Sealed", Heading, Accepted, Chapter)


def digest(value: object) -> str:
    """Sets and keys are sorted, since a set's order differs from one process to the next."""
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()


def sealed(part: Sealed, after: str = "") -> Sealed:
    return msgspec.structs.replace(part, seal=digest(msgspec.structs.replace(part, seal=after)))


def to_json(export: Export) -> str:
    plain = json.loads(msgspec.json.encode(export), object_hook=_with_cues_sorted)
    return json.dumps(plain, ensure_ascii=False, indent=1) + "\n"


def from_json(text: str) -> Export:
    try:
        cover = msgspec.json.decode(text, type=_Cover)
    except (msgspec.DecodeError, RecursionError) as fault:
        raise Problem(_why_unread(text, fault)) from None
    if cover.format != FORMAT:
        raise Problem("this is not a game that `pbp export` wrote.")
    if cover.format_version != FORMAT_VERSION:
        raise Problem(f"this export has format {cover.format_version}, and this pbp reads {FORMAT_VERSION}.")
    try:
        return msgspec.json.decode(text, type=Export)
    except msgspec.DecodeError as fault:
        raise Problem(f"this export is damaged: {fault}") from None


def _why_unread(text: str, fault: Exception) -> str:
    if text.lstrip().startswith("<"):
        return "this is a web page. Verify the .json file that `pbp export` wrote beside the chronicle."
    if f'"{FORMAT}"' in text:
        return f"this export is damaged: {fault}"
    return "this is not a game that `pbp export` wrote."


def _with_cues_sorted(fields: dict[str, Any]) -> dict[str, Any]:
    """So that one game always gives one file. Keys stay as they are, since their order can be a rule."""
    is_order = "cues" in fields and isinstance(fields.get("args"), dict)
    return fields | {"cues": sorted(fields["cues"])} if is_order else fields
