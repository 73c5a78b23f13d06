"""The house rules and the GM's setup."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from engines.table import BadSetup, Table
from parsers.limits import Unreadable
from parsers.times import read_weekly

Words = Annotated[str, msgspec.Meta(min_length=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=20)]
LIMITS = {"battle_rounds": range(1, 11), "events_per_turn": range(11)}


@dataclass(frozen=True)
class Rules:
    deadlines: str = "Mon 20:00, Thu 20:00"
    remote_commands: bool = False
    battle_rounds: int = 1
    events_per_turn: int = 2
    anonymous_messages: bool = False


class Setup(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    passages: tuple[tuple[Words, Words], ...]
    shortcuts_per_lord: Count = 0
    ritual_sites: Count = 0
    denizens: tuple[Words, ...] = ()
    necromancer_titles: tuple[Words, ...] = ("necromancer",)
    events: tuple[Words, ...] = ()


def read_rules(table: Table) -> Rules:
    rules = table.read_rules(Rules)
    for name, allowed in LIMITS.items():
        if getattr(rules, name) not in allowed:
            raise BadSetup(f"{name} must be from {allowed[0]} to {allowed[-1]}")
    try:
        read_weekly(rules.deadlines)
    except Unreadable as fault:
        raise BadSetup(f"deadlines: {fault}") from None
    return rules


def read_setup(table: Table) -> Setup:
    setup = table.read_setup(Setup)
    # The passage that closes the ring must avoid a name that is already taken at each of its ends.
    if min(len({passage[end] for passage in setup.passages}) for end in (0, 1)) < 4:
        raise BadSetup("passages needs at least 4 different names for each end")
    return setup
