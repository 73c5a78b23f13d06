"""The actions that roles share. The night knows an action only by what is declared here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, IntEnum, auto

NO_RESULT = "no result"


class Does(Flag):
    """What an action does to the player on whom it lands."""

    NOTHING = 0
    HIDE = auto()  # nothing reaches them
    SWAP = auto()  # actions on one of the two land on the other
    BLOCK = auto()  # their actions fail
    REDIRECT = auto()  # their actions land on another
    SEAL = auto()  # other actions on them fail
    SHIELD = auto()  # every kill on them is stopped
    HEAL = auto()  # one kill on them is stopped
    GUARD = auto()  # one kill on them passes to the actor
    TEND = auto()  # it is care, which the Macho refuse
    FRAME = auto()
    GREET = auto()
    RECRUIT = auto()
    KILL = auto()

    SAVE = SHIELD | HEAL | GUARD
    CHANGE_THEIR_ACTIONS = BLOCK | REDIRECT
    CHANGE_ACTIONS_ON_THEM = HIDE | SWAP | SEAL


class Rank(IntEnum):
    """Where actions change each other in a loop, the first of these goes first."""

    COMMUTE = auto()
    SWAP = auto()
    BLOCK = auto()
    JAIL = auto()
    REDIRECT = auto()
    ROLESTOP = auto()
    PROTECT = auto()
    OTHER = auto()
    KILL = auto()
    INVESTIGATE = auto()


@dataclass(frozen=True)
class Sight:
    """All that an investigator might find out about one player in one night."""

    looks_town: bool
    role: str
    is_vanilla_townie: bool
    visited: Sequence[str]
    visitors: Sequence[str]
    """Apart from the investigator."""


@dataclass(frozen=True)
class Action:
    name: str
    """Also the name of its verb."""
    rank: Rank
    does: Does = Does.NOTHING
    learns: Callable[[Sight], str] | None = None
    targets: int = 1
    loosely: tuple[str, ...] = ()
    """Other verbs that may mean it, likeliest first, from a player with no action that fits them better."""


def _investigation(name: str, learns: Callable[[Sight], str], *loosely: str) -> Action:
    return Action(name, Rank.INVESTIGATE, learns=learns, loosely=loosely)


def _yes_or_no(fact: object) -> str:
    return "yes" if fact else "no"


def _names(names: Sequence[str]) -> str:
    return ", ".join(names) or "nobody"


COMMUTE = Action("commute", Rank.COMMUTE, Does.HIDE, targets=0)
SWAP = Action("swap", Rank.SWAP, Does.SWAP, targets=2)
BLOCK = Action("block", Rank.BLOCK, Does.BLOCK, loosely=("rolestop",))
JAIL = Action("jail", Rank.JAIL, Does.BLOCK | Does.SHIELD | Does.TEND, loosely=("block", "protect"))
REDIRECT = Action("redirect", Rank.REDIRECT, Does.REDIRECT)
ROLESTOP = Action("rolestop", Rank.ROLESTOP, Does.SEAL | Does.SHIELD)
PROTECT = Action("protect", Rank.PROTECT, Does.HEAL | Does.TEND, loosely=("guard",))
GUARD = Action("guard", Rank.OTHER, Does.GUARD | Does.TEND, loosely=("protect",))
FRAME = Action("frame", Rank.OTHER, Does.FRAME)
VISIT = Action("visit", Rank.OTHER, Does.GREET, loosely=("neighborize",))
NEIGHBORIZE = Action("neighborize", Rank.OTHER, Does.RECRUIT)
SHOOT = Action("shoot", Rank.KILL, Does.KILL, loosely=("kill",))
COP = _investigation("cop", lambda sight: "Town" if sight.looks_town else "Not Town", "investigate")
ROLECOP = _investigation("rolecop", lambda sight: sight.role, "investigate", "cop")
NEAPOLITAN = _investigation("neapolitan", lambda s: _yes_or_no(s.is_vanilla_townie), "investigate", "cop")
DETECT = _investigation("detect", lambda s: _yes_or_no(s.visited or s.visitors), "investigate", "watch")
TRACK = _investigation("track", lambda sight: _names(sight.visited), "watch", "investigate")
WATCH = _investigation("watch", lambda sight: _names(sight.visitors), "track", "investigate")

KILL = Action("kill", Rank.KILL, Does.KILL)
"""The Mafia's shared kill."""
SHIELD = Action("shield", Rank.PROTECT, Does.SHIELD)
"""The protection of a ruling."""

ACTIONS = {
    action.name: action
    for action in (
        *(COMMUTE, SWAP, BLOCK, JAIL, REDIRECT, ROLESTOP, PROTECT, GUARD, FRAME, VISIT, NEIGHBORIZE),
        *(SHOOT, COP, ROLECOP, NEAPOLITAN, DETECT, TRACK, WATCH, KILL, SHIELD),
    )
}
