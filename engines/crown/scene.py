"""One stretch of play: the match, its dice and the GM's answers, and all that has been told so far."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from engines.contract import Step
from engines.crown.state import Match
from engines.dice import Dice, Key
from engines.events import PUBLIC, Event, Note
from engines.rulings import Rulings


class Rehearsal(Enum):
    """What is assumed in place of dice, to see whether a turn's orders could be carried out."""

    NOBODY_FALLS = auto()
    TARGETS_FALL = auto()


@dataclass
class Scene:
    match: Match
    dice: Dice = field(default_factory=lambda: Dice(b""))
    rulings: Rulings = field(default_factory=Rulings)
    rehearsal: Rehearsal | None = None
    events: list[Event] = field(default_factory=list)
    kneeling: str | None = None
    given_back: bool = False
    """The GM has ruled that the player must order this turn again."""
    slayer: str | None = None
    """Who felled the king, until the crown has passed."""
    effort: int = 0
    """Spent on movement this turn, since the count of diagonals runs on from one move to the next."""
    rolled: Counter[tuple[str, str]] = field(default_factory=Counter)

    def tell(self, macro: str, /, **facts: object) -> None:
        self.events.append(Event(PUBLIC, Note(macro, **facts)))

    def key(self, kind: str, roller: str) -> tuple[Key, ...]:
        """The key of someone's next roll of a kind, such as ("attack", "Ada", 2)."""
        self.rolled[kind, roller] += 1
        return kind, roller, self.rolled[kind, roller]

    def step(self) -> Step[Match]:
        return Step(self.match, self.events)
