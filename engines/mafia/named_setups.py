"""The setups that ship by name. Vanilla Townies and Goons fill each up."""

from collections.abc import Sequence
from functools import cache

from engines.mafia.catalog import Side
from engines.mafia.role_list import MOST_PLAYERS, Place, read_line
from engines.mafia.roles import Role

_NEW_D3 = (
    "Mafia Roleblocker, Cop, Doctor",
    "Mafia Roleblocker, Jailkeeper, Tracker",
    "Mafia Roleblocker, 2x Mason",
    "Mafia Role Cop, Tracker, Friendly Neighbor",
    "Mafia Role Cop, Jailkeeper, Friendly Neighbor",
    "Mafia Role Cop, Tracker, Doctor",
    "Cop",
    "Jailkeeper",
    "2x Mason",
)
# The players, how many of them are Mafia, and the power roles.
NAMED: dict[str, Sequence[tuple[int, int, str]]] = {
    "NewD3": [(9, 2, powers) for powers in _NEW_D3],
    "Cop 9": [(9, 2, "Cop")],
    "Cop 13": [(13, 3, "Cop")],
    "Vigilante 10": [(10, 2, "Vigilante")],
    "Mountainous": [(players, players // 5, "") for players in range(5, MOST_PLAYERS + 1)],
}


@cache
def named_lists(name: str) -> list[list[Place]]:
    """In the order of the rulebook's scenarios: the Mafia, the Town's power roles, then its Townies."""
    lists = []
    for players, mafia, powers in NAMED[name]:
        roles = [place.role for place in read_line(powers)] if powers else []
        roles += [Role(Side.MAFIA)] * (mafia - sum(role.side is Side.MAFIA for role in roles))
        roles += [Role()] * (players - len(roles))
        lists.append([Place(role) for role in sorted(roles, key=lambda role: role.side is Side.TOWN)])
    return lists
