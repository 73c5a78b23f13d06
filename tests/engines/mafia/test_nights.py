"""What holds of every night, whatever the roles and orders."""

from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.contract import Submission
from engines.mafia import ENGINE
from engines.mafia.actions import Does
from engines.mafia.catalog import Trait
from parsers.orders.order import Order
from pbp.texts import Texts
from tests.engines.mafia.towns import play_night, random_orders, random_roles, start

WORDS = Texts().game(ENGINE)


def for_many_nights(test):
    @settings(max_examples=80, deadline=None, derandomize=True)
    @given(st.integers(0, 2**32), st.integers(4, 14))
    def run(seed, players):
        chance = Random(seed)
        town = start(random_roles(chance, players)).state
        test(town, random_orders(town, chance), chance)

    return run


@for_many_nights
def test_the_order_of_submission_never_matters(town, messages, chance):
    one, other = play_night(town, messages), play_night(town, chance.sample(messages, len(messages)))
    assert msgspec.json.encode(one.state) == msgspec.json.encode(other.state)
    assert one.events == other.events


@for_many_nights
def test_every_night_resolves_and_each_action_is_accounted_for_in_words(town, messages, chance):
    step = play_night(town, messages)
    outcomes = step.state.accounts[-1].outcomes
    assert step.state.phase_name == "Day 1"
    assert sorted((o.deed.actor, o.deed.verb) for o in outcomes) == sorted(
        (message.seat, message.orders[0].verb) for message in messages
    )
    assert all(WORDS.say(event.note) for event in step.events)


@for_many_nights
def test_nobody_dies_but_by_a_kill_or_of_being_weak_and_the_dead_are_told_only_that(town, messages, chance):
    step = play_night(town, messages)
    dead = set(town.living) - set(step.state.living)
    kills = sum(message.orders[0].verb in ("kill", "shoot") for message in messages)
    assert len({name for name in dead if not town.has(name, Trait.WEAK)}) <= kills
    for name in dead:
        told = [event.note.macro for event in step.events if event.to == name]
        assert told == ["you_died", *["your_end"] * step.state.over]


@for_many_nights
def test_an_action_escapes_a_block_only_by_rank_in_a_loop_or_by_strength(town, messages, chance):
    outcomes = play_night(town, messages).state.accounts[-1].outcomes
    for blocker in outcomes:
        if blocker.works and Does.BLOCK in blocker.deed.action.does:
            for outcome in outcomes:
                if outcome.deed.actor in blocker.landed and not outcome.blocked:
                    assert outcome.unstoppable or outcome.deed.action.rank <= blocker.deed.action.rank


@for_many_nights
def test_whatever_changed_an_action_worked_and_came_before_it(town, messages, chance):
    outcomes = play_night(town, messages).state.accounts[-1].outcomes
    for place, outcome in enumerate(outcomes):
        earlier = {(o.deed.actor, o.deed.verb) for o in outcomes[:place] if o.works}
        for cause in filter(None, (outcome.blocked, outcome.stopped, *outcome.moved, *outcome.passed)):
            assert (cause.name, cause.by) in earlier or town.has(cause.name, Trait(cause.by))


@for_many_nights
def test_an_action_that_is_blocked_outside_a_loop_changes_nothing(town, messages, chance):
    """With one Roleblocker whom nobody targets, the night is as if their target had stayed at home."""
    target = chance.choice([name for name in town.living if not town.players[name].role.modifiers] or [None])
    if target is None or any(m.orders[0].verb in ("commute", "swap", "rolestop") for m in messages):
        return
    town.players["Outsider"] = start(["Mafia Roleblocker"]).state.players["P00"]
    block = Submission("Outsider", (Order("block", {"target": target}),))
    blocked = play_night(town, [block, *messages]).state
    at_home = play_night(town, [block, *(m for m in messages if m.seat != target)]).state
    assert blocked.living == at_home.living
    assert all(blocked.players[n].result == at_home.players[n].result for n in town.players if n != target)
