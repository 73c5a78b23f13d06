"""Gifts, and trades, which need both sides."""

from engines.events import Event, Note, Refused
from engines.paigeturne.rulebook import Goods
from engines.paigeturne.state import Kingdom, Realm, Terms
from engines.paigeturne.turn.deals import is_agreed
from engines.paigeturne.vocabulary import ARMAMENTS
from parsers.orders.order import Amounts, Order


def take_gift(realm: Realm, order: Order) -> None:
    """A later amount of the same good replaces the earlier one, and 0 takes it back."""
    partner = order.text("partner")
    gift = realm.orders.gifts.pop(partner, {}) | _goods(order.amounts("goods"), least=0)
    if any(gift.values()):
        realm.orders.gifts[partner] = {good: amount for good, amount in gift.items() if amount}


def take_offer(kingdom: Kingdom, realm: Realm, order: Order) -> list[Event]:
    terms = Terms(_goods(order.amounts("goods"), least=1), _goods(order.amounts("price"), least=1))
    return _offer(kingdom, realm, order.text("partner"), terms)


def take_acceptance(kingdom: Kingdom, realm: Realm, order: Order) -> list[Event]:
    """It binds to the terms as they now stand, so the other side cannot change them afterwards."""
    offers = offers_to(kingdom, realm.seat)
    meant = [seat for seat in offers if order.text("partner") in (seat, "")]
    if len(meant) != 1:
        # A refusal would tell the whole thread who has made no offer.
        return [Event(realm.seat, Note("no_offer", partner=order.text("partner"), offers=list(offers)))]
    return _offer(kingdom, realm, meant[0], offers[meant[0]])


def offers_to(kingdom: Kingdom, seat: str) -> dict[str, Terms]:
    """By who made it, and as `seat` would see the terms."""
    offers = {other: realm.orders.offers.get(seat) for other, realm in kingdom.realms.items()}
    return {other: terms.mirrored() for other, terms in offers.items() if terms}


def _offer(kingdom: Kingdom, realm: Realm, partner: str, terms: Terms) -> list[Event]:
    if realm.orders.offers.get(partner) == terms:
        return []
    realm.orders.offers[partner] = terms
    macro = "trade_agreed" if is_agreed(kingdom, realm.seat, partner) else "trade_offered"
    return [Event(partner, Note(macro, partner=realm.seat, terms=terms.mirrored()))]


def _goods(amounts: Amounts, least: int) -> Goods:
    if ARMAMENTS in amounts:
        raise Refused("which_armament_traded")
    goods = {good: amount for good, amount in amounts.items() if isinstance(amount, int) and amount >= least}
    if len(goods) < len(amounts):
        raise Refused("say_how_many")
    return goods
