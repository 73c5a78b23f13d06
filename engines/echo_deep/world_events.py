"""The dice pick a zone and something to befall it, and the GM says what comes of it."""

from engines.echo_deep.asking import suggest
from engines.echo_deep.day import Day
from engines.echo_deep.effects import apply_ruling
from engines.echo_deep.rolls import Roll
from engines.echo_deep.state import Zone
from engines.events import Note
from engines.rulings import Question, Ruling
from parsers.orders.order import Order

ADVENTURERS = "Adventurers"


def roll_events(day: Day) -> None:
    for number in range(1, day.state.rules.events_per_turn + 1):
        key = f"event{number}"
        zone = day.dice.choice(list(day.state.zones.values()), key, "zone")
        happenings = [_adventurers(zone)]
        if zone.hazard:
            happenings.append(_hazard(day, zone, key))
        happenings += [(Note("omen", zone=zone.name, words=words), ()) for words in day.state.setup.events]
        narration, effects = day.dice.choice(happenings, key, "kind")
        present = [figure.full_name for figure in day.state.figures_in(zone.name)]
        witnesses = day.witnesses(zone.name)
        note = Note("ask_event", event=narration, present=present, witnesses=witnesses)
        # Nobody waits for this outcome, so a blank answer is no event at all.
        apply_ruling(day, day.rulings.ask(Question(key, note, Ruling(effects=effects), narration)), witnesses)


def _adventurers(zone: Zone) -> tuple[Note, tuple[Order, ...]]:
    return Note("adventurers", zone=zone.name), (Order("unleash", {"kind": ADVENTURERS, "zone": zone.name}),)


def _hazard(day: Day, zone: Zone, key: str) -> tuple[Note, tuple[Order, ...]]:
    """One test for the zone. On a failure, one of those in it is wounded."""
    roll = Roll(day.dice.roll(6, key, "hazard"))
    present = day.state.figures_in(zone.name)
    effects = suggest("wound", day.dice.choice(present, key, "victim")) if present and not roll.passed else ()
    return Note("hazard", zone=zone.name, hazard=zone.hazard, roll=roll), effects
