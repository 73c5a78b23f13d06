"""Wounds, deaths and rest."""

from engines.echo_deep.day import Day, and_the_gm, is_seen_by, name_for
from engines.echo_deep.state import DENIZENS, Figure, Orders, Rank, Task

DAYS_TO_HEAL = 2


def wound(figure: Figure) -> None:
    figure.wounds += 1
    figure.days_rested = 0


def clear_the_dead(day: Day) -> None:
    """A fallen Lord stays until the GM has ruled that they are out."""
    state = day.state
    dead = [
        one for one in state.figures if (state.lords[one.owner].out if one.rank is Rank.LORD else one.fallen)
    ]
    for zone in dict.fromkeys(figure.zone for figure in dead):
        for audience in and_the_gm(day.witnesses(zone)):
            seen = [figure for figure in dead if figure.zone == zone and is_seen_by(audience, figure)]
            if seen:
                day.tell(audience, "slain", names=[name_for(audience, figure) for figure in seen], zone=zone)
    for figure in dead:
        state.zones[figure.zone].bodies += 1 + figure.carrying
        state.figures.remove(figure)
    for figure in dead:
        if figure.rank is Rank.LORD:
            disband(day, figure.owner)


def disband(day: Day, seat: str) -> None:
    """Whoever is left of a Lord's forces joins the denizens."""
    day.tell(seat, "lord_out")
    for figure in day.state.forces(seat):
        change_owner(day, figure, DENIZENS)


def change_owner(day: Day, figure: Figure, owner: str) -> None:
    if not figure.kind and any(other.name == figure.name for other in day.state.forces(owner)):
        figure.name = day.state.unit_name(owner, figure.name)
    elif figure.kind:
        figure.name = day.state.unit_name(owner, figure.kind)
    figure.owner, figure.orders, figure.hidden = owner, Orders(), False


def rest(day: Day) -> None:
    """Whoever has done nothing all day has rested."""
    for figure in day.state.figures:
        mending = figure.wounds > 0 and not figure.undead and figure.full_name not in day.busy
        figure.days_rested = figure.days_rested + 1 if mending else 0
        if figure.days_rested == DAYS_TO_HEAL:
            figure.wounds = figure.days_rested = 0
            day.tell(figure.owner, "healed", name=figure.name)
        if figure.task is Task.REST and (figure.undead or not figure.wounds):
            figure.orders.commands.pop(0)
