"""What each audience may know."""

from collections import defaultdict
from typing import Any

from msgspec import to_builtins

from engines.paigeturne.orders.bargains import offers_to
from engines.paigeturne.portraits import ledger_portrait, realm_portrait
from engines.paigeturne.state import Kingdom
from engines.paigeturne.turn.deals import is_agreed
from engines.paigeturne.turn.heroes import default_plan
from engines.paigeturne.turn.sequence import forecast


def public_view(kingdom: Kingdom) -> dict[str, Any]:
    """Anyone can see who holds each Court, and who stands where."""
    realms = kingdom.realms.values()
    holders = {realm.court: realm.seat for realm in reversed(realms)}
    units = defaultdict(list)
    for realm in realms:
        for unit in realm.units:
            units[unit.region].append(
                {"seat": realm.seat, "name": unit.name, "kind": unit.kind, "warband": unit.warband}
            )
    return {
        "turn": kingdom.turn,
        "over": kingdom.over,
        "winners": list(kingdom.winners),
        "capital": kingdom.capital,
        "realms": [
            {
                "seat": realm.seat,
                "number": kingdom.seats.index(realm.seat),
                "name": realm.name,
                "ruler": realm.ruler.name,
                "court": realm.court,
            }
            for realm in realms
        ],
        "regions": [
            {
                "name": region,
                "wild": region not in kingdom.atlas.realms,
                "adjoins": list(borders),
                "holder": holders.get(region, ""),
                "units": units[region],
            }
            for region, borders in kingdom.atlas.borders.items()
        ],
    }


def seat_view(kingdom: Kingdom, seat: str) -> dict[str, Any]:
    if seat not in kingdom.realms:
        return public_view(kingdom) | {"realm": None}
    after, chronicle = forecast(kingdom, seat)
    return public_view(kingdom) | {
        "realm": realm_portrait(kingdom, kingdom.realms[seat]),
        "orders": _orders(kingdom, seat),
        "forecast": ledger_portrait(after),
        "warnings": chronicle.warnings,
    }


def gm_view(kingdom: Kingdom) -> dict[str, Any]:
    books = [
        {"realm": realm_portrait(kingdom, realm), "orders": _orders(kingdom, seat)}
        for seat, realm in kingdom.realms.items()
    ]
    return public_view(kingdom) | {"books": books}


def _orders(kingdom: Kingdom, seat: str) -> dict[str, Any]:
    realm = kingdom.realms[seat]
    agreed = [partner for partner in realm.orders.offers if is_agreed(kingdom, seat, partner)]
    plain: dict[str, Any] = to_builtins(realm.orders)
    return plain | {
        "defaults": {unit.name: default_plan(unit).action for unit in realm.units},
        "agreed": agreed,
        "offered": {
            by: to_builtins(terms) for by, terms in offers_to(kingdom, seat).items() if by not in agreed
        },
    }
