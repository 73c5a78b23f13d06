"""Trekongedommer's side of the engine contract."""

from collections.abc import Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Table
from engines.trekongedommer import day, effects, ending, stones, views
from engines.trekongedommer.cast import Contestants
from engines.trekongedommer.night import resolve_night
from engines.trekongedommer.pings import take_reply
from engines.trekongedommer.roles import WITH_JESTERS, WITHOUT_JESTERS, deal
from engines.trekongedommer.state import Contest, Night, Rules
from engines.trekongedommer.verbs import ADDS, REPLY, grammar_for
from engines.voting import UNVOTE, VOTE, vote_concerns
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order, Orders


class Trekongedommer(Engine[Contest]):
    id = "trekongedommer"
    title = "Trekongedommer"
    state_type = Contest
    rules_type = Rules
    hidden_roles = True
    cast = Contestants()

    def seat_counts(self, table: Table) -> Sequence[int]:
        rules = table.read_rules(Rules)
        for name in ("day_hours", "night_hours", "stalemate_days"):
            if getattr(rules, name) <= 0:
                raise BadSetup(f"{name} must be more than 0")
        return WITHOUT_JESTERS, WITH_JESTERS

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Contest]:
        contest = Contest(table.read_rules(Rules), deal(table.players, dice))
        if contest.rules.first_phase == "night":
            contest.tonight = Night(0)
        else:
            contest.day = 1
        roles = [Event(role["name"], Note("dealt", me=role)) for role in views.roster(contest)]
        opening = Event(PUBLIC, Note("opening", players=contest.living))
        return Step(contest, [opening, *roles, *_call_to_order(contest)])

    def phase(self, state: Contest) -> Phase | None:
        if state.over:
            return None
        dead = [name for name, contestant in state.contestants.items() if not contestant.alive]
        if night := state.tonight:
            owing = [name for name in state.living if stones.owes_orders(state, night, name)]
            return Phase(state.phase_name, state.rules.night_hours, owing, thread_orders=False, out=dead)
        return Phase(
            state.phase_name,
            state.rules.day_hours,
            day.not_voting(state),
            day.is_hammered(state),
            out=dead,
            owed_openly=True,
        )

    def grammar(self, state: Contest, seat: str) -> Grammar:
        return grammar_for(state, seat)

    def submit(self, state: Contest, submission: Submission) -> Step[Contest]:
        seat = submission.seat
        if seat not in state.living:
            raise Refused("the_dead_are_silent")
        votes = [order for order in submission.orders if order.verb in (VOTE.name, UNVOTE.name)]
        replies = [order for order in submission.orders if order.verb == REPLY.name]
        night_orders = [order for order in submission.orders if order not in (*votes, *replies)]

        if votes:
            day.take_vote(state, seat, votes[-1], submission.link)
        events = stones.take_night_orders(state, seat, night_orders) if night_orders else []
        for reply in replies:
            events += take_reply(state, seat, reply)
        return Step(state, events)

    def concerns(self, state: Contest, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return vote_concerns(orders)

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        return any(ADDS in order.cues for order in later)

    def resolve(self, state: Contest, dice: Dice, rulings: Rulings) -> Step[Contest]:
        if state.tonight:
            events = resolve_night(state, state.tonight, dice)
            state.tonight, state.day = None, state.day + 1
            if winner := ending.victor(state):
                events += ending.finish(state, winner)
        else:
            events = day.resolve_day(state)
            state.tonight = Night(state.day)
            events += stones.refill(state)
        if not state.over:
            events += effects.ask_about_stalemate(state, rulings)
        return Step(state, events if state.over else [*events, *_call_to_order(state)])

    def cancel(self, state: Contest, seat: str) -> Step[Contest]:
        effects.strike_orders(state, seat)
        return Step(state)

    def effects(self, state: Contest) -> Grammar:
        return effects.effects_grammar(state)

    def decree(self, state: Contest, ruling: Ruling, dice: Dice) -> Step[Contest]:
        return Step(state, effects.apply_ruling(state, ruling))

    def remove(self, state: Contest, seat: str, dice: Dice) -> Step[Contest]:
        effects.strike_down(state, seat)
        state.contestants[seat].removed = True
        note = Note("left_the_contest", name=seat, rank=state.contestants[seat].rank_in_death)
        return Step(state, [Event(PUBLIC, note)])

    def end(self, state: Contest) -> Step[Contest]:
        return Step(state, ending.finish(state, None))

    def view(self, state: Contest, audience: Audience) -> View:
        if isinstance(audience, str):
            return views.seat_view(state, audience)
        return views.gm_view(state) if audience is GM else views.public_view(state)

    def facts(self, state: Contest) -> Mapping[str, str]:
        return views.scenario_facts(state)


def _call_to_order(contest: Contest) -> list[Event]:
    view = views.public_view(contest)
    if not contest.tonight:
        return [Event(PUBLIC, Note("day_opens", view=view))]
    prompts = [
        Event(name, Note("tonight", stones=one.stones, is_dod=one.is_dod))
        for name, one in contest.contestants.items()
        if one.alive
    ]
    return [Event(PUBLIC, Note("night_falls", view=view)), *prompts]
