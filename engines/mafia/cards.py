"""A player's role mail: all that they know of their role and their company."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engines.events import PUBLIC, Event, Note
from engines.mafia.catalog import Side, Trait
from engines.mafia.roles import Role
from engines.mafia.state import Town


@dataclass(frozen=True)
class Card:
    role: Role
    partners: dict[str, str]
    """The other Mafia, and their roles."""
    chats: list[tuple[str, list[str]]]
    """Each chat's name and its other members."""


def card_of(town: Town, seat: str) -> Card:
    """The dead hear no more of their teams."""
    me = town.players[seat]
    teams = [team for team in town.teams() if seat in team.members and me.alive]
    chats = [(team.name, [name for name in team.members if name != seat]) for team in teams]
    partners = chats[0][1] if chats and me.role.side is Side.MAFIA else []
    return Card(me.role, {name: town.players[name].role.title for name in partners}, chats)


def announce(town: Town) -> list[Event]:
    """It is never taken back, since that would show that a ruling has changed the player."""
    children = [n for n in town.living if town.has(n, Trait.ANNOUNCED) and n not in town.announced]
    town.announced += children
    return [Event(PUBLIC, Note("innocent_child", name=name)) for name in children]


@contextmanager
def briefing(town: Town, events: list[Event]) -> Iterator[None]:
    """Adds word for each living player whose role or company is changed within."""
    before = {name: card_of(town, name) for name in town.players}
    yield
    for name in town.living:
        if (card := card_of(town, name)).role != before[name].role:
            events.append(Event(name, Note("new_role", card=card, rules=town.rules)))
        elif card != before[name]:
            events.append(Event(name, Note("new_company", card=card, rules=town.rules)))
    events += announce(town)
