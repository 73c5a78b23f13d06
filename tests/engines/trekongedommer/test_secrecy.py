"""Two games that differ only in what a player may not know must look the same to that player."""

from copy import deepcopy
from itertools import product
from random import Random

from hypothesis import event, given, settings
from hypothesis import strategies as st

from engines.contract import Submission
from engines.dice import Dice
from engines.events import PUBLIC, Refused
from engines.rulings import Rulings
from engines.table import Table
from engines.trekongedommer import ENGINE
from parsers.orders.order import Order

PLAYERS = list(ENGINE.cast.players)
REQUESTS = ("protect", "kill", "scan", "ping", "re-attune", "resurrect")


class SeatOrderDice(Dice):
    def shuffled(self, options, *key):
        return list(options) if key == ("roles",) else super().shuffled(options, *key)


class Game:
    """Keeps what one player saw, and apart from it, what the rules let them know."""

    def __init__(self, seats, watcher):
        self.watcher, self.dice = watcher, SeatOrderDice(b"seed")
        self.seen, self.may_know = [], []
        self.take(ENGINE.start(Table(seats, rules={"first_phase": "night"}), self.dice, Rulings()))

    def submit(self, seat, orders):
        try:
            self.take(ENGINE.submit(deepcopy(self.state), Submission(seat, orders)), sender=seat)
        except Refused as refusal:
            if seat == self.watcher:
                self.seen.append(refusal.note)

    def resolve(self):
        self.take(ENGINE.resolve(self.state, self.dice, Rulings()))

    def take(self, step, sender=None):
        self.state = state = step.state
        told = [event for event in step.events if event.to in (self.watcher, PUBLIC)]
        phase = ENGINE.phase(state)
        sight = (
            ENGINE.view(state, self.watcher),
            ENGINE.view(state, PUBLIC),
            ENGINE.grammar(state, self.watcher),
            phase and (phase.name, phase.complete, self.watcher in phase.waiting_for),
        )
        if told or sender == self.watcher or sight != self.sight:
            self.seen.append((told, sight))
        self.sight = sight
        if sender is None:
            raised = [set(event.note.facts["raised"]) for event in told if event.note.macro == "daybreak"]
            self.may_know.append((raised, self.knowledge(), self.ranks_shown(step.events)))

    def ranks_shown(self, events):
        fell = {death["name"] for event in events for death in event.note.facts.get("deaths", ())}
        fell |= set(PLAYERS) - set(self.state.living)
        return {name: self.state.contestants[name].rank.replace("Jester", "King") for name in fell}

    def knowledge(self):
        state, me = self.state, self.state.contestants[self.watcher]
        pings = sorted(ping.message for ping in state.pings if ping.target == self.watcher)
        return deepcopy(me), state.leader(self.watcher), pings, state.refilled, state.over

    def replies_received(self):
        return [ping.answered for ping in self.state.pings if ping.sender == self.watcher]


def night_orders(watcher, chance):
    if chance.random() < 0.1:
        return (Order("ping", {"target": watcher, "message": chance.choice("abc")}),)
    verbs = chance.choices(REQUESTS, k=chance.choice((0, 0, 0, 1, 1, 2, 3)))
    return tuple(
        Order(verb, {"target": chance.choice(PLAYERS), "message": chance.choice("abc") * (verb == "ping")})
        for verb in verbs
    )


def probe(games, watcher, swapped):
    """The watcher tries each request on the two whose roles differ, to see if a receipt gives them away."""
    for game, verb, target in product(games, REQUESTS, swapped):
        game.submit(watcher, (Order(verb, {"target": target, "message": "a" * (verb == "ping")}),))
        game.submit(watcher, (Order("hold"),))


def play_night(games, watcher, chance):
    """In the second game, the others write in another order, and a few of them order something else."""
    mails = [(seat, night_orders(watcher, chance)) for seat in PLAYERS]
    others = [
        (seat, night_orders(watcher, chance) if seat != watcher and chance.random() < 0.1 else orders)
        for seat, orders in chance.sample(mails, len(mails))
    ]
    for game, its_mails in zip(games, (mails, others), strict=True):
        for seat, orders in its_mails:
            if orders:
                game.submit(seat, orders)


def play_day(games, chance):
    target = chance.choice(games[0].state.living)
    for seat in PLAYERS:
        orders = (Order("vote", {"target": target if chance.random() < 0.6 else chance.choice(PLAYERS)}),)
        reply = (Order("reply", {"message": "who is this?"}),)
        for game in games:
            if not ENGINE.phase(game.state).complete:
                game.submit(seat, reply)
                game.submit(seat, orders)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_what_a_player_sees_does_not_change_with_what_they_may_not_know(seed):
    chance = Random(seed)
    seats, watcher = chance.sample(PLAYERS, len(PLAYERS)), chance.choice(PLAYERS)
    others = [name for name in seats if name != watcher]
    a, b = chance.choice(others[:-1]), chance.choice((others[-1], chance.choice(others)))  # The last is Dod.
    first, second = games = Game(seats, watcher), Game([{a: b, b: a}.get(s, s) for s in seats], watcher)

    while first.may_know == second.may_know and not first.state.over:
        assert first.seen == second.seen
        if first.state.tonight:
            probe(games, watcher, (a, b))
            play_night(games, watcher, chance)
        else:
            play_day(games, chance)
        if first.replies_received() != second.replies_received():
            break
        assert first.seen == second.seen
        first.resolve()
        second.resolve()
    event(f"phases compared: {len(first.may_know) - 1}")
