"""The house rules, and all that a game of Underdark remembers."""

from dataclasses import dataclass, field
from typing import Any

from engines.events import PUBLIC, Event, Note
from engines.underdark.setup import Setup
from engines.underdark.troops import Counts, Force
from parsers.orders.order import Order

ANYONE = "anyone"


@dataclass(frozen=True)
class Rules:
    turn_hours: float = 24


@dataclass
class Area:
    name: str
    holder: str | None = None
    force: Force = field(default_factory=Force)
    walls: bool = False
    traps: int = 0

    @property
    def is_empty(self) -> bool:
        return self.holder is None and not (self.force or self.walls or self.traps)


@dataclass(frozen=True)
class Modifier:
    """The GM's addition to a player's battle totals."""

    points: int
    last_round: int


@dataclass
class Player:
    kingdom: str
    treasury: int = 0
    playing: bool = True
    order: Order | None = None
    """Their action, waiting for their turn to resolve."""
    attempts: list[str] = field(default_factory=list)
    """Orders that no rule covers, which go to the GM on their turn."""
    forbids: list[str] = field(default_factory=list)
    """Whom the troops that they have hired out may not attack: players, or `ANYONE`."""
    gm_forbids: list[str] = field(default_factory=list)
    """The same, for the GM's mercenaries in their service."""
    modifiers: list[Modifier] = field(default_factory=list)


@dataclass(frozen=True)
class Offer:
    owner: str
    to: str
    """A player, or `ANYONE`."""
    troops: Counts
    rate: int
    """Gold a turn for them all. A loan has none."""
    source: str = ""


@dataclass
class Contract:
    number: int
    owner: str
    hirer: str
    rate: int
    home: str
    recalled: bool = False


@dataclass
class Coalition:
    members: list[str]
    leader: str | None


@dataclass(frozen=True)
class Invitation:
    by: str
    to: str
    leader: str


@dataclass(frozen=True)
class Deed:
    """A public note, kept for the round's write-up."""

    macro: str
    facts: dict[str, Any]


@dataclass
class War:
    rules: Rules
    setup: Setup
    players: dict[str, Player]
    """In turn order."""
    areas: dict[str, Area]
    turn: str
    round: int = 1
    acts_again: bool = False
    """The GM has ruled that the present turn is not used up."""
    only_passes: bool = True
    deeds: list[Deed] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)
    invitations: list[Invitation] = field(default_factory=list)
    coalitions: list[Coalition] = field(default_factory=list)
    over: bool = False
    winners: list[str] = field(default_factory=list)

    @property
    def playing(self) -> list[str]:
        return [name for name, player in self.players.items() if player.playing]

    def held_by(self, name: str) -> list[Area]:
        return [area for area in self.areas.values() if area.holder == name]

    def kin_of(self, name: str) -> list[str]:
        """The others of their kingdom who are still playing."""
        kingdom = self.players[name].kingdom
        return [other for other in self.playing if other != name and self.players[other].kingdom == kingdom]

    def offers_to(self, name: str) -> list[Offer]:
        return [offer for offer in self.offers if offer.owner != name and offer.to in (name, ANYONE)]

    def coalition_of(self, name: str) -> Coalition | None:
        return next((coalition for coalition in self.coalitions if name in coalition.members), None)

    def commanded_by(self, name: str) -> list[str]:
        """Those for whom a player may give orders, themself among them."""
        coalition = self.coalition_of(name)
        return coalition.members if coalition and coalition.leader == name else [name]

    def record(self, macro: str, /, **facts: object) -> Event:
        """Tells everyone now, and again in the round's write-up. The facts must be plain data."""
        self.deeds.append(Deed(macro, facts))
        return Event(PUBLIC, Note(macro, **facts))
