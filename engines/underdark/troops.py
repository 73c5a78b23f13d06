"""Kinds of troops, and the companies in which they stand and march."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

MEN, WIZARDS, CLERICS, MONSTERS, MERCENARIES = "fighting men", "wizards", "clerics", "monsters", "mercenaries"
KINDS = (MEN, WIZARDS, CLERICS, MONSTERS, MERCENARIES)
ONE_OF = dict(zip(KINDS, ("fighting man", "wizard", "cleric", "monster", "mercenary"), strict=True))

Counts = dict[str, int]


@dataclass(frozen=True)
class Company:
    kind: str
    count: int
    contract: int = 0
    """Set while they are hired out. Mercenaries under no contract are the GM's to command."""

    @property
    def counts_as(self) -> str:
        return MERCENARIES if self.contract else self.kind


@dataclass
class Force:
    companies: list[Company] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.companies)

    def counts(self) -> Counts:
        return count_up(self.companies)

    def add(self, companies: Iterable[Company]) -> None:
        merged: dict[tuple[int, str], int] = {}
        for company in (*self.companies, *companies):
            key = company.contract, company.kind
            merged[key] = merged.get(key, 0) + company.count
        self.companies = [Company(kind, n, contract) for (contract, kind), n in sorted(merged.items()) if n]

    def take(self, wanted: Mapping[str, int], *, staying: Collection[int] = ()) -> list[Company]:
        """Takes as many of those wanted as there are, but no mercenaries of the contracts `staying`."""
        left = dict(wanted)
        taken = []
        for company in self.companies:
            count = min(company.count, left.get(company.counts_as, 0))
            if count and not (company.counts_as == MERCENARIES and company.contract in staying):
                left[company.counts_as] -= count
                taken.append(replace(company, count=count))
        self.add(replace(company, count=-company.count) for company in taken)
        return taken

    def take_all(self) -> list[Company]:
        taken, self.companies = self.companies, []
        return taken

    def take_contract(self, contract: int) -> list[Company]:
        taken = [company for company in self.companies if company.contract == contract]
        self.companies = [company for company in self.companies if company.contract != contract]
        return taken


def count_up(companies: Iterable[Company]) -> Counts:
    """By the kind that they count as, in the order of `KINDS`, with none at zero."""
    counts = dict.fromkeys(KINDS, 0)
    for company in companies:
        counts[company.counts_as] += company.count
    return {kind: count for kind, count in counts.items() if count}


def muster(counts: Mapping[str, int]) -> list[Company]:
    return [Company(kind, count) for kind, count in counts.items()]
