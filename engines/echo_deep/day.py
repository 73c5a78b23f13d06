"""One resolution in progress: its dice, its rulings, and what each Lord will be told."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engines.dice import Dice
from engines.echo_deep.state import Figure, State
from engines.events import GM, Audience, Event, Note
from engines.rulings import Rulings


@dataclass
class Day:
    state: State
    dice: Dice
    rulings: Rulings = field(default_factory=Rulings)
    under_way: bool = False
    """The day is being resolved. Otherwise the GM acts while the players are still giving orders for it."""
    events: list[Event] = field(default_factory=list)
    busy: set[str] = field(default_factory=set)
    """The full names of those who have moved, fought or worked, and so have not rested."""
    raising: set[str] = field(default_factory=set)
    """Those who have given the whole day to raising the dead."""

    @property
    def next_orders(self) -> int:
        """The next day for which the players can give orders."""
        return self.state.day + self.under_way

    def tell(self, to: Audience, macro: str, /, **facts: object) -> None:
        if not isinstance(to, str) or to in self.state.lords:
            self.events.append(Event(to, Note(macro, **facts)))

    def tell_each(self, seats: Iterable[str], macro: str, /, **facts: object) -> None:
        for seat in dict.fromkeys(seats):
            self.tell(seat, macro, **facts)

    def witnesses(self, zone: str) -> list[str]:
        """The players with forces in a zone."""
        return list(dict.fromkeys(figure.owner for figure in self.state.figures_in(zone) if figure.owner))


def and_the_gm(seats: Iterable[str]) -> list[Audience]:
    return [*dict.fromkeys(seats), GM]


def is_seen_by(audience: Audience, figure: Figure) -> bool:
    """For an audience that can see into the figure's zone."""
    return audience in (figure.owner, GM) or not figure.hidden


def name_for(audience: Audience, figure: Figure) -> str:
    if audience is GM:
        return figure.full_name
    return figure.name if figure.owner == audience else figure.seen_as
