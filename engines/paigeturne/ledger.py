"""A Realm's stores. They change only by a line in the ledger, so it always adds up."""

from dataclasses import dataclass, field
from typing import Self

from engines.paigeturne.rulebook import RESOURCES, Goods


@dataclass(frozen=True)
class Line:
    good: str
    amount: int
    why: str
    """A term of the rules, such as an attribute, a trait or an action, or a key of the ledger's template."""
    who: str = ""


@dataclass
class Ledger:
    opening: Goods = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)

    @property
    def stores(self) -> Goods:
        """Every resource, and then the Armaments that are in stock."""
        stores = dict.fromkeys(RESOURCES, 0) | self.opening
        for line in self.lines:
            stores[line.good] = stores.get(line.good, 0) + line.amount
        return {good: amount for good, amount in stores.items() if amount or good in RESOURCES}

    @property
    def armaments(self) -> Goods:
        return {good: amount for good, amount in self.stores.items() if good not in RESOURCES}

    def held(self, goods: Goods) -> Goods:
        stores = self.stores
        return {good: stores.get(good, 0) for good in goods}

    def covers(self, cost: Goods) -> bool:
        return all(held >= cost[good] for good, held in self.held(cost).items())

    def gain(self, goods: Goods, why: str, who: str = "") -> None:
        self.lines += [Line(good, amount, why, who) for good, amount in goods.items() if amount]

    def pay(self, cost: Goods, why: str, who: str = "") -> bool:
        """Pays all of the cost, or none of it."""
        if not self.covers(cost):
            return False
        self.gain({good: -amount for good, amount in cost.items()}, why, who)
        return True

    def carried_forward(self) -> Self:
        return type(self)(self.stores)
