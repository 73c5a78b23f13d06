"""What every death brings about, and who has won."""

from collections.abc import Collection
from dataclasses import replace

from engines.events import PUBLIC, Event, Note
from engines.mafia.catalog import Side
from engines.mafia.roles import Role
from engines.mafia.state import Town
from engines.mafia.views import roster


def bury(town: Town, names: Collection[str], how: str) -> list[Event]:
    """`how` is all that anyone is told of the cause: "vote", "night", "shot", "ruling" or "removal"."""
    dead = [name for name in town.living if name in names]
    events = []
    for name in dead:
        player = town.players[name]
        player.alive, player.shown = False, _shown(town, player.role)
        events.append(Event(name, Note("you_died", how=how)))
        events.append(Event(PUBLIC, Note("died", name=name, how=how, shown=player.shown)))
    for name in dead:
        _hand_down(town, town.players[name].role)
    if dead:
        town.quiet_phases = 0
        town.ballot.votes.clear()
    return events


def check_victory(town: Town) -> list[Event]:
    living, mafia, killers = town.living, town.living_on(Side.MAFIA), town.living_on(Side.SERIAL_KILLER)
    if town.over:
        return []
    if not living:
        return finish(town, None)
    if killers:
        return finish(town, Side.SERIAL_KILLER) if len(living) <= 2 else []
    if not mafia:
        return finish(town, Side.TOWN)
    return finish(town, Side.MAFIA) if 2 * len(mafia) >= len(living) else []


def finish(town: Town, winner: Side | None) -> list[Event]:
    town.over, town.winner = True, winner
    for player in town.players.values():
        if player.role.side in (Side.SERIAL_KILLER, Side.SURVIVOR):
            player.won = player.alive and winner is not None and player.role.side in (winner, Side.SURVIVOR)
        elif player.role.side is winner:
            player.won = True
    everyone = roster(town)
    return [
        *(
            Event(name, Note("your_end", won=player.won, winner=winner))
            for name, player in town.players.items()
        ),
        Event(PUBLIC, Note("outcome", winner=winner, roster=everyone)),
        Event(PUBLIC, Note("all_roles", roster=everyone)),
        Event(PUBLIC, Note("all_accounts", accounts=town.accounts)),
    ]


def _shown(town: Town, role: Role) -> str:
    in_full = f"{role.flavour}, {role.title}" if role.flavour else role.title
    return {"role": in_full, "alignment": role.side.value, "nothing": ""}[town.rules.death_shows]


def _hand_down(town: Town, role: Role) -> None:
    """To the first Backup of it in seat order."""
    for player in town.players.values():
        heir = player.role
        is_backup_of_it = (
            set(heir.kinds) <= set(role.kinds)
            and bool(heir.trades) <= bool(role.trades)
            and heir.invented.casefold() in ("", role.invented.casefold())
        )
        if player.alive and heir.backup and not role.backup and heir.side is role.side and is_backup_of_it:
            player.become(replace(heir, backup=False, text=heir.text or role.text * bool(heir.invented)))
            return
