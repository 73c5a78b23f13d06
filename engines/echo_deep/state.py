"""The whole game: the Deep as it is, and what each Lord knows of it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from engines.echo_deep.setup import Rules, Setup
from engines.echo_deep.sheet import Sheet

DENIZENS = ""
"""The owner of all who serve no Lord."""
UNEXPLORED = ""
WOUNDS_TO_SLAY = 2


class Rank(StrEnum):
    UNIT = auto()
    LIEUTENANT = auto()
    LORD = auto()


class Task(StrEnum):
    GO = auto()
    SNEAK = auto()
    GUARD = auto()
    HOLD = auto()
    REST = auto()
    HELP = auto()
    CARRY = auto()
    DROP = auto()
    RAISE = auto()
    PARLEY = auto()
    ATTEMPT = auto()


class Stance(StrEnum):
    """What a figure does on meeting others, for as long as its orders stand."""

    DEFEND = auto()
    ATTACK = auto()
    FLEE = auto()


@dataclass(frozen=True)
class Command:
    task: Task
    zone: str = ""
    exit: str = ""
    words: str = ""


@dataclass
class Orders:
    commands: list[Command] = field(default_factory=list)
    """The first is under way."""
    stance: Stance = Stance.DEFEND
    foe: str = ""
    """Whom to attack: a player, a figure's `seen_as`, or "" for anyone."""
    claims_title: bool = False


@dataclass(frozen=True)
class Modifier:
    bonus: int
    last_day: int


@dataclass
class Figure:
    """A unit, a lieutenant or a Lord."""

    name: str
    owner: str
    zone: str
    rank: Rank = Rank.UNIT
    kind: str = ""
    """What a unit is made of: "Goblins 2" is of the kind "Goblins"."""
    title: str = ""
    skills: list[str] = field(default_factory=list)
    """The pursuits that it helps without a test."""
    modifiers: list[Modifier] = field(default_factory=list)
    undead: bool = False
    wounds: int = 0
    days_rested: int = 0
    carrying: bool = False
    hidden: bool = False
    came_from: str = ""
    orders: Orders = field(default_factory=Orders)

    @property
    def full_name(self) -> str:
        """The GM's name for it, which no other figure has."""
        return f"{self.owner}'s {self.name}" if self.owner else self.name

    @property
    def seen_as(self) -> str:
        """Others don't see a unit's number, which would tell them how many more there are."""
        name = self.kind or self.name
        return f"{self.owner}'s {name}" if self.owner else name

    @property
    def fallen(self) -> bool:
        return self.wounds >= WOUNDS_TO_SLAY

    @property
    def task(self) -> Task | None:
        return self.orders.commands[0].task if self.orders.commands else None


@dataclass
class Zone:
    name: str
    resource: str = ""
    hazard: str = ""
    domain_of: str = ""
    ritual_site: bool = False
    desires: list[str] = field(default_factory=list)
    """The players whose desire lies here."""
    bodies: int = 0
    exits: dict[str, str] = field(default_factory=dict)
    """The zone that each leads to, by its label."""


@dataclass(frozen=True)
class Sighting:
    name: str
    owner: str
    wounded: bool = False


@dataclass
class Memory:
    """A zone as a Lord's forces last saw it."""

    zone: Zone
    """Exits that they have not taken lead to `UNEXPLORED`, and the only desire in it is the Lord's own."""
    day: int
    others: list[Sighting]


@dataclass
class Pursuit:
    words: str
    zone: str
    """Where it was begun, and so where units can help."""
    needed: int = 0
    simple: bool = False
    progress: int = 0


@dataclass
class Lord:
    seat: str
    sheet: Sheet
    domain: str
    known: dict[str, Memory] = field(default_factory=dict)
    holdings: list[str] = field(default_factory=list)
    pursuits: list[Pursuit] = field(default_factory=list)
    """Those that are begun and not finished."""
    pursuing: str = ""
    """The words of the pursuit in hand, which may be a new one."""
    spell: str = ""
    has_ordered: bool = False
    out: bool = False


@dataclass
class State:
    rules: Rules
    setup: Setup
    lords: dict[str, Lord]
    zones: dict[str, Zone]
    figures: list[Figure] = field(default_factory=list)
    numbered: dict[str, int] = field(default_factory=dict)
    """The last number given to each owner's units of each kind."""
    new_rules: list[str] = field(default_factory=list)
    day: int = 1
    ended: bool = False
    winners: list[str] = field(default_factory=list)

    @property
    def playing(self) -> list[Lord]:
        return [lord for lord in self.lords.values() if not lord.out]

    def forces(self, owner: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.owner == owner]

    def figures_in(self, zone: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.zone == zone]

    def person_of(self, seat: str) -> Figure:
        """The Lord's own figure."""
        return next(figure for figure in self.forces(seat) if figure.rank is Rank.LORD)

    def unit_name(self, owner: str, kind: str) -> str:
        key = f"{owner}/{kind}"
        self.numbered[key] = self.numbered.get(key, 0) + 1
        return f"{kind} {self.numbered[key]}"

    def add_unit(self, owner: str, kind: str, zone: str) -> Figure:
        self.figures.append(Figure(self.unit_name(owner, kind), owner, zone, kind=kind))
        return self.figures[-1]

    def can_act(self, figure: Figure) -> bool:
        """A Lord's undead do nothing without one of their lieutenants, or the Lord, in their zone."""
        return not (figure.undead and figure.owner) or any(
            other.zone == figure.zone and other.rank is not Rank.UNIT for other in self.forces(figure.owner)
        )
