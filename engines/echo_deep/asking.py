"""Puts questions to the GM in the course of a day, and carries out the answers."""

from collections.abc import Collection
from dataclasses import replace

from engines.dice import Key
from engines.echo_deep.day import Day
from engines.echo_deep.effects import apply_ruling
from engines.echo_deep.rolls import SUCCESS, Roll, roll_for
from engines.echo_deep.state import Figure
from engines.events import Note
from engines.rulings import Question, Ruling
from parsers.orders.order import Order, Value


def ask(day: Day, question: Question, hearers: Collection[str], kept: Collection[str] = ()) -> list[Order]:
    """Returns the effects whose verbs are in `kept`, which mean something only to this question."""
    ruling = day.rulings.ask(question)
    general = tuple(effect for effect in ruling.effects if effect.verb not in kept)
    if question.narration and ruling == Ruling():  # Its hearers wait for an outcome.
        day.tell_each(hearers, "nothing_came_of_it")
    apply_ruling(day, replace(ruling, effects=general), hearers)
    return [effect for effect in ruling.effects if effect.verb in kept]


def suggest(verb: str, figure: Figure, **args: Value) -> tuple[Order, ...]:
    return (Order(verb, {"figure": figure.full_name, **args}),)


def make_test(day: Day, figure: Figure, purpose: str, *key: Key) -> Roll:
    """The GM is asked about a claimed title only when its +1 turns a failure into a success."""
    roll = roll_for(day, figure, purpose, *key)
    if not roll.title or roll.total != SUCCESS:
        return roll
    note = Note("ask_title", name=figure.full_name, purpose=purpose, zone=figure.zone, roll=roll)
    ask(day, Question(f"title {purpose} {figure.full_name}", note, Ruling()), [figure.owner])
    return roll if figure.orders.claims_title else replace(roll, title="")
