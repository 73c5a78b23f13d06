"""What each audience may know: all but others' waiting orders, and what was said in negotiation."""

from msgspec import to_builtins

from engines.contract import View
from engines.underdark.combat import contents, defence
from engines.underdark.mercenaries import under_contract
from engines.underdark.state import Area, War
from engines.underdark.troops import KINDS, Counts, count_up
from engines.underdark.verbs import grammar_for
from parsers.orders.wording import wording


def public_view(war: War) -> View:
    prices = war.setup.prices
    return {
        "round": war.round,
        "turn": war.turn,
        "over": war.over,
        "prices": {"walls": prices.walls, "trap": prices.trap, "monster": prices.monster},
        "players": [_player(war, name) for name in war.players],
        "areas": [_area(war, area) for area in war.areas.values()],
        "offers": [to_builtins(offer) for offer in war.offers],
        "contracts": [{**to_builtins(one), "count": under_contract(war, one)} for one in war.contracts],
        "invitations": [to_builtins(invitation) for invitation in war.invitations],
        "coalitions": [to_builtins(coalition) for coalition in war.coalitions],
    }


def seat_view(war: War, seat: str) -> View:
    """A coalition's leader also sees the orders that wait for its members."""
    members = [name for name in war.commanded_by(seat) if name != seat]
    return {
        **public_view(war),
        "me": _player(war, seat),
        "order": _waiting(war, seat),
        "attempts": list(war.players[seat].attempts),
        "members_orders": {name: order for name in members if (order := _waiting(war, name))},
    }


def gm_view(war: War) -> View:
    return {
        **public_view(war),
        "orders": {name: order for name in war.playing if (order := _waiting(war, name))},
    }


def scenario_facts(war: War) -> dict[str, str]:
    facts: dict[str, object] = {
        "winner": ", ".join(war.winners) or "none",
        "round": war.round,
        "turn": war.turn,
    }
    for name, player in war.players.items():
        coalition, troops = war.coalition_of(name), _troops(war, name)
        facts |= {f"{name}.{kind}": troops.get(kind, 0) for kind in KINDS} | {
            f"{name}.kingdom": player.kingdom,
            f"{name}.playing": "yes" if player.playing else "no",
            f"{name}.treasury": player.treasury,
            f"{name}.areas": len(war.held_by(name)),
            f"{name}.leader": (coalition and coalition.leader) or "none",
        }
    for name, area in war.areas.items():
        facts |= {f"{name}.{kind}": area.force.counts().get(kind, 0) for kind in KINDS} | {
            f"{name}.holder": area.holder or ("none" if area.is_empty else "neutral"),
            f"{name}.walls": "yes" if area.walls else "no",
            f"{name}.traps": area.traps,
        }
    return {fact: str(value) for fact, value in facts.items()}


def _waiting(war: War, name: str) -> str | None:
    order = war.players[name].order
    return wording(order, grammar_for(war, name)) if order else None


def _troops(war: War, name: str) -> Counts:
    return count_up(company for area in war.held_by(name) for company in area.force.companies)


def _player(war: War, name: str) -> View:
    player = war.players[name]
    return {
        "name": name,
        "kingdom": player.kingdom,
        "playing": player.playing,
        "treasury": player.treasury,
        "troops": _troops(war, name),
        "forbids": list(player.forbids),
    }


def _area(war: War, area: Area) -> View:
    return {
        "name": area.name,
        "holder": area.holder,
        "is_empty": area.is_empty,
        "troops": area.force.counts(),
        "contents": contents(area),
        "defence": defence(war, area)["total"],
        "adjoins": war.setup.adjoining(area.name),
    }
