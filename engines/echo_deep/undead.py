"""Carrying bodies, and raising them."""

from dataclasses import replace

from engines.echo_deep.day import Day
from engines.echo_deep.rolls import roll_for
from engines.echo_deep.sheet import Nature
from engines.echo_deep.state import Figure, Rank, State, Task

UNDEAD = "Undead"


def is_necromancer(state: State, figure: Figure) -> bool:
    if figure.rank is Rank.LORD:
        return state.lords[figure.owner].sheet.nature is Nature.MAGE
    return any(word.casefold() in figure.title.casefold() for word in state.setup.necromancer_titles)


def handle_bodies(day: Day, figure: Figure) -> bool:
    """Takes up or puts down a body, if that is the figure's task and it can be done now."""
    zone = day.state.zones[figure.zone]
    takes_up = figure.task is Task.CARRY
    if figure.task not in (Task.CARRY, Task.DROP) or not day.state.can_act(figure):
        return False
    if takes_up != figure.carrying:
        if takes_up and not zone.bodies:
            return False
        zone.bodies += -1 if takes_up else 1
        figure.carrying = takes_up
        day.tell(figure.owner, "body_moved", name=figure.name, zone=zone.name, taken_up=takes_up)
    figure.orders.commands.pop(0)
    return True


def carry_from_the_field(day: Day, figure: Figure) -> None:
    """Once the day's fighting is over there will be no more bodies, so a bearer waits no longer."""
    if not handle_bodies(day, figure):
        figure.orders.commands.pop(0)
        day.tell(figure.owner, "no_body", name=figure.name, zone=figure.zone)


def raise_dead(day: Day, necromancer: Figure) -> None:
    """It takes the whole day, so one who has moved or fought waits for the next."""
    state, zone = day.state, day.state.zones[necromancer.zone]
    if necromancer.full_name in day.busy:
        return
    necromancer.orders.commands.pop(0)
    bearers = [unit for unit in state.forces(necromancer.owner) if unit.zone == zone.name and unit.carrying]
    if not zone.ritual_site or not (bearers or zone.bodies):
        fault = "no_body" if zone.ritual_site else "no_ritual_site"
        day.tell(necromancer.owner, fault, name=necromancer.name, zone=zone.name)
        return
    if bearers:
        bearers[0].carrying = False
    else:
        zone.bodies -= 1
    day.busy.add(necromancer.full_name)
    day.raising.add(necromancer.full_name)
    # The title that lets a lieutenant raise the dead plainly applies to it, claimed or not.
    roll = replace(roll_for(day, necromancer, "raise"), title=necromancer.title)
    risen = state.add_unit(necromancer.owner, UNDEAD, zone.name)
    risen.undead, risen.wounds = True, 0 if roll.passed else 1
    day.tell(necromancer.owner, "raised", name=necromancer.name, risen=risen.name, zone=zone.name, roll=roll)
