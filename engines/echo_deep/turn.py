"""One day in the Deep: movement, battles, pursuits, rest and world events."""

from engines.echo_deep.battle import fight
from engines.echo_deep.casualties import clear_the_dead, rest
from engines.echo_deep.day import Day
from engines.echo_deep.lords import cast_spell, rule_on_fallen_lords
from engines.echo_deep.movement import march
from engines.echo_deep.pursuits import pursue
from engines.echo_deep.sight import look_around
from engines.echo_deep.state import Stance, Task
from engines.echo_deep.undead import carry_from_the_field, raise_dead
from engines.echo_deep.ventures import settle_ventures
from engines.echo_deep.world_events import roll_events


def play_day(day: Day) -> None:
    for part in (march, fight, _work, rest, roll_events):
        part(day)
        clear_the_dead(day)
    rule_on_fallen_lords(day, "dusk")
    look_around(day.state)
    _dawn(day)


def _work(day: Day) -> None:
    state = day.state
    for figure in list(state.figures):
        if figure.task in (Task.CARRY, Task.DROP) and state.can_act(figure):
            carry_from_the_field(day, figure)
        elif figure.task is Task.RAISE:
            raise_dead(day, figure)
        elif figure.task is Task.GUARD:
            day.busy.add(figure.full_name)
        # With more to follow, guarding and holding last a day. Otherwise they go on until new orders come.
        if figure.task in (Task.GUARD, Task.HOLD) and figure.orders.commands[1:]:
            figure.orders.commands.pop(0)
    settle_ventures(day)
    for lord in state.playing:
        if lord.spell:
            cast_spell(day, lord)
        pursue(day, lord)


def _dawn(day: Day) -> None:
    state = day.state
    state.day += 1
    for lord in state.lords.values():
        lord.has_ordered = False
    for figure in state.figures:
        figure.modifiers = [modifier for modifier in figure.modifiers if modifier.last_day >= state.day]
        if not figure.orders.commands and figure.orders.stance is Stance.DEFEND:
            figure.orders.claims_title = False
