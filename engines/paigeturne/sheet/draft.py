"""A sheet as far as it has been read."""

from dataclasses import dataclass, field

from engines.paigeturne.rulebook import ESTATE_POINTS, POINTS, STARTING_HEROES, Trait


@dataclass
class HeroDraft:
    name: str = ""
    kind: str = ""
    specialization: str = ""


@dataclass
class Sheet:
    prose: dict[str, str] = field(default_factory=dict)
    """By label, such as "ruler name" or "focus"."""
    scores: dict[str, int] = field(default_factory=dict)
    """The Ruler's attributes and the Realm's."""
    traits: list[Trait] = field(default_factory=list)
    heroes: list[HeroDraft] = field(default_factory=list)
    court: str = ""

    @property
    def heroes_due(self) -> int:
        return STARTING_HEROES + self.traits.count(Trait.NOBLE_COMPANY)

    @property
    def realm_points(self) -> int:
        return POINTS + ESTATE_POINTS * self.traits.count(Trait.SWEEPING_ESTATES)
