"""Burden of the Crown, as the referee sees it."""

from collections.abc import Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.crown import effect_verbs, effects, guarded_hallows, intake, opening, rounds, verbs, victory
from engines.crown.cast import Contenders
from engines.crown.facts import facts
from engines.crown.grammar import grammar
from engines.crown.rules import Rules
from engines.crown.scene import Scene
from engines.crown.stat_block import read_entry
from engines.crown.state import Match, Plan
from engines.crown.succession import settle_crown
from engines.crown.verbs import among
from engines.crown.view import view
from engines.crown.wounds import take_out
from engines.dice import Dice
from engines.events import PUBLIC, Audience
from engines.rulings import Ruling, Rulings
from engines.table import Entry, Table
from parsers.orders.grammar import Grammar
from parsers.orders.order import Orders


class BurdenOfTheCrown(Engine[Match]):
    id = "crown"
    title = "Burden of the Crown"
    version = 2
    state_type = Match
    rules_type = Rules
    cast = Contenders()

    def seat_counts(self, table: Table) -> Sequence[int]:
        return opening.seat_counts(table)

    def read_entry(self, table: Table, texts: Sequence[str]) -> Entry:
        return read_entry(texts)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Match]:
        return _with_board(opening.open_match(table, dice, rulings))

    def phase(self, state: Match) -> Phase | None:
        if state.over:
            return None
        hours, actor = state.rules.turn_hours, state.actor
        if state.guarding:
            waiting = [each.name for each in state.standing() if not each.plan]
            return Phase("Map Points", hours, waiting, complete=not waiting)
        fallen = [name for name, contender in state.contenders.items() if contender.fallen]
        complete = actor.fallen or actor.plan is not None
        waiting = [] if complete else [actor.name]
        return Phase(
            f"Round {state.round}, {actor.name}'s turn", hours, waiting, complete, actor.name, out=fallen
        )

    def grammar(self, state: Match, seat: str) -> Grammar:
        return grammar(state, seat)

    def submit(self, state: Match, submission: Submission) -> Step[Match]:
        contender = state.contenders[submission.seat]
        asides = [order for order in submission.orders if among(order, *verbs.ASIDES)]
        events = [event for order in asides for event in intake.take_aside(contender, order)]
        if orders := tuple(order for order in submission.orders if order not in asides):
            intake.take_plan(state, contender, Plan(orders, posted=bool(submission.link)))
        return Step(state, events)

    def concerns(self, state: Match, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return [set() if among(order, *verbs.ASIDES) else {"plan"} for order in orders]

    def resolve(self, state: Match, dice: Dice, rulings: Rulings) -> Step[Match]:
        scene = Scene(state, dice, rulings)
        if state.guarding:
            guarded_hallows.lay_out(scene)
        else:
            rounds.play_turn(scene)
        return _with_board(scene)

    def cancel(self, state: Match, seat: str) -> Step[Match]:
        state.contenders[seat].plan = None
        return Step(state)

    def effects(self, state: Match) -> Grammar:
        return effect_verbs.grammar(state)

    def decree(self, state: Match, ruling: Ruling, dice: Dice) -> Step[Match]:
        scene = Scene(state, dice)
        effects.apply(scene, ruling)
        return _with_board(scene) if ruling.effects else scene.step()

    def remove(self, state: Match, seat: str, dice: Dice) -> Step[Match]:
        scene = Scene(state, dice)
        take_out(scene, state.contenders[seat])
        settle_crown(scene)
        return scene.step()

    def end(self, state: Match) -> Step[Match]:
        scene = Scene(state)
        victory.conclude(scene, victory.leading_sides(state), "ended")
        return scene.step()

    def view(self, state: Match, audience: Audience) -> View:
        return view(state, audience)

    def picture(self, view: View) -> bytes:
        from engines.crown.picture import draw_board  # An idle daemon does without Pillow.

        return draw_board(view)

    def facts(self, state: Match) -> Mapping[str, str]:
        return facts(state)


def _with_board(scene: Scene) -> Step[Match]:
    scene.tell("board", view=view(scene.match, PUBLIC))
    return scene.step()
