"""Underdark's side of the engine contract."""

from collections.abc import Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Entry, Table
from engines.underdark import actions, effects, leaving, start, turns, views
from engines.underdark.cast import Warlords
from engines.underdark.setup import read_setup
from engines.underdark.state import Rules, War
from engines.underdark.verbs import grammar_for
from parsers.orders.grammar import Grammar
from parsers.orders.order import Orders


class Underdark(Engine[War]):
    id = "underdark"
    title = "Underdark"
    version = 2
    state_type = War
    rules_type = Rules
    cast = Warlords()

    def seat_counts(self, table: Table) -> Sequence[int]:
        if table.read_rules(Rules).turn_hours <= 0:
            raise BadSetup("turn_hours must be more than 0")
        return range(2, len(read_setup(table).starting_areas()) + 1)

    def read_entry(self, table: Table, texts: Sequence[str]) -> Entry:
        return start.read_choice(table, texts)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[War]:
        war = start.begin_war(table)
        opening = Event(PUBLIC, Note("war_begins", view=views.public_view(war)))
        waiting = [name for name in war.players if name != war.turn]
        forces = [Event(name, Note("status", view=views.seat_view(war, name))) for name in waiting]
        return Step(war, [opening, *forces, *turns.open_turn(war)])

    def phase(self, state: War) -> Phase | None:
        if state.over:
            return None
        complete = turns.is_complete(state)
        name = f"Round {state.round}, {state.turn}'s turn"
        waiting, out = (
            [] if complete else [state.turn],
            [one for one in state.players if one not in state.playing],
        )
        return Phase(name, state.rules.turn_hours, waiting, complete, state.turn, out=out)

    def grammar(self, state: War, seat: str) -> Grammar:
        return grammar_for(state, seat)

    def submit(self, state: War, submission: Submission) -> Step[War]:
        events = actions.take_orders(state, submission.seat, submission.orders)
        return Step(state, events + turns.drop_illegal_order(state))

    def concerns(self, state: War, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return [actions.concerns(state, seat, order) for order in orders]

    def resolve(self, state: War, dice: Dice, rulings: Rulings) -> Step[War]:
        return Step(state, turns.resolve_turn(state, rulings))

    def cancel(self, state: War, seat: str) -> Step[War]:
        return Step(state, actions.cancel(state, seat))

    def effects(self, state: War) -> Grammar:
        return effects.effects_grammar(state)

    def decree(self, state: War, ruling: Ruling, dice: Dice) -> Step[War]:
        events = effects.apply_ruling(state, ruling)
        return Step(
            state, turns.finish(state, events) if state.over else events + turns.drop_illegal_order(state)
        )

    def remove(self, state: War, seat: str, dice: Dice) -> Step[War]:
        events = leaving.divide(state, seat, "removed") if seat in state.playing else []
        return Step(state, events + turns.drop_illegal_order(state))

    def end(self, state: War) -> Step[War]:
        return Step(state, turns.finish(state, []))

    def view(self, state: War, audience: Audience) -> View:
        if isinstance(audience, str):
            return views.seat_view(state, audience)
        return views.gm_view(state) if audience is GM else views.public_view(state)

    def picture(self, view: View) -> bytes:
        from engines.underdark.picture import draw

        return draw(view)

    def facts(self, state: War) -> Mapping[str, str]:
        return views.scenario_facts(state)
