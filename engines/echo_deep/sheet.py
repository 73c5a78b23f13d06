"""What a player says of their Lord and their zones."""

from dataclasses import dataclass, field
from enum import StrEnum

ZONES_EACH = 3
FOLLOWERS = 6
"""Units and lieutenants together: a third lieutenant costs a unit."""
LIEUTENANTS = (2, 3)


class Nature(StrEnum):
    """The Monstrous Type."""

    WARRIOR = "Warrior"
    MAGE = "Mage"
    OTHER = "Other"


@dataclass
class LieutenantSheet:
    name: str
    title: str = ""


@dataclass
class ZoneSheet:
    name: str
    resource: str = ""
    hazard: str = ""


@dataclass
class Sheet:
    name: str = ""
    nature: Nature = Nature.OTHER
    domain_name: str = ""
    servants_name: str = ""
    prose: dict[str, str] = field(default_factory=dict)
    """By label, in the player's words: type, desire, fear, domain, servants and relic."""
    lieutenants: list[LieutenantSheet] = field(default_factory=list)
    zones: list[ZoneSheet] = field(default_factory=list)

    @property
    def units(self) -> int:
        return FOLLOWERS - len(self.lieutenants)
