"""The kingdom between two deadlines, with the orders that stand."""

from dataclasses import dataclass, field

from engines.paigeturne.ledger import Ledger
from engines.paigeturne.rulebook import (
    CLASSES,
    KNIGHT,
    TRAIT_THAT_RAISES,
    WOUNDS_SURVIVED,
    Action,
    Goods,
    HouseRules,
    RulerAction,
    Trait,
)
from engines.paigeturne.setup import Atlas


@dataclass(frozen=True)
class Plan:
    """One unit's turn: a move, an action, and then a Travel's step or a Hunter's extra move."""

    action: Action
    move: str = ""
    onward: str = ""
    aim: str = ""
    """In the player's words: what is sought, attacked or attempted."""


@dataclass(frozen=True)
class Command:
    """One of the Ruler's two actions."""

    action: RulerAction
    what: str = ""
    """The resource wanted, the type of Armament, the Relic, or the recruit's class."""
    influence: int | None = None
    """How much to exert. None is as much as there is."""
    name: str = ""
    specialization: str = ""


@dataclass(frozen=True)
class Terms:
    """One side of a trade."""

    gives: Goods
    gets: Goods

    def mirrored(self) -> "Terms":
        return Terms(self.gets, self.gives)


@dataclass
class Orders:
    plans: dict[str, Plan] = field(default_factory=dict)
    commands: list[Command] = field(default_factory=list)
    gifts: dict[str, Goods] = field(default_factory=dict)
    offers: dict[str, Terms] = field(default_factory=dict)
    equipment: dict[str, list[str]] = field(default_factory=dict)
    disbanded: list[str] = field(default_factory=list)
    """Troops, and Heroes whose Warband is to go."""
    petitions: list[str] = field(default_factory=list)
    """What the player asked for that has no rule."""


@dataclass
class Unit:
    """A Hero, a Levy, a company of Mercenaries, or the Ruler."""

    name: str
    kind: str
    region: str
    attributes: dict[str, int] = field(default_factory=dict)
    specialization: str = ""
    wounds: int = 0
    warband: bool = False
    arms: list[str] = field(default_factory=list)
    """The Armaments of a troop, or of a Hero's Warband."""
    relics: list[str] = field(default_factory=list)

    @property
    def is_hero(self) -> bool:
        return self.kind in CLASSES

    @property
    def has_soldiers(self) -> bool:
        return self.warband or not self.attributes


@dataclass
class Modifier:
    who: str
    """A unit's name, or "" for the Realm."""
    attribute: str
    amount: int
    turns: int
    """How many deadlines it has still to see."""


@dataclass
class Realm:
    seat: str
    name: str
    ruler: Unit
    attributes: dict[str, int]
    traits: list[Trait]
    story: dict[str, str]
    """The sheet's prose, by its label."""
    units: list[Unit] = field(default_factory=list)
    """Heroes and troops, in the order in which they came."""
    ledger: Ledger = field(default_factory=Ledger)
    forge: dict[str, int] = field(default_factory=dict)
    """The progress on each unfinished Relic."""
    modifiers: list[Modifier] = field(default_factory=list)
    heirs: list[int] = field(default_factory=list)
    """For each Hero that Noble Company owes, the deadlines until they come."""
    orders: Orders = field(default_factory=Orders)

    @property
    def court(self) -> str:
        return self.ruler.region

    @property
    def heroes(self) -> list[Unit]:
        return [unit for unit in self.units if unit.is_hero]

    @property
    def everyone(self) -> list[Unit]:
        return [self.ruler, *self.units]

    def unit(self, name: str) -> Unit:
        return next(unit for unit in self.everyone if unit.name == name)

    def production(self, attribute: str) -> int:
        return self._modified("", attribute, self.attributes[attribute])

    def score(self, unit: Unit, attribute: str) -> int:
        """A Hero's or the Ruler's attribute, with traits and modifiers."""
        raised = unit.attributes[attribute] + self.traits.count(TRAIT_THAT_RAISES[attribute])
        return self._modified(unit.name, attribute, raised)

    def wounds_survived(self, unit: Unit, rules: HouseRules) -> int:
        hardiness = self.traits.count(Trait.HARDY_FOLK) if unit.is_hero else 0
        return WOUNDS_SURVIVED + hardiness + (rules.knight_wounds if unit.kind == KNIGHT else 0)

    def _modified(self, who: str, attribute: str, score: int) -> int:
        changes = (each.amount for each in self.modifiers if (each.who, each.attribute) == (who, attribute))
        return max(0, score + sum(changes))


@dataclass
class Kingdom:
    rules: HouseRules
    atlas: Atlas
    armaments: list[str]
    hero_names: list[str]
    seats: list[str]
    """All who ever ruled. A Realm keeps its colour on the map when another leaves."""
    realms: dict[str, Realm] = field(default_factory=dict)
    capital: str = ""
    turn: int = 1
    over: bool = False
    winners: list[str] = field(default_factory=list)
