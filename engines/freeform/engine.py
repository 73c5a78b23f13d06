"""Freeform, as the referee sees it."""

from collections.abc import Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note
from engines.freeform import adjudication, brackets, intake, reading, verbs
from engines.freeform.cast import Nations
from engines.freeform.state import Campaign, Player, Rules
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Table
from parsers.limits import Unreadable
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order
from parsers.times import read_weekly

MOST_PLAYERS = 100


class Freeform(Engine[Campaign]):
    id = "freeform"
    title = "Freeform"
    state_type = Campaign
    rules_type = Rules
    verbatim = True
    cast = Nations()

    def seat_counts(self, table: Table) -> Sequence[int]:
        rules = table.read_rules(Rules)
        if rules.turn_hours <= 0:
            raise BadSetup("turn_hours must be more than 0")
        try:
            if rules.deadlines:
                read_weekly(rules.deadlines)
        except Unreadable as fault:
            raise BadSetup(f"deadlines: {fault}") from None
        return range(2, MOST_PLAYERS + 1)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Campaign]:
        campaign = Campaign(table.read_rules(Rules), {name: Player() for name in table.players})
        return Step(
            campaign, [Event(PUBLIC, Note("game_opens", players=table.players, rules=campaign.rules))]
        )

    def phase(self, state: Campaign) -> Phase | None:
        if state.over:
            return None
        return Phase(
            state.turn_name,
            state.rules.turn_hours,
            waiting_for=[name for name, player in state.playing.items() if not player.dispatches],
            thread_orders=state.rules.public_orders,
            weekly=state.rules.deadlines,
            out=[name for name, player in state.players.items() if player.out],
        )

    def grammar(self, state: Campaign, seat: str) -> Grammar:
        return verbs.grammar_for(state, seat)

    def read(self, state: Campaign, submission: Submission) -> Sequence[Order]:
        return reading.read_message(state, submission)

    def passes(self, state: Campaign, seat: str, order: Order) -> bool:
        return order.verb not in (verbs.ORDERS.name, verbs.REPLACE.name)

    def submit(self, state: Campaign, submission: Submission) -> Step[Campaign]:
        return Step(state, intake.take(state, submission))

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        return all(order.verb != verbs.REPLACE.name for order in later)

    def resolve(self, state: Campaign, dice: Dice, rulings: Rulings) -> Step[Campaign]:
        return Step(state, adjudication.close_turn(state, dice, rulings))

    def cancel(self, state: Campaign, seat: str) -> Step[Campaign]:
        state.players[seat].dispatches = []
        return Step(state)

    def effects(self, state: Campaign) -> Grammar:
        return verbs.effects_for(state)

    def read_ruling(self, state: Campaign, text: str) -> Ruling:
        return brackets.read_ruling(state, text)

    def decree(self, state: Campaign, ruling: Ruling, dice: Dice) -> Step[Campaign]:
        return Step(state, adjudication.decree(state, ruling, dice))

    def remove(self, state: Campaign, seat: str, dice: Dice) -> Step[Campaign]:
        return Step(state, adjudication.remove(state, seat))

    def end(self, state: Campaign) -> Step[Campaign]:
        return Step(state, adjudication.end(state))

    def view(self, state: Campaign, audience: Audience) -> View:
        view: dict[str, object] = {"turn": state.turn, "playing": list(state.playing), "over": state.over}
        if audience is GM:
            view |= {"players": state.players, "throws": state.gm_throws, "winners": state.winners}
        elif isinstance(audience, str):
            view |= {"name": audience, "me": state.players.get(audience, Player(out=True))}
        return view

    def facts(self, state: Campaign) -> Mapping[str, str]:
        things = [thing for player in state.players.values() for thing in player.ledger]
        facts = {"winner": ", ".join(state.winners) or "none"}
        for name, player in state.players.items():
            for thing in things:
                held = (n for own, n in player.ledger.items() if adjudication.is_same_thing(own, thing))
                facts[f"{name}.{thing}"] = str(sum(held))
            facts[f"{name}.orders"] = str(len(player.dispatches))
        return facts
