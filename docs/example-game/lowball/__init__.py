"""Lowball: everyone bids in secret, and the lowest bid that nobody else made takes the pot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from engines.cast import Cast, Utterance
from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused
from engines.relay import SEND_MESSAGE, pass_on
from engines.rulings import Rulings
from engines.table import BadSetup, Table
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

HIGHEST_BID = 10
BID = Verb("bid", ("bid", "offer"), (Slot("number", Takes.NUMBER),), examples=("bid 3",), in_thread=False)


@dataclass(frozen=True)
class Rules:
    goal: int = 10
    round_hours: float = 24


@dataclass
class Auction:
    rules: Rules
    coins: dict[str, int]
    bids: dict[str, int] = field(default_factory=dict)
    round: int = 0
    pot: int = 0
    over: bool = False
    winner: str | None = None


class Bidders(Cast):
    players = ("Ada", "Bo", "Cy", "Dee")

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        words = chance.choice(("bid {}", "I'll offer {} this time.", "Hmm. I bid {}, thanks!"))
        return [Utterance(words.format(chance.randint(1, 4)))]


class Lowball(Engine[Auction]):
    id = "lowball"
    title = "Lowball"
    state_type = Auction
    rules_type = Rules
    cast = Bidders()

    def seat_counts(self, table: Table) -> Sequence[int]:
        if table.read_rules(Rules).goal < 1:
            raise BadSetup("goal must be at least 1")
        return range(3, 9)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Auction]:
        state = Auction(table.read_rules(Rules), dict.fromkeys(table.players, 0))
        return Step(state, [open_round(state, dice)])

    def phase(self, state: Auction) -> Phase | None:
        if state.over:
            return None
        waiting = [name for name in state.coins if name not in state.bids]
        return Phase(f"Round {state.round}", state.rules.round_hours, waiting, thread_orders=False)

    def grammar(self, state: Auction, seat: str) -> Grammar:
        return Grammar((BID, SEND_MESSAGE), {PLAYERS: [Name(name) for name in state.coins]}, me=seat)

    def submit(self, state: Auction, submission: Submission) -> Step[Auction]:
        events = []
        for order in submission.orders:
            if order.verb == SEND_MESSAGE.name:
                events += pass_on(submission.seat, order, anonymous=False)
            elif 1 <= order.number("number") <= HIGHEST_BID:
                state.bids[submission.seat] = order.number("number")
            else:
                raise Refused("out_of_range", highest=HIGHEST_BID)
        return Step(state, events)

    def resolve(self, state: Auction, dice: Dice, rulings: Rulings) -> Step[Auction]:
        bids, state.bids = state.bids, {}
        made = Counter(bids.values())
        taker = min((name for name in bids if made[bids[name]] == 1), key=bids.__getitem__, default=None)
        shown = Event(PUBLIC, Note("bids_shown", bids=bids, taker=taker, pot=state.pot))
        if taker:
            state.coins[taker] += state.pot
            state.pot = 0
            if state.coins[taker] >= state.rules.goal:
                return Step(state, [shown, finish(state, taker)])
        return Step(state, [shown, open_round(state, dice)])

    def cancel(self, state: Auction, seat: str) -> Step[Auction]:
        state.bids.pop(seat, None)
        return Step(state)

    def remove(self, state: Auction, seat: str, dice: Dice) -> Step[Auction]:
        state.bids.pop(seat, None)
        del state.coins[seat]
        return Step(state, [Event(PUBLIC, Note("left", name=seat))])

    def end(self, state: Auction) -> Step[Auction]:
        return Step(state, [finish(state, None)])

    def view(self, state: Auction, audience: Audience) -> View:
        bids = {name: bid for name, bid in state.bids.items() if audience in (name, GM)}
        return {"coins": state.coins, "pot": state.pot, "bids": bids}

    def facts(self, state: Auction) -> Mapping[str, str]:
        coins = {f"{name}.coins": str(count) for name, count in state.coins.items()}
        return {"winner": state.winner or "none", "pot": str(state.pot), **coins}


def open_round(state: Auction, dice: Dice) -> Event:
    state.round += 1
    state.pot += dice.roll(6, "pot")
    return Event(PUBLIC, Note("round_opens", pot=state.pot, coins=state.coins))


def finish(state: Auction, winner: str | None) -> Event:
    state.over, state.winner = True, winner
    return Event(PUBLIC, Note("game_ends", winner=winner, coins=state.coins))


ENGINE = Lowball()
