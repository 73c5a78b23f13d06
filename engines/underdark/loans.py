"""Lent troops stay under their owner's command, so the owner may attack with them from where they stand."""

from dataclasses import replace

from engines.events import Refused
from engines.underdark.marches import counted_out
from engines.underdark.state import Area, War
from engines.underdark.troops import MERCENARIES, Company, Force, count_up
from engines.underdark.verbs import EVERY_KIND, LENT
from parsers.orders.order import ALL, Order


def camp_meant(war: War, owner: str, order: Order) -> Area | None:
    """The borrower's area that an attack sets out from, or None if it is one of the player's own."""
    target, named = order.text("area"), order.text("source")
    beside = war.setup.adjoining(target)
    camps = [area.name for area in war.areas.values() if _on_loan(war, owner, area)]
    bases = [camp for camp in camps if camp in beside]
    has_own_base = any(war.areas[area].holder == owner for area in beside)
    if LENT not in order.cues and (named not in camps if named else has_own_base or not bases):
        return None
    meant = [base for base in bases if named in ("", base)]
    if not meant:
        raise Refused("no_lent_troops_near", area=target, camps=camps)
    if len(meant) > 1:
        raise Refused("name_the_source", area=target, bases=meant)
    return war.areas[meant[0]]


def march_out(war: War, owner: str, camp: Area, order: Order) -> Force:
    """Their owner may call them by their own kinds, or mercenaries, as the map does."""
    lent, amounts = _on_loan(war, owner, camp), dict(order.amounts("troops"))
    if LENT in order.cues and not amounts:
        amounts = {EVERY_KIND: ALL}
    there = count_up(lent if MERCENARIES in amounts else as_own(lent))
    wanted = counted_out(amounts, there, camp.name)
    army = Force()
    for company in lent:
        kind = MERCENARIES if MERCENARIES in wanted else company.kind
        count = min(company.count, wanted.get(kind, 0))
        wanted[kind] = wanted.get(kind, 0) - count
        army.add([replace(company, count=count)])
        camp.force.add([replace(company, count=-count)])
    return army


def as_own(companies: list[Company]) -> list[Company]:
    return [Company(company.kind, company.count) for company in companies]


def _on_loan(war: War, owner: str, area: Area) -> list[Company]:
    loans = [contract.number for contract in war.contracts if contract.owner == owner and not contract.rate]
    return [company for company in area.force.companies if company.contract in loans]
