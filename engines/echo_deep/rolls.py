"""Tests and contests on a d6."""

from dataclasses import dataclass

from engines.dice import Key
from engines.echo_deep.day import Day
from engines.echo_deep.state import Figure

SUCCESS = 4


@dataclass(frozen=True)
class Roll:
    die: int
    modifier: int = 0
    title: str = ""
    """The title that adds 1, if one does."""

    @property
    def total(self) -> int:
        return self.die + self.modifier + bool(self.title)

    @property
    def passed(self) -> bool:
        return self.total >= SUCCESS

    def beats(self, defender: "Roll") -> bool:
        return self.total > defender.total


def roll_for(day: Day, figure: Figure, purpose: str, *key: Key) -> Roll:
    return Roll(
        die=day.dice.roll(6, purpose, figure.owner, figure.name, *key),
        modifier=sum(modifier.bonus for modifier in figure.modifiers),
        title=figure.title if figure.orders.claims_title else "",
    )
