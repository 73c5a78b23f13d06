"""Dark Lords of Echo Deep, as the referee sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.echo_deep import entry
from engines.echo_deep.asking import ask
from engines.echo_deep.cast import DarkLords
from engines.echo_deep.casualties import clear_the_dead
from engines.echo_deep.commands import concerns, strike_out, take_orders
from engines.echo_deep.day import Day
from engines.echo_deep.effect_verbs import effects_grammar
from engines.echo_deep.effects import apply_ruling
from engines.echo_deep.facts import facts_of
from engines.echo_deep.forces import are_apart
from engines.echo_deep.mapmaking import make_world
from engines.echo_deep.namesakes import as_known, as_meant
from engines.echo_deep.routes import first_steps
from engines.echo_deep.setup import Rules, read_rules, read_setup
from engines.echo_deep.sight import look_around
from engines.echo_deep.state import State
from engines.echo_deep.turn import play_day
from engines.echo_deep.verbs import grammar_for
from engines.echo_deep.view import view_for
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused
from engines.rulings import Question, Ruling, Rulings
from engines.table import Entry, Table
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order, Orders

HALF_A_WEEK = 84


class EchoDeep(Engine[State]):
    id = "echo-deep"
    title = "Dark Lords of Echo Deep"
    version = 3
    state_type = State
    rules_type = Rules
    cast = DarkLords()

    def seat_counts(self, table: Table) -> Sequence[int]:
        read_rules(table)
        read_setup(table)
        return range(2, 9)

    def read_entry(self, table: Table, texts: Sequence[str]) -> Entry:
        return entry.read_entry(texts)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[State]:
        sheets = {player: entry.sheet_of(table.entries[player]) for player in table.players}
        day = Day(make_world(sheets, read_rules(table), read_setup(table), dice), dice, rulings)
        state = day.state
        day.tell(PUBLIC, "opening", players=table.players)
        ask(day, Question("map", Note("ask_map", view=view_for(state, GM)), Ruling()), hearers=())
        reached = first_steps(state.zones, next(iter(state.zones)))
        if cut_off := [zone for zone in state.zones if zone not in reached]:
            raise Refused("map_in_pieces", zones=cut_off)
        clear_the_dead(day)
        look_around(state)
        return _with_reports(day)

    def phase(self, state: State) -> Phase | None:
        if _is_over(state):
            return None
        waiting = [lord.seat for lord in state.playing if not lord.has_ordered]
        weekly, out = state.rules.deadlines, [seat for seat, lord in state.lords.items() if lord.out]
        return Phase(f"Day {state.day}", HALF_A_WEEK, waiting, thread_orders=False, weekly=weekly, out=out)

    def grammar(self, state: State, seat: str) -> Grammar:
        grammar = grammar_for(state, seat)
        return replace(grammar, vocabulary=as_known(state, seat, grammar.vocabulary))

    def submit(self, state: State, submission: Submission) -> Step[State]:
        seat = submission.seat
        try:
            return Step(
                state, take_orders(state, state.lords[seat], as_meant(state, seat, submission.orders))
            )
        except Refused as refusal:
            refusal.note = as_known(state, seat, refusal.note)
            raise

    def concerns(self, state: State, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return list(concerns(state, state.lords[seat], orders, standing))

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        return all(are_apart(earlier.amounts("who"), order.amounts("who")) for order in later)

    def resolve(self, state: State, dice: Dice, rulings: Rulings) -> Step[State]:
        day = Day(state, dice, rulings, under_way=True)
        play_day(day)
        return _with_reports(day)

    def cancel(self, state: State, seat: str) -> Step[State]:
        strike_out(state, state.lords[seat])
        return Step(state)

    def effects(self, state: State) -> Grammar:
        return effects_grammar(state)

    def decree(self, state: State, ruling: Ruling, dice: Dice) -> Step[State]:
        day = Day(state, dice)
        apply_ruling(day, ruling)
        look_around(state)
        return _settled(day)

    def remove(self, state: State, seat: str, dice: Dice) -> Step[State]:
        state.lords[seat].out = True
        day = Day(state, dice)
        clear_the_dead(day)
        look_around(state)
        return _settled(day)

    def end(self, state: State) -> Step[State]:
        state.ended = True
        return Step(state, [_ending(state)])

    def view(self, state: State, audience: Audience) -> View:
        return as_known(state, audience, view_for(state, audience))

    def picture(self, view: View) -> bytes | None:
        from engines.echo_deep.picture import draw_known, draw_whole

        if "lord" in view:
            return draw_known(view)
        return draw_whole(view) if "zones" in view else None

    def facts(self, state: State) -> Mapping[str, str]:
        return facts_of(state)


def _is_over(state: State) -> bool:
    return state.ended or not state.playing


def _ending(state: State) -> Event:
    return Event(PUBLIC, Note("ending", winners=state.winners))


def _settled(day: Day) -> Step[State]:
    events = [replace(event, note=as_known(day.state, event.to, event.note)) for event in day.events]
    return Step(day.state, [*events, _ending(day.state)] if _is_over(day.state) else events)


def _with_reports(day: Day) -> Step[State]:
    for lord in day.state.playing:
        day.tell(lord.seat, "status", view=view_for(day.state, lord.seat))
    day.tell(GM, "whereabouts", view=view_for(day.state, GM))
    return _settled(day)
