"""The roles, and how they are dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.dice import Dice

KINGDOMS = ("Himmel", "Erde", "Meer")
KING, JESTER, DRAGON = "King", "Jester", "Dragon"
RANKS = (KING, "Prince", "Baron", "Herr", JESTER)
WITHOUT_JESTERS, WITH_JESTERS = 13, 16
STARTING_STONES = 2


@dataclass(frozen=True)
class Scan:
    target: str
    title: str | None
    has_keys: bool


@dataclass
class Contestant:
    rank: str
    born: str
    """A kingdom. Dod's rank, birth and loyalty are all `DRAGON`."""
    loyalty: str
    keys: list[str] = field(default_factory=list)
    """The kingdoms whose Keys are attuned to them, in the order gained."""
    stones: int = STARTING_STONES
    alive: bool = True
    removed: bool = False
    """Taken out by the GM, and so beyond resurrection."""
    scans: list[Scan] = field(default_factory=list)

    @property
    def is_dod(self) -> bool:
        return self.rank == DRAGON

    @property
    def title(self) -> str | None:
        return None if self.is_dod else f"{self.rank} {self.born}"

    @property
    def rank_in_death(self) -> str:
        return KING if self.rank == JESTER else self.rank


def deal(players: Sequence[str], dice: Dice) -> dict[str, Contestant]:
    """By name and alphabetical, so that no later list can betray the order of the deal."""
    ranks = RANKS if len(players) == WITH_JESTERS else RANKS[:-1]
    roles = [
        Contestant(rank, kingdom, loyalty=kingdom, keys=[kingdom] if rank == KING else [])
        for kingdom in KINGDOMS
        for rank in ranks
    ]
    roles.append(Contestant(DRAGON, DRAGON, loyalty=DRAGON))
    dealt = dict(zip(dice.shuffled(players, "roles"), roles, strict=True))
    return {name: dealt[name] for name in sorted(dealt, key=lambda name: (name.casefold(), name))}
