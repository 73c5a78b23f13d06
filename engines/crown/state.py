"""A match as it stands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engines.crown.board import Board
from engines.crown.rules import Rules
from engines.crown.setup import Setup
from engines.crown.squares import Square
from engines.crown.stat_block import StatBlock
from parsers.orders.order import Order


@dataclass(frozen=True)
class Modifier:
    stat: str
    amount: int
    source: str
    until: int | None = None
    """The turn at whose start it runs out."""


@dataclass(frozen=True)
class Plan:
    """A player's orders for their next turn."""

    orders: tuple[Order, ...]
    posted: bool


@dataclass
class Contender:
    name: str
    block: StatBlock
    side: int
    """Teammates share a side. It is also the index of their Hallow."""
    square: Square
    hp: int
    temporary_hp: int = 0
    fallen: bool = False
    removed: bool = False
    modifiers: list[Modifier] = field(default_factory=list)
    holding: bool = False
    """They have asked that no attacks of opportunity be rolled for them."""
    opportunity_used: bool = False
    plan: Plan | None = None

    def under(self, source: str) -> bool:
        return any(modifier.source == source for modifier in self.modifiers)


@dataclass
class Crown:
    """It has a wearer or a square, never both. A new wearer gets a new `Crown`."""

    wearer: str | None = None
    square: Square | None = None
    decoy: Square | None = None
    planted: bool = False
    """The king ended his last turn on his Hallow, and has not left it."""
    dies_at: int | None = None
    """Sudden Death: the turn at whose start his time is up."""
    wins_at: int | None = None
    """Heroic King: the turn at whose start he has survived long enough."""


@dataclass(frozen=True)
class Trap:
    name: str
    side: int
    damage: int


class Figure(NamedTuple):
    """What onlookers see on a square. Only a hit may depend on `illusion`, or the decoy is given away."""

    name: str
    square: Square
    illusion: bool = False


@dataclass
class Match:
    rules: Rules
    setup: Setup
    board: Board
    contenders: dict[str, Contender]
    initiative: list[str]
    crown: Crown
    rounds_held: list[int]
    """By side."""
    traps: dict[Square, Trap] = field(default_factory=dict)
    guarding: bool = False
    """Map Points are being spent, before the first round."""
    turn: int = 0
    """Counts places in the initiative order, those of the fallen too, so a round is always as many."""
    winners: list[str] | None = None
    """Empty for a draw, and None until the end."""

    @property
    def round(self) -> int:
        return self.turn // len(self.initiative) + 1

    @property
    def actor(self) -> Contender:
        return self.contenders[self.initiative[self.turn % len(self.initiative)]]

    @property
    def king(self) -> Contender | None:
        return self.contenders[self.crown.wearer] if self.crown.wearer else None

    @property
    def sudden_death(self) -> bool:
        return self.rules.won_at_hallow and self.round > self.rules.rounds

    @property
    def over(self) -> bool:
        return self.winners is not None

    def rounds_from_now(self, rounds: int) -> int:
        return self.turn + rounds * len(self.initiative)

    def standing(self) -> list[Contender]:
        return [self.contenders[name] for name in self.initiative if not self.contenders[name].fallen]

    def team(self, side: int) -> list[str]:
        return [name for name, contender in self.contenders.items() if contender.side == side]

    def hallow(self, contender: Contender) -> tuple[Square, ...]:
        return self.board.hallows[contender.side]

    def figures(self, name: str | None = None) -> list[Figure]:
        """All that stand, or those that look like one contender, in an order that hides the decoy."""
        figures = [Figure(contender.name, contender.square) for contender in self.standing()]
        if self.crown.wearer and self.crown.decoy:
            figures.append(Figure(self.crown.wearer, self.crown.decoy, illusion=True))
        return sorted(figure for figure in figures if name in (None, figure.name))

    def figure_at(self, square: Square) -> Figure | None:
        return next((figure for figure in self.figures() if figure.square == square), None)
