"""Mafia's side of the engine contract."""

from collections.abc import Callable, Collection, Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused, Team
from engines.mafia import day, deaths, effects, opening, orders, team_kill, verbs, views
from engines.mafia.cards import briefing
from engines.mafia.cast import Villagers
from engines.mafia.night import resolve_night
from engines.mafia.setup import read_setup
from engines.mafia.state import Rules, Town
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Table
from engines.voting import UNVOTE, VOTE, vote_concerns
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order, Orders


class Mafia(Engine[Town]):
    id = "mafia"
    title = "Mafia"
    state_type = Town
    rules_type = Rules
    hidden_roles = True
    cast = Villagers()

    def seat_counts(self, table: Table) -> Sequence[int]:
        rules = table.read_rules(Rules)
        for name in ("day_hours", "night_hours", "stalemate_days"):
            if getattr(rules, name) <= 0:
                raise BadSetup(f"{name} must be more than 0")
        return sorted({len(one) for one in read_setup(table.setup).lists})

    def preview(self, table: Table) -> Sequence[Note]:
        return opening.preview(table)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Town]:
        town, events = opening.open_game(table, dice)
        return Step(town, [*events, _call_to_order(town)])

    def phase(self, state: Town) -> Phase | None:
        if state.over:
            return None
        name, dead = state.phase_name, [name for name, player in state.players.items() if not player.alive]
        if state.is_night:
            owing = [name for name in state.living if orders.owes_orders(state, name)]
            return Phase(name, state.rules.night_hours, owing, thread_orders=False, out=dead, silent=True)
        return Phase(
            name,
            state.rules.day_hours,
            views.not_voting(state),
            complete=day.is_decided(state),
            out=dead,
            owed_openly=True,
            secret_votes=state.secret_votes,
            resumes=state.resumed,
        )

    def grammar(self, state: Town, seat: str) -> Grammar:
        return verbs.grammar_for(state, seat)

    def submit(self, state: Town, submission: Submission) -> Step[Town]:
        seat, events = submission.seat, []
        if not state.players[seat].alive:
            raise Refused("the_dead_are_silent")
        votes = [order for order in submission.orders if order.verb in (VOTE.name, UNVOTE.name)]
        talk = [order for order in submission.orders if order.verb in {verb.name for verb in verbs.CHATS}]
        actions = [order for order in submission.orders if order not in (*votes, *talk)]

        if votes:
            day.take_vote(state, seat, votes[-1], submission.link)
        if actions:
            events += (orders.take_night_orders if state.is_night else day.take_shot)(state, seat, actions)
        for order in talk:
            events += orders.take_chat(state, seat, order)
        return Step(state, events)

    def concerns(self, state: Town, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return vote_concerns(orders)

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        return all(orders.are_apart(earlier, order) for order in later)

    def resolve(self, state: Town, dice: Dice, rulings: Rulings) -> Step[Town]:
        events = _with_consequences(state, lambda: _close_phase(state, dice, rulings))
        events += _with_consequences(state, lambda: effects.ask_about_stalemate(state, rulings))
        return Step(state, events if state.over else [*events, _call_to_order(state)])

    def cancel(self, state: Town, seat: str) -> Step[Town]:
        state.ballot.votes.pop(seat, None)
        orders.strike_own(state, seat)
        return Step(state, team_kill.withdraw(state) if state.orders.kill.given_by == seat else [])

    def restate(self, state: Town, submission: Submission) -> Step[Town]:
        """The team hears only of what comes out different."""
        seat = submission.seat
        state.ballot.votes.pop(seat, None)
        orders.strike_own(state, seat)
        keeps_the_kill = any(orders.is_for_the_team(state, seat, order) for order in submission.orders)
        is_withdrawn = state.orders.kill.given_by == seat and not keeps_the_kill
        events = team_kill.withdraw(state, seat) if is_withdrawn else []
        return Step(state, [*events, *self.submit(state, submission).events])

    def is_overtaken(self, state: Town, seat: str, order: Order) -> bool:
        return orders.is_for_the_team(state, seat, order) and state.orders.kill.given_by != seat

    def effects(self, state: Town) -> Grammar:
        return effects.effects_grammar(state)

    def decree(self, state: Town, ruling: Ruling, dice: Dice) -> Step[Town]:
        return _in_mid_phase(state, lambda: effects.apply_ruling(state, ruling))

    def remove(self, state: Town, seat: str, dice: Dice) -> Step[Town]:
        state.players[seat].removed = True
        return _in_mid_phase(state, lambda: deaths.bury(state, [seat], "removal"))

    def end(self, state: Town) -> Step[Town]:
        return Step(state, deaths.finish(state, None))

    def view(self, state: Town, audience: Audience) -> View:
        if isinstance(audience, str):
            return views.seat_view(state, audience)
        return views.gm_view(state) if audience is GM else views.public_view(state)

    def team_orders(self, state: Town) -> Mapping[Team, Collection[str]]:
        return {state.mafia: (verbs.KILL.name, verbs.CARRY.name, verbs.NO_KILL.name)}

    def facts(self, state: Town) -> Mapping[str, str]:
        return views.scenario_facts(state)


def _close_phase(town: Town, dice: Dice, rulings: Rulings) -> list[Event]:
    town.resumed = not town.is_night and bool(town.orders.deeds)
    if town.resumed:
        return day.resolve_shots(town)
    events = resolve_night(town, dice, rulings) if town.is_night else day.resolve_vote(town, dice)
    town.day, town.is_night = town.day + town.is_night, not town.is_night
    return events


def _with_consequences(town: Town, change: Callable[[], list[Event]]) -> list[Event]:
    """Whatever changes who lives or who is what, those concerned are told, and the game may be won."""
    events: list[Event] = []
    with briefing(town, events):
        events += change()
    return events + orders.drop_void(town) + deaths.check_victory(town)


def _in_mid_phase(town: Town, change: Callable[[], list[Event]]) -> Step[Town]:
    living = town.living
    events = _with_consequences(town, change)
    if not (town.over or town.is_night) and set(living) - set(town.living):
        events.append(Event(PUBLIC, Note("votes_reset", view=views.public_view(town))))
    return Step(town, events)


def _call_to_order(town: Town) -> Event:
    macro = "night_falls" if town.is_night else "votes_reset" if town.resumed else "day_opens"
    return Event(PUBLIC, Note(macro, view=views.public_view(town)))
