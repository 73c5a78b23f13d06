"""Troops hired from another player or lent by one, who stay under their owner's command."""

from dataclasses import replace

from engines.events import Event, Refused
from engines.underdark.marches import counted_out, own_area
from engines.underdark.state import ANYONE, Area, Contract, Offer, War
from engines.underdark.troops import MERCENARIES, Company, Counts, count_up
from engines.underdark.verbs import EACH, EACH_TURN, EVERY_KIND, TERM
from parsers.orders.order import Order


def offer(war: War, name: str, order: Order) -> list[Event]:
    to, source, rate = order.text("to") or ANYONE, order.text("source"), order.number("rate")
    if to != ANYONE:
        check_other_player(war, name, to)
    if source:
        own_area(war, name, source)
    if rate < 0 or TERM in order.cues:
        raise Refused("unlawful_terms")
    troops = counted_out(order.amounts("troops"), _for_hire(war, name, source), source)
    if EACH in order.cues and EACH_TURN not in order.cues:
        rate *= sum(troops.values())
    war.offers = [old for old in war.offers if (old.owner, old.to) != (name, to)]
    war.offers.append(Offer(name, to, troops, rate, source))
    return [war.record("offered", owner=name, to=to, troops=troops, rate=rate)]


def retract(war: War, name: str, order: Order) -> list[Event]:
    if not any(offer.owner == name for offer in war.offers):
        raise Refused("no_offer_to_cancel")
    war.offers = [offer for offer in war.offers if offer.owner != name]
    return [war.record("retracted", owner=name)]


def hire_troops(war: War, name: str, order: Order) -> list[Event]:
    offer = _offer_meant(war, name, order)
    area = own_area(war, name, order.text("area"))
    spare = _for_hire(war, offer.owner, offer.source)
    if any(count > spare.get(kind, 0) for kind, count in offer.troops.items()):
        raise Refused("offer_not_met", owner=offer.owner, troops=offer.troops)

    barracks = _barracks(war, offer.owner, offer.source)
    number = 1 + max((contract.number for contract in war.contracts), default=0)
    for kind, count in offer.troops.items():
        for camp in sorted(barracks, key=lambda camp: -camp.force.counts().get(kind, 0)):
            taken = camp.force.take({kind: count})
            area.force.add(replace(company, contract=number) for company in taken)
            count -= sum(company.count for company in taken)
    war.offers.remove(offer)
    war.contracts.append(Contract(number, offer.owner, name, offer.rate, home=barracks[0].name))
    return [
        war.record(
            "hired", player=name, owner=offer.owner, troops=offer.troops, rate=offer.rate, area=area.name
        )
    ]


def forbid(war: War, name: str, order: Order) -> list[Event]:
    foe = order.text("foe") or ANYONE
    war.players[name].forbids = changed_bans(war, war.players[name].forbids, foe, banned=True)
    return [war.record("forbade", owner=name, foe=foe)]


def allow(war: War, name: str, order: Order) -> list[Event]:
    foe = order.text("foe") or ANYONE
    war.players[name].forbids = changed_bans(war, war.players[name].forbids, foe, banned=False)
    return [war.record("allowed", owner=name, foe=foe)]


def changed_bans(war: War, bans: list[str], foe: str, *, banned: bool) -> list[str]:
    if foe == ANYONE:
        return [ANYONE] if banned else []
    if ANYONE in bans:
        return bans if banned else [name for name in war.playing if name != foe]
    return [name for name in war.playing if (banned if name == foe else name in bans)]


def contracts_staying_behind(war: War, hirer: str, foe: str | None) -> list[int]:
    """Those whose troops may not attack this foe. The GM's mercenaries are contract 0."""
    bans = {contract.number: war.players[contract.owner].forbids for contract in war.contracts}
    bans[0] = war.players[hirer].gm_forbids
    return [number for number, banned in bans.items() if ANYONE in banned or foe in banned]


def recall(war: War, name: str, order: Order) -> list[Event]:
    mine = [contract for contract in war.contracts if contract.owner == name]
    recalled = [contract for contract in mine if order.text("hirer") in ("", contract.hirer)]
    if not recalled:
        raise Refused("nobody_to_recall", hirers=sorted({contract.hirer for contract in mine}))
    for contract in recalled:
        contract.recalled = True
    return [war.record("recalled", owner=name, hirers=sorted({contract.hirer for contract in recalled}))]


def upkeep(war: War, name: str) -> list[Event]:
    """At the start of a player's turn, their recalls take effect and their rates fall due."""
    events = []
    for contract in list(war.contracts):
        if contract.owner == name and contract.recalled:
            events.append(send_home(war, contract, "recalled"))
        elif contract.hirer == name and contract.rate > war.players[name].treasury:
            events.append(send_home(war, contract, "unpaid"))
        elif contract.hirer == name and contract.rate:
            war.players[name].treasury -= contract.rate
            war.players[contract.owner].treasury += contract.rate
            events.append(war.record("paid", player=name, owner=contract.owner, rate=contract.rate))
    return events


def send_home(war: War, contract: Contract, why: str) -> Event:
    held = war.held_by(contract.owner)
    home = next((area for area in held if area.name == contract.home), held[0])
    troops = [
        Company(company.kind, company.count)
        for area in war.areas.values()
        for company in area.force.take_contract(contract.number)
    ]
    home.force.add(troops)
    war.contracts.remove(contract)
    facts = {"owner": contract.owner, "hirer": contract.hirer, "area": home.name}
    return war.record("went_home", troops=count_up(troops), why=why, **facts)


def leave_with_hirer(war: War, contract: Contract) -> None:
    """Their owner is out, so they serve on unpaid, under the GM's command."""
    for area in war.areas.values():
        left = area.force.take_contract(contract.number)
        area.force.add(Company(MERCENARIES, company.count) for company in left)
    war.contracts.remove(contract)


def under_contract(war: War, contract: Contract) -> int:
    companies = [company for area in war.areas.values() for company in area.force.companies]
    return sum(company.count for company in companies if company.contract == contract.number)


def check_other_player(war: War, name: str, other: str) -> None:
    others = [player for player in war.playing if player != name]
    if other not in others:
        raise Refused("name_another_player", players=others)


def _barracks(war: War, owner: str, source: str) -> list[Area]:
    return [area for area in war.held_by(owner) if source in ("", area.name)]


def _for_hire(war: War, owner: str, source: str) -> Counts:
    """A player's own troops: mercenaries are not theirs to hire out."""
    counts = count_up(company for area in _barracks(war, owner, source) for company in area.force.companies)
    return {kind: count for kind, count in counts.items() if kind != MERCENARIES}


def _offer_meant(war: War, name: str, order: Order) -> Offer:
    """An offer is taken whole, so an order that gives numbers must give the offer's."""
    offers = war.offers_to(name)
    numbers = {kind: count for kind, count in order.amounts("troops").items() if isinstance(count, int)}
    meant = [offer for offer in offers if order.text("owner") in ("", offer.owner) and _fits(numbers, offer)]
    if len({offer.owner for offer in meant}) != 1:
        raise Refused("which_offer", offers=offers)
    return min(meant, key=lambda offer: offer.to == ANYONE)


def _fits(numbers: Counts, offer: Offer) -> bool:
    size = sum(offer.troops.values())
    return numbers in ({}, offer.troops, {MERCENARIES: size}, {EVERY_KIND: size})
