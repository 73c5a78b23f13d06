"""Coalitions within a kingdom, whose leader may give orders for every member."""

from engines.events import Event, Refused
from engines.underdark.state import Coalition, Invitation, War
from parsers.orders.order import Order


def invite(war: War, name: str, order: Order) -> list[Event]:
    """With nobody named, the whole kingdom is invited."""
    kin = war.kin_of(name)
    invited = [other for other in kin if order.text("to") in ("", other)]
    if not invited:
        raise Refused("not_your_kin", kin=kin)
    coalition = war.coalition_of(name)
    agreed = coalition.leader if coalition else None
    leader = order.text("leader") or name
    if agreed and (agreed != name or agreed != leader):
        raise Refused("coalition_has_a_leader", leader=agreed)
    if leader not in (name, *invited):
        raise Refused("leader_must_be_a_member", members=[name, *invited])

    war.invitations = [old for old in war.invitations if old.by != name or old.to not in invited]
    war.invitations += [Invitation(name, other, leader) for other in invited]
    return [war.record("invited", player=name, invited=invited, leader=leader)]


def join(war: War, name: str, order: Order) -> list[Event]:
    mine = [invitation for invitation in war.invitations if invitation.to == name]
    meant = [invitation for invitation in mine if order.text("inviter") in ("", invitation.by)]
    if len(meant) != 1:
        raise Refused("which_coalition", inviters=[invitation.by for invitation in mine])
    [invitation] = meant

    war.invitations.remove(invitation)
    coalition = war.coalition_of(invitation.by)
    if coalition is None or name not in coalition.members:
        drop_from_coalition(war, name)
    if coalition is None:
        coalition = Coalition([invitation.by], leader=None)
        war.coalitions.append(coalition)
    coalition.members = [member for member in war.playing if member in (name, *coalition.members)]
    if coalition.leader is None and invitation.leader in coalition.members:
        coalition.leader = invitation.leader
    return [war.record("joined", player=name, members=list(coalition.members), leader=coalition.leader)]


def leave(war: War, name: str, order: Order) -> list[Event]:
    if war.coalition_of(name) is None:
        raise Refused("in_no_coalition")
    drop_from_coalition(war, name)
    return [war.record("left_coalition", player=name)]


def drop_from_coalition(war: War, name: str) -> None:
    """Those who remain stay together, with no leader until they agree on one."""
    war.invitations = [invitation for invitation in war.invitations if invitation.by != name]
    if coalition := war.coalition_of(name):
        coalition.members = [member for member in coalition.members if member != name]
        if coalition.leader == name:
            coalition.leader = None
        if len(coalition.members) < 2:
            war.coalitions.remove(coalition)
