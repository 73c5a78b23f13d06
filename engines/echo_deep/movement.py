"""The day's marching, in two halves. Full speed crosses a zone in each, and sneaking takes both for one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engines.echo_deep.asking import make_test
from engines.echo_deep.day import Day
from engines.echo_deep.meetings import attacks, engaged
from engines.echo_deep.routes import known_step
from engines.echo_deep.sight import learn_passage, look_around, look_at, sighting
from engines.echo_deep.state import Command, Figure, State, Task
from engines.echo_deep.undead import handle_bodies

MOVES = (Task.GO, Task.SNEAK)


@dataclass(frozen=True)
class Move:
    figure: Figure
    start: str
    end: str


def march(day: Day) -> None:
    state = day.state
    stopped = _in_fights(state)
    _tell_of_the_pinned(day, stopped)
    for figure in state.figures:
        figure.hidden = False
    for tasks in (MOVES, (Task.GO,)):
        free = [figure for figure in state.figures if figure.full_name not in stopped]
        for figure in free:
            _ready(day, figure)
        movers = [figure for figure in free if figure.task in tasks and state.can_act(figure)]
        moves = [move for figure in movers if (move := _next_move(day, figure))]
        sneakers = [move.figure for move in moves if move.figure.task is Task.SNEAK]
        for figure in sneakers:
            roll = make_test(day, figure, "sneak")
            figure.hidden = roll.passed
            day.tell(figure.owner, "sneaked", name=figure.name, roll=roll)
        moves = [move for move in moves if not _is_headed_off(day, move, moves)]
        make_moves(day, moves)
        for move in moves:
            orders = move.figure.orders
            if orders.commands and (orders.commands[0].exit or orders.commands[0].zone == move.end):
                orders.commands.pop(0)
        stopped |= _in_fights(state) | {figure.full_name for figure in sneakers}


def make_moves(day: Day, moves: Sequence[Move]) -> None:
    """All move at once. Each Lord is told of their own arrivals, and of those that their forces see."""
    state = day.state
    parties: dict[tuple[str, str, str], list[Figure]] = {}
    for move in moves:
        move.figure.zone, move.figure.came_from = move.end, move.start
        day.busy.add(move.figure.full_name)
        parties.setdefault((move.figure.owner, move.start, move.end), []).append(move.figure)
    for (owner, start, end), party in parties.items():
        if owner in state.lords:
            _arrive(day, party, start, end)
        oncoming = [move.figure.owner for move in moves if (move.start, move.end) == (end, start)]
        if seen := [sighting(figure) for figure in party if not figure.hidden]:
            stayed = [other.owner for other in state.figures_in(end) if other.owner != owner]
            day.tell_each(stayed, "seen_arriving", others=seen, zone=end, by=_exit_to(state, end, start))
            day.tell_each([seat for seat in oncoming if seat != owner], "seen_passing", others=seen, zone=end)
    look_around(state)


def _arrive(day: Day, party: Sequence[Figure], start: str, end: str) -> None:
    lord = day.state.lords[party[0].owner]
    is_new = end not in lord.known
    look_at(day.state, lord, end)
    learn_passage(day.state, lord, start, end)
    names, by = [figure.name for figure in party], _exit_to(day.state, start, end)
    day.tell(lord.seat, "arrived", names=names, by=by, memory=lord.known[end], is_new=is_new)


def _exit_to(state: State, here: str, there: str) -> str:
    return next(label for label, beyond in state.zones[here].exits.items() if beyond == there)


def _in_fights(state: State) -> set[str]:
    return {figure.full_name for zone in state.zones for figure in engaged(state, zone)}


def _tell_of_the_pinned(day: Day, stopped: Collection[str]) -> None:
    for seat in day.state.lords:
        forces = day.state.forces(seat)
        if names := [one.name for one in forces if one.full_name in stopped and one.task in MOVES]:
            day.tell(seat, "pinned", names=names)


def _ready(day: Day, figure: Figure) -> None:
    """Gets through the commands that take no time."""
    commands = figure.orders.commands
    while commands:
        if figure.task in MOVES and commands[0].zone == figure.zone:
            commands.pop(0)
        elif not handle_bodies(day, figure):
            return


def _next_move(day: Day, figure: Figure) -> Move | None:
    """One who finds no way gives up the rest of their orders, and makes for home."""
    lord, command = day.state.lords[figure.owner], figure.orders.commands[0]
    if command.exit:
        end = day.state.zones[figure.zone].exits.get(command.exit)
    else:
        end = known_step(lord, figure.zone, command.zone)
    if end:
        return Move(figure, figure.zone, end)
    day.tell(lord.seat, "found_no_way", name=figure.name, zone=figure.zone, to=command.exit or command.zone)
    figure.orders.commands = way_home(day.state, figure)
    return None


def way_home(state: State, figure: Figure) -> list[Command]:
    lord = state.lords.get(figure.owner)
    if lord and figure.zone != lord.domain and known_step(lord, figure.zone, lord.domain):
        return [Command(Task.GO, lord.domain)]
    return []


def _is_headed_off(day: Day, move: Move, moves: Sequence[Move]) -> bool:
    """Of two forces that meet in a passage, the attacker pushes on. If both attack, the dice say which."""
    state = day.state
    party = [
        other.figure
        for other in moves
        if (other.figure.owner, other.start, other.end) == (move.figure.owner, move.start, move.end)
    ]
    oncoming = [other.figure for other in moves if (other.start, other.end) == (move.end, move.start)]
    attackers = [other for other in oncoming if any(attacks(state, other, own) for own in party)]
    if not attackers:
        return False
    if not any(attacks(state, own, other) for own in party for other in attackers):
        return not move.figure.hidden
    ends = {place: zone for place, zone in enumerate(state.zones) if zone in (move.start, move.end)}
    return day.dice.choice(list(ends.values()), "crossing", *ends) == move.start
