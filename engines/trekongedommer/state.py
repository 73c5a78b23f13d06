"""The house rules, and all that a game of Trekongedommer remembers."""

from dataclasses import dataclass, field
from typing import Literal

from engines.trekongedommer.roles import Contestant
from engines.voting import Ballot

NOBODY = ""


@dataclass(frozen=True)
class Rules:
    first_phase: Literal["day", "night"] = "day"
    day_hours: float = 72
    night_hours: float = 48
    votes: Literal["plain", "marked"] = "plain"
    hammer: bool = True
    plurality: bool = False
    stalemate_days: int = 5


@dataclass(frozen=True)
class Request:
    """What one Macht Stone is crushed for."""

    by: str
    verb: str
    target: str
    message: str = ""


@dataclass
class Night:
    number: int
    requests: list[Request] = field(default_factory=list)
    """In the order that they reached the server, which breaks ties for the Keys."""
    own_kill: str | None = None
    """Dod's victim, who costs him no stone, or `NOBODY` once he has said so."""
    holding: list[str] = field(default_factory=list)
    """Who has said that they hold tight, and so needs no reminder."""

    def requests_by(self, name: str) -> list[Request]:
        return [request for request in self.requests if request.by == name]

    def requests_to(self, verb: str) -> list[Request]:
        return [request for request in self.requests if request.verb == verb]

    def drop_requests(self, name: str) -> None:
        self.requests = [request for request in self.requests if request.by != name]
        self.holding = [holder for holder in self.holding if holder != name]


@dataclass
class Ping:
    sender: str
    target: str
    number: int
    """Counts the target's pings over the whole game, so a late answer can't be taken for a newer one."""
    day: int
    message: str
    answered: bool = False


@dataclass
class Contest:
    rules: Rules
    contestants: dict[str, Contestant]
    day: int = 0
    """The number of the present day, or of the day before the present night."""
    ballot: Ballot = field(default_factory=Ballot)
    tonight: Night | None = None
    """None by day."""
    past_nights: list[Night] = field(default_factory=list)
    pings: list[Ping] = field(default_factory=list)
    refilled: bool = False
    quiet_phases: int = 0
    """Days and nights in a row with no death and no stone spent."""
    over: bool = False
    winner: str | None = None

    @property
    def living(self) -> list[str]:
        return [name for name, contestant in self.contestants.items() if contestant.alive]

    @property
    def dod(self) -> str:
        return next(name for name, contestant in self.contestants.items() if contestant.is_dod)

    @property
    def phase_name(self) -> str:
        return f"{'Night' if self.tonight else 'Day'} {self.day}"

    def attuned(self, kingdom: str) -> str | None:
        """Whom a kingdom's Keys are attuned to, alive or dead."""
        return next((name for name, one in self.contestants.items() if kingdom in one.keys), None)

    def leader(self, name: str) -> str | None:
        return self.attuned(self.contestants[name].loyalty)
