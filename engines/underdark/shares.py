"""Equal shares, at the start and when a player leaves. What doesn't divide goes out in turn order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engines.underdark.state import Area, War
from engines.underdark.troops import Company, Force


def split(amount: int, ways: int) -> list[int]:
    each, left_over = divmod(amount, ways)
    return [each + (place < left_over) for place in range(ways)]


def split_troops(companies: Iterable[Company], ways: int) -> list[Force]:
    whole, shares = Force(), [Force() for _ in range(ways)]
    whole.add(companies)
    for company in whole.companies:
        for share, count in zip(shares, split(company.count, ways), strict=True):
            share.add([replace(company, count=count)])
    return shares


def share_land_and_gold(war: War, areas: Sequence[Area], gold: int, heirs: Sequence[str]) -> None:
    holders = [heir for heir, n in zip(heirs, split(len(areas), len(heirs)), strict=True) for _ in range(n)]
    for area, holder in zip(areas, holders, strict=True):
        area.holder = holder
    for heir, share in zip(heirs, split(gold, len(heirs)), strict=True):
        war.players[heir].treasury += share


def station(companies: Iterable[Company], areas: Sequence[Area]) -> None:
    for area, share in zip(areas, split_troops(companies, len(areas)), strict=True):
        area.force.add(share.companies)
