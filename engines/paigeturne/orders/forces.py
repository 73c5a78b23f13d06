"""Orders to equip or disband, which use no action."""

from engines.events import Refused
from engines.paigeturne.orders.plans import units_called
from engines.paigeturne.state import Realm, Unit
from engines.paigeturne.vocabulary import ALL_OF_KIND, WARBAND, warband_of
from parsers.orders.order import Order


def take_equipping(realm: Realm, order: Order) -> None:
    for unit in _forces(realm, order):
        items = [*realm.orders.equipment.get(unit.name, []), *order.names("items")]
        realm.orders.equipment[unit.name] = list(dict.fromkeys(items))


def take_disbanding(realm: Realm, order: Order) -> None:
    for unit in _forces(realm, order):
        if not unit.has_soldiers:
            raise Refused("no_warband", name=unit.name)
        if unit.name not in realm.orders.disbanded:
            realm.orders.disbanded.append(unit.name)


def _forces(realm: Realm, order: Order) -> list[Unit]:
    """A Hero stands for their Warband."""
    force = order.text("force")
    leaders = [hero for hero in realm.heroes if hero.warband]
    if force in ALL_OF_KIND or any(unit.name == force for unit in realm.units):
        return units_called(realm, force)
    if force != WARBAND:
        return [hero for hero in leaders if warband_of(hero) == force]
    meant = [hero for hero in realm.heroes if hero.name == order.text("who")] or leaders
    if len(meant) != 1:
        raise Refused("which_warband", leaders=[hero.name for hero in leaders])
    return meant
