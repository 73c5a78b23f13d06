"""Gifts, agreed trades, and the handing out of Armaments and Relics."""

from collections.abc import Mapping
from dataclasses import dataclass

from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.state import Kingdom, Realm, Terms


@dataclass(frozen=True)
class Side:
    seat: str
    partner: str
    terms: Terms


def is_agreed(kingdom: Kingdom, seat: str, partner: str) -> bool:
    theirs = kingdom.realms[partner].orders.offers.get(seat)
    return theirs is not None and kingdom.realms[seat].orders.offers.get(partner) == theirs.mirrored()


def settle_deals(kingdom: Kingdom, realms: Mapping[str, Realm], chronicle: Chronicle) -> None:
    """Only the books of `realms` are kept: a forecast takes it that the other side can pay.

    One deal may bring in what another needs, so those that cannot be paid are tried again.
    """
    waiting = [[side for side in deal if side.seat in realms] for deal in _deals(kingdom, realms, chronicle)]
    while payable := [d for d in waiting if all(realms[s.seat].ledger.covers(s.terms.gives) for s in d)]:
        waiting.remove(payable[0])
        for side in payable[0]:
            why = "trade" if side.terms.gives and side.terms.gets else "gift"
            realms[side.seat].ledger.pay(side.terms.gives, why, side.partner)
            realms[side.seat].ledger.gain(side.terms.gets, why, side.partner)
    for side in (side for deal in waiting for side in deal if side.terms.gives):
        ledger, cost = realms[side.seat].ledger, side.terms.gives
        if ledger.covers(cost):
            chronicle.warn(side.seat, "partner_short", partner=side.partner)
        else:
            facts = {"trade": bool(side.terms.gets), "cost": cost, "held": ledger.held(cost)}
            chronicle.warn(side.seat, "deal_unpaid", partner=side.partner, **facts)


def _deals(kingdom: Kingdom, realms: Mapping[str, Realm], chronicle: Chronicle) -> list[list[Side]]:
    """Trades come first, since a promise counts for more than a gift."""
    trades, gifts = [], []
    for seat, realm in realms.items():
        for partner, terms in realm.orders.offers.items():
            if not is_agreed(kingdom, seat, partner):
                chronicle.warn(seat, "not_agreed", partner=partner)
            elif Side(partner, seat, terms.mirrored()) not in trades:
                trades.append(Side(seat, partner, terms))
        gifts += [Side(seat, partner, Terms(goods, {})) for partner, goods in realm.orders.gifts.items()]
    return [[side, Side(side.partner, side.seat, side.terms.mirrored())] for side in trades + gifts]


def equip(realm: Realm, chronicle: Chronicle) -> None:
    for name, items in realm.orders.equipment.items():
        unit = realm.unit(name)
        for item in items:
            if item in realm.ruler.relics and unit.is_hero:
                realm.ruler.relics.remove(item)
                unit.relics.append(item)
            elif unit.has_soldiers and realm.ledger.pay({item: 1}, "equip", name):
                unit.arms.append(item)
            else:
                chronicle.warn(realm.seat, "not_equipped", name=name, item=item, soldiers=unit.has_soldiers)
                continue
            chronicle.tell(realm.seat, "equipped", name=name, item=item)
