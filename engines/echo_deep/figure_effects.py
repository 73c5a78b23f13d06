"""Effects on one unit, lieutenant or Lord."""

from collections.abc import Callable

from engines.echo_deep.casualties import change_owner, wound
from engines.echo_deep.day import Day, and_the_gm, is_seen_by, name_for
from engines.echo_deep.lord_effects import lord_in
from engines.echo_deep.rolls import roll_for
from engines.echo_deep.state import WOUNDS_TO_SLAY, Figure, Modifier, Rank
from engines.events import Refused
from parsers.orders.order import Order


def affect_figure(day: Day, effect: Order) -> None:
    FIGURE_EFFECTS[effect.verb](day, _named(day, effect.text("figure")), effect)


def _named(day: Day, name: str) -> Figure:
    for figure in day.state.figures:
        if figure.full_name == name:
            return figure
    raise Refused("figure_gone", name=name)


def _show(day: Day, figure: Figure, macro: str, **facts: object) -> None:
    for seat in day.witnesses(figure.zone):
        if is_seen_by(seat, figure):
            day.tell(seat, macro, name=name_for(seat, figure), zone=figure.zone, **facts)


def _wound(day: Day, figure: Figure, effect: Order) -> None:
    wound(figure)
    _show(day, figure, "wounded")


def _heal(day: Day, figure: Figure, effect: Order) -> None:
    figure.wounds = figure.days_rested = 0
    day.tell(figure.owner, "healed", name=figure.name)


def _kill(day: Day, figure: Figure, effect: Order) -> None:
    if figure.rank is Rank.LORD:
        day.state.lords[figure.owner].out = True
    else:
        figure.wounds = WOUNDS_TO_SLAY


def _move(day: Day, figure: Figure, effect: Order) -> None:
    _show(day, figure, "vanished")
    figure.zone, figure.came_from = effect.text("zone"), ""
    _show(day, figure, "appeared")


def _transfer(day: Day, figure: Figure, effect: Order) -> None:
    if figure.rank is Rank.LORD:
        raise Refused("not_for_lords", effect=effect.verb)
    day.tell(figure.owner, "deserted", name=figure.name)
    change_owner(day, figure, lord_in(day, effect).seat)
    day.tell(figure.owner, "joined", name=figure.name, zone=figure.zone)


def _promote(day: Day, figure: Figure, effect: Order) -> None:
    if figure.rank is Rank.LORD:
        raise Refused("not_for_lords", effect=effect.verb)
    figure.rank, figure.title = Rank.LIEUTENANT, effect.text("title")
    day.tell(figure.owner, "promoted", name=figure.name, title=figure.title)


def _modify(day: Day, figure: Figure, effect: Order) -> None:
    if effect.number("days") < 1:
        raise Refused("days_needed")
    modifier = Modifier(effect.number("bonus"), day.next_orders + effect.number("days") - 1)
    figure.modifiers.append(modifier)
    day.tell(figure.owner, "modified", name=figure.name, modifier=modifier)


def _strike(day: Day, figure: Figure, effect: Order) -> None:
    if not figure.orders.claims_title:
        raise Refused("no_title_claimed", name=figure.full_name)
    figure.orders.claims_title = False
    day.tell(figure.owner, "title_struck", name=figure.name, title=figure.title)


def _contest(day: Day, figure: Figure, effect: Order) -> None:
    defender = _named(day, effect.text("defender"))
    roll = roll_for(day, figure, "contest", "challenging")
    against = roll_for(day, defender, "contest", "defending")
    for audience in and_the_gm((figure.owner, defender.owner)):
        names = {"name": name_for(audience, figure), "defender": name_for(audience, defender)}
        day.tell(audience, "contested", roll=roll, against=against, **names)


FIGURE_EFFECTS: dict[str, Callable[[Day, Figure, Order], None]] = {
    "wound": _wound,
    "heal": _heal,
    "kill": _kill,
    "move": _move,
    "transfer": _transfer,
    "promote": _promote,
    "modify": _modify,
    "strike": _strike,
    "contest": _contest,
}
