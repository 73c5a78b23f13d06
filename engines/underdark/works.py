"""Building walls and traps."""

from engines.events import Event, Refused
from engines.underdark.marches import own_area
from engines.underdark.state import War
from engines.underdark.verbs import WALLS
from parsers.orders.order import Amounts

MOST_TRAPS = 4


def build(war: War, name: str, place: str, works: Amounts) -> list[Event]:
    area = own_area(war, name, place)
    if len(works) != 1:
        raise Refused("one_kind_of_reinforcement")
    [(work, count)] = works.items()

    if work == WALLS:
        if area.walls:
            raise Refused("already_walled", area=area.name, room=MOST_TRAPS - area.traps)
        cost = _pay(war, name, war.setup.prices.walls)
        area.walls = True
        return [war.record("built_walls", player=name, area=area.name, cost=cost)]

    if not isinstance(count, int) or not 0 < count <= MOST_TRAPS - area.traps:
        raise Refused("no_room_for_traps", area=area.name, traps=area.traps, room=MOST_TRAPS - area.traps)
    cost = _pay(war, name, count * war.setup.prices.trap)
    area.traps += count
    return [war.record("built_traps", player=name, area=area.name, count=count, cost=cost)]


def _pay(war: War, name: str, cost: int) -> int:
    player = war.players[name]
    if cost > player.treasury:
        raise Refused("cannot_afford", cost=cost, treasury=player.treasury, prices=war.setup.prices)
    player.treasury -= cost
    return cost
