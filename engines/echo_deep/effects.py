"""Carries out a ruling: its effects, and who hears its narration."""

from collections.abc import Iterable
from functools import partial

from engines.echo_deep.casualties import clear_the_dead
from engines.echo_deep.day import Day
from engines.echo_deep.figure_effects import FIGURE_EFFECTS, affect_figure
from engines.echo_deep.lord_effects import LORD_EFFECTS, lord_in
from engines.echo_deep.map_effects import MAP_EFFECTS
from engines.effects import apply_effects
from engines.events import PUBLIC, Audience, Event, Note, Refused
from engines.rulings import Ruling
from parsers.orders.order import Order

ABOUT_NARRATION = ("tell", "announce", "house rule")


def apply_ruling(day: Day, ruling: Ruling, hearers: Iterable[Audience] | None = None) -> None:
    """With no `hearers`, the narration goes to the Lords who notice an effect, or to all if it has none."""
    verbs = [effect.verb for effect in ruling.effects]
    if not ruling.narration and (wordless := [verb for verb in verbs if verb in ABOUT_NARRATION]):
        raise Refused("narration_needed", effect=wordless[0])
    mark = len(day.events)
    apply_effects(ruling, partial(_apply, day, ruling.narration), end=partial(_end, day))
    if hearers is None:
        clear_the_dead(day)
        noticing = [event.to for event in day.events[mark:] if isinstance(event.to, str)]
        hearers = noticing if verbs and not day.state.ended else [PUBLIC]
    told = [lord_in(day, effect).seat for effect in ruling.effects if effect.verb == "tell"]
    listeners = [PUBLIC] if "announce" in verbs else dict.fromkeys([*hearers, *told])
    if ruling.narration and "house rule" not in verbs:
        note = Note("narrated", narration=ruling.narration)
        day.events[mark:mark] = [Event(listener, note) for listener in listeners]


def _end(day: Day, winners: list[str]) -> None:
    day.state.ended, day.state.winners = True, winners


def _apply(day: Day, narration: str, effect: Order) -> None:
    if effect.verb in FIGURE_EFFECTS:
        affect_figure(day, effect)
    elif effect.verb in LORD_EFFECTS:
        LORD_EFFECTS[effect.verb](day, lord_in(day, effect), effect)
    elif effect.verb in MAP_EFFECTS:
        MAP_EFFECTS[effect.verb](day, effect)
    elif effect.verb == "house rule":
        day.state.new_rules.append(narration)
        day.tell(PUBLIC, "new_rule", words=narration)
    elif effect.verb not in ABOUT_NARRATION:
        raise Refused("only_for_new_pursuits", effect=effect.verb)
