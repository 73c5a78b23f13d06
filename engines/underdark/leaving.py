"""The ways out of the game: dividing, ceding, and losing the last area."""

from engines.events import Event, Note, Refused
from engines.underdark.coalitions import drop_from_coalition
from engines.underdark.mercenaries import check_other_player, leave_with_hirer, send_home, under_contract
from engines.underdark.shares import share_land_and_gold, split_troops, station
from engines.underdark.state import War
from engines.underdark.troops import MERCENARIES, Company
from parsers.orders.order import Order


def withdraw(war: War, name: str, order: Order) -> list[Event]:
    part = order.text("part").casefold()
    if part and not part.startswith(("by dividing my forces", "dividing my forces")):  # as the source puts it
        raise Refused("leaving_takes_everything")
    return divide(war, name, "withdrew")


def divide(war: War, name: str, why: str) -> list[Event]:
    heirs, areas, player = war.kin_of(name), war.held_by(name), war.players[name]
    events = _retire(war, name)
    if heirs:
        troops = [company for area in areas for company in area.force.take_all()]
        share_land_and_gold(war, areas, player.treasury, heirs)
        player.treasury = 0
        for heir, share in zip(heirs, split_troops(troops, len(heirs)), strict=True):
            station(share.companies, [area for area in areas if area.holder == heir] or war.held_by(heir))
    else:
        for area in areas:
            area.holder = None
    fate = [_out_of_the_war(name, why)] if why == "late" else []
    return [war.record("divided", player=name, heirs=heirs, why=why), *events, *fate]


def cede(war: War, name: str, order: Order) -> list[Event]:
    heir, player = order.text("to"), war.players[name]
    if order.text("part"):
        raise Refused("leaving_takes_everything")
    check_other_player(war, name, heir)
    is_foreign = heir not in war.kin_of(name)
    events = _retire(war, name)
    if is_foreign:
        for area in war.held_by(name):
            area.force.add([Company(MERCENARIES, company.count) for company in area.force.take_all()])
    share_land_and_gold(war, war.held_by(name), player.treasury, [heir])
    player.treasury = 0
    return [war.record("ceded", player=name, heir=heir, is_foreign=is_foreign), *events]


def bury_the_fallen(war: War) -> list[Event]:
    """Ends the contracts whose troops are all dead, and puts out the players who have no area."""
    war.contracts = [contract for contract in war.contracts if under_contract(war, contract)]
    events = []
    for name in war.playing:
        if not war.held_by(name):
            events += [war.record("driven_out", player=name), *_retire(war, name)]
            events.append(_out_of_the_war(name, "driven_out"))
    return events


def last_standing(war: War) -> list[str]:
    """The one player or coalition that is left, or nobody while the war goes on."""
    playing = war.playing
    united = len(playing) == 1 or any(coalition.members == playing for coalition in war.coalitions)
    return playing if united else []


def _out_of_the_war(name: str, why: str) -> Event:
    """For one who did not choose to leave."""
    return Event(name, Note("out_of_the_war", why=why))


def _retire(war: War, name: str) -> list[Event]:
    player = war.players[name]
    player.playing, player.order, player.attempts = False, None, []
    drop_from_coalition(war, name)
    war.invitations = [invitation for invitation in war.invitations if invitation.to != name]
    war.offers = [offer for offer in war.offers if name not in (offer.owner, offer.to)]
    events = []
    for contract in list(war.contracts):
        if contract.owner == name:
            leave_with_hirer(war, contract)
        elif contract.hirer == name:
            events.append(send_home(war, contract, "dismissed"))
    return events
