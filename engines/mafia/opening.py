"""Deals the roles, and lets the GM read them beforehand."""

from collections.abc import Sequence
from dataclasses import replace

from engines.dice import Dice
from engines.events import GM, PUBLIC, Event, Note, Refused
from engines.mafia.cards import announce, card_of
from engines.mafia.catalog import Side, Trait
from engines.mafia.role_list import Place
from engines.mafia.roles import Role
from engines.mafia.setup import read_setup
from engines.mafia.state import Player, Rules, Town
from engines.mafia.views import roster
from engines.table import BadSetup, Table
from parsers.settings import unknown


def open_game(table: Table, dice: Dice) -> tuple[Town, list[Event]]:
    try:
        setup, rules = read_setup(table.setup, tuple(table.players)), table.read_rules(Rules)
    except BadSetup as fault:  # in a role that is known for one only now that its player is
        raise Refused("bad_deal", fault=str(fault)) from None
    lists = setup.lists_for(len(table.players))
    chosen = dice.choice(lists, "setup") if len(lists) > 1 else lists[0]
    town = Town(rules, {name: Player(role) for name, role in _deal(table.players, chosen, dice).items()})
    if rules.first_phase == "night":
        town.day, town.is_night = 0, True
    if setup.is_open:
        town.listed = [_titles(one) for one in lists]
        town.secret_votes = any(_may_sway_votes(place.role) for one in lists for place in one)
    return town, [
        Event(PUBLIC, Note("opening", players=len(town.players), listed=town.listed)),
        *(Event(name, Note("dealt", card=card_of(town, name), rules=rules)) for name in town.players),
        *announce(town),
        Event(GM, Note("all_roles", roster=roster(town))),
    ]


def preview(table: Table) -> list[Note]:
    """Each setup that the game may be, and the mail of each role in them."""
    try:
        setup, rules = read_setup(table.setup, tuple(table.players)), table.read_rules(Rules)
    except BadSetup as fault:
        return [Note("bad_deal", fault=str(fault))]
    lists = setup.lists_for(len(table.players)) or setup.lists_for(len(setup.lists[0]))
    mails: list[tuple[Role, Note]] = []
    for one in lists:
        seats = {place.player or f"Player {number}": place for number, place in enumerate(one, 1)}
        town = Town(rules, {name: Player(place.role) for name, place in seats.items()})
        for name, place in seats.items():
            if place.player or all(place.role != role for role, _ in mails):
                mail = Note("role_mail", player=place.player, card=card_of(town, name), rules=rules)
                mails.append((place.role, mail))
    lopsided = any(2 * sum(place.role.side is Side.MAFIA for place in one) >= len(one) for one in lists)
    heading = Note("preview", listed=list(map(_titles, lists)), is_open=setup.is_open, lopsided=lopsided)
    return [heading, *(mail for _, mail in mails)]


def _deal(players: Sequence[str], places: Sequence[Place], dice: Dice) -> dict[str, Role]:
    by_hand = {place.player.casefold(): place for place in places if place.player}
    seated = {name.casefold() for name in players}
    if stranger := next((place.player for key, place in by_hand.items() if key not in seated), None):
        raise Refused("bad_deal", fault=unknown("player", stranger, players))
    rest = [place for place in places if not place.player]
    # The shuffle goes on the record, where numbers say as much as whole roles would.
    shuffled = (rest[number - 1] for number in dice.shuffled(range(1, len(rest) + 1), "roles"))
    return {name: (by_hand.get(name.casefold()) or next(shuffled)).role for name in players}


def _may_sway_votes(role: Role) -> bool:
    return bool({Trait.LOVED, Trait.HATED, Trait.VOTES_TWICE} & set(replace(role, backup=False).traits))


def _titles(places: Sequence[Place]) -> list[str]:
    """In an order of their own, since the list's may be the players'."""
    roles, sides = [place.role for place in places], list(Side)
    roles.sort(key=lambda role: (sides.index(role.side), not role.kinds, role.title))
    return [role.title for role in roles]
