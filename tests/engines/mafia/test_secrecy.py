"""Two games that differ only in what a player may not know must look the same to that player."""

from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engines.contract import Submission
from engines.events import PUBLIC, addressed
from engines.mafia import ENGINE
from engines.mafia.actions import ACTIONS
from parsers.orders.order import Order
from tests.engines.mafia.towns import attempt, play_night, random_orders, random_role, random_roles, start


def sight(town, watcher, events):
    phase = ENGINE.phase(town)
    return (
        [event for event in addressed(events) if event.to in (watcher, PUBLIC)],
        ENGINE.view(town, watcher),
        ENGINE.view(town, PUBLIC),
        ENGINE.grammar(town, watcher),
        (phase.name, phase.hours, phase.complete, watcher in phase.waiting_for),
    )


def may_know(town, watcher):
    """What the rules give a player at daybreak, taken from the state and not from what is shown."""
    me = town.players[watcher]
    dead = {name: player.role.title for name, player in town.players.items() if not player.alive}
    hoods = sorted(sorted([host, *guests]) for host, guests in town.neighborhoods.items())
    return dead, me.findings, [hood for hood in hoods if watcher in hood and me.alive]


def twins(chance):
    """The watcher's role and company are the same in both. All the other roles are drawn afresh."""
    roles = random_roles(chance, 9)
    place = chance.randrange(9)
    is_mafia = "Mafia" in roles[place]

    def is_known(seat, role):
        in_company = any(word in role for word in ("Mason", "Neighbor", "Innocent Child"))
        return seat == place or in_company or (is_mafia and "Mafia" in role)

    def fresh(side):
        while is_known(None, role := random_role(chance, side)):
            pass
        return role

    unknown = [seat for seat, role in enumerate(roles) if not is_known(seat, role)]
    sides = ["Mafia" if "Mafia" in roles[seat] else "Town" for seat in chance.sample(unknown, len(unknown))]
    other = [fresh(sides.pop()) if seat in unknown else role for seat, role in enumerate(roles)]
    return start(roles), start(other), f"P{place:02}"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_no_role_mail_receipt_or_refusal_turns_on_the_roles_of_strangers(seed):
    chance = Random(seed)
    one, other, watcher = twins(chance)
    assert sight(one.state, watcher, one.events) == sight(other.state, watcher, other.events)
    for verb, target in product([*ACTIONS, "target"], chance.sample(one.state.living, 2)):
        message = Submission(watcher, (Order(verb, {"target": target}),))
        (first, answer), (second, its_answer) = attempt(one.state, message), attempt(other.state, message)
        assert answer == its_answer
        assert sight(first, watcher, []) == sight(second, watcher, [])


def test_daybreak_tells_only_who_died_and_ones_own_results():
    compared = 0
    for seed in range(200):
        chance = Random(seed)
        one, other, watcher = twins(chance)
        messages, others = random_orders(one.state, chance), random_orders(other.state, chance)
        others = [m for m in others if m.seat != watcher] + [m for m in messages if m.seat == watcher]
        one, other = play_night(one.state, messages), play_night(other.state, others)
        if may_know(one.state, watcher) == may_know(other.state, watcher) and not one.state.over:
            assert sight(one.state, watcher, one.events) == sight(other.state, watcher, other.events)
            compared += 1
    assert compared >= 15
