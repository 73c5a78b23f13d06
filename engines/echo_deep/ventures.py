"""What only the GM can settle: a parley with denizens, and any order that has no rule."""

from collections.abc import Sequence

from engines.echo_deep.asking import ask, suggest
from engines.echo_deep.day import Day
from engines.echo_deep.rolls import Roll, roll_for
from engines.echo_deep.state import DENIZENS, Figure, Task
from engines.events import Note
from engines.rulings import Question, Ruling


def settle_ventures(day: Day) -> None:
    """Those who do one thing in one place share a ruling."""
    parties: dict[tuple[str, str, Task, str], list[Figure]] = {}
    for figure in day.state.figures:
        if figure.task in (Task.PARLEY, Task.ATTEMPT) and day.state.can_act(figure):
            command = figure.orders.commands.pop(0)
            day.busy.add(figure.full_name)
            parties.setdefault((figure.owner, figure.zone, command.task, command.words), []).append(figure)
    for (_, zone, task, words), party in parties.items():
        if party[0].owner in day.state.lords:
            (_parley if task is Task.PARLEY else _attempt)(day, party, zone, words)


def _parley(day: Day, party: Sequence[Figure], zone: str, words: str) -> None:
    """A contest, in which the denizens defend. A lieutenant who claims a title speaks for the party."""
    envoy = max(party, key=lambda figure: figure.orders.claims_title)
    lord = day.state.lords[envoy.owner]
    denizens = [figure for figure in day.state.figures_in(zone) if figure.owner == DENIZENS]
    roll, against = roll_for(day, envoy, "parley"), Roll(day.dice.roll(6, "denizens", lord.seat, envoy.name))
    won = roll.beats(against)
    day.tell(lord.seat, "parleyed", name=envoy.name, zone=zone, roll=roll, against=against)
    names = [figure.full_name for figure in denizens]
    facts = {"name": envoy.full_name, "zone": day.state.zones[zone], "roll": roll, "against": against}
    note = Note("ask_parley", words=words, denizens=names, **facts)
    effects = suggest("transfer", denizens[0], lord=lord.seat) if won and denizens else ()
    narration = Note("parley_narration", won=bool(effects), anyone=bool(denizens))
    ask(day, Question(f"parley {envoy.full_name}", note, Ruling(effects=effects), narration), [lord.seat])


def _attempt(day: Day, party: Sequence[Figure], zone: str, words: str) -> None:
    lord = day.state.lords[party[0].owner]
    rolls = [(figure.name, roll_for(day, figure, "attempt")) for figure in party]
    day.tell(lord.seat, "attempted", words=words, zone=zone, rolls=rolls)
    others = [figure.full_name for figure in day.state.figures_in(zone) if figure.owner != lord.seat]
    note = Note("ask_attempt", lord=lord, words=words, zone=day.state.zones[zone], rolls=rolls, others=others)
    narration = Note("attempt_narration", passed=any(roll.passed for _, roll in rolls))
    ask(day, Question(f"attempt {party[0].full_name}", note, Ruling(), narration), [lord.seat])
