"""Random orders, legal or not, against the laws that every game must keep."""

from functools import cache
from importlib.resources import files
from random import Random

import msgspec
import pytest

from engines.contract import Submission
from engines.dice import Dice
from engines.events import PUBLIC, Refused
from engines.rulings import Rulings
from engines.table import Table
from engines.underdark import ENGINE
from parsers.orders.order import ALL, HALF, Order
from tests.engines.random_play import copy_of

SETUP = (files("engines.underdark") / "setup.toml").read_text()
KINGDOMS = ("Beholder", "Drow", "Duergar", "Mind Flayer", "Svirfneblin")
KINDS = ("fighting men", "wizards", "clerics", "monsters", "mercenaries")
POINTS = dict(zip(KINDS, (1, 3, 5, 7, 8), strict=True))
DICE = Dice(b"seed")

seeded = pytest.mark.parametrize("seed", range(12))


def start(chance):
    entries = {name: [chance.choice(KINGDOMS[:3])] for name in "ABCDEFGHIJ"[: chance.randint(2, 10)]}
    return ENGINE.start(Table(list(entries), entries, setup=SETUP), DICE, Rulings()).state


def random_order(war, seat, chance):
    source = chance.choice(war.held_by(seat)).name
    other = chance.choice(war.playing)
    troops = {chance.choice((*KINDS, "troops", "troops")): chance.choice((1, 3, ALL, HALF))}
    march = {"area": chance.choice(war.setup.adjoining(source)), "source": source, "troops": troops}
    orders = [
        *[Order(verb, march) for verb in ("attack", "attack", "occupy", "reinforce", "move")],
        Order("build", {"area": source, "troops": {chance.choice(("walls", "traps")): chance.randint(1, 3)}}),
        Order("hire", {"area": source, "troops": {"monsters": chance.randint(1, 3)}}),
        *[Order("hire", {"area": source, "owner": offer.owner}) for offer in war.offers],
        Order("offer", {"troops": {chance.choice(KINDS): 2}, "rate": chance.choice((0, 5, 40))}),
        *[Order(verb, {"foe": other}) for verb in ("forbid", "allow")],
        *[Order(verb) for verb in ("recall", "invite", "join", "leave", "retract")],
    ]
    exits = [Order("withdraw"), Order("cede", {"to": other})]
    return chance.choice(exits if chance.random() < 0.015 else orders)


def steps(seed):
    """Each step of a game, with the state before it."""
    chance = Random(seed)
    war = start(chance)
    for _ in range(250):
        if war.over:
            return
        if ENGINE.phase(war).complete or chance.random() < 0.005:
            step = ENGINE.resolve(copy_of(ENGINE, war), DICE, Rulings())
        else:
            seat = war.turn if chance.random() < 0.7 else chance.choice(war.playing)
            try:
                step = ENGINE.submit(
                    copy_of(ENGINE, war), Submission(seat, (random_order(war, seat, chance),))
                )
            except Refused:
                continue
        yield war, step
        war = step.state


@cache
def played(seed):
    return list(steps(seed))


def troops(war):
    return sum(company.count for area in war.areas.values() for company in area.force.companies)


def gold(war):
    return sum(player.treasury for player in war.players.values())


def news(before, step):
    for event in step.events:
        yield from (
            event.note.facts["deeds"][len(before.deeds) :] if "deeds" in event.note.facts else [event.note]
        )


def battle_losses(before, facts):
    """Worked out afresh from the table of points."""
    area = before.areas[facts["area"]]
    army = {factor["kind"]: factor["count"] for factor in facts["attackers"]["factors"]}
    garrison = area.force.counts()
    attack = sum(POINTS[kind] * count for kind, count in army.items())
    defence = sum({**POINTS, "mercenaries": -8}[kind] * count for kind, count in garrison.items())
    defence += 10 * (area.walls + area.traps)
    if attack == defence:
        return sum(count // 2 for count in (*army.values(), *garrison.values()))
    return sum((garrison if attack > defence else army).values())


@seeded
def test_the_division_at_the_start_loses_nothing(seed):
    war = start(Random(seed))
    assert gold(war) == 5 * 60
    assert troops(war) == 36 + 60 + 80 + 44 + 68 + 3
    assert sum(len(war.held_by(name)) for name in war.players) == 10


@seeded
def test_troops_and_treasure_change_only_as_the_rules_say(seed):
    for before, step in played(seed):
        recruits = losses = spent = 0
        for note in news(before, step):
            match note.macro, note.facts:
                case "battle", facts:
                    losses += battle_losses(before, facts)
                case "built_walls", _:
                    spent += 20
                case "built_traps", facts:
                    spent += 15 * facts["count"]
                case "sought_monsters", {"wanted": {"monsters": count}, "player": player}:
                    if 20 * count <= before.players[player].treasury:
                        recruits, spent = count, 20 * count
        assert troops(step.state) == troops(before) + recruits - losses
        assert gold(step.state) == gold(before) - spent


@seeded
def test_no_order_leaves_the_map_in_an_unlawful_state(seed):
    for _, step in played(seed):
        war = step.state
        hirers = {contract.number: contract.hirer for contract in war.contracts}
        assert {area.holder for area in war.areas.values()} - {None} == set(war.playing)
        assert all(player.treasury >= 0 for player in war.players.values())
        for area in war.areas.values():
            assert 0 <= area.traps <= 4
            for company in area.force.companies:
                assert company.count > 0
                assert not company.contract or hirers[company.contract] == area.holder
        for coalition in war.coalitions:
            assert len({war.players[name].kingdom for name in coalition.members}) == 1
            assert coalition.leader in (None, *coalition.members)


@seeded
def test_a_replay_gives_the_same_game_and_every_state_survives_json(seed):
    for (_, step), (_, again) in zip(played(seed), steps(seed), strict=True):
        assert step == again
        assert msgspec.json.decode(msgspec.json.encode(step.state), type=ENGINE.state_type) == step.state


def test_an_order_sent_ahead_shows_in_no_other_view():
    table = Table(["A", "B"], {"A": ["Beholder"], "B": ["Drow"]}, setup=SETUP)
    war = ENGINE.start(table, DICE, Rulings()).state
    step = ENGINE.submit(copy_of(ENGINE, war), Submission("B", (Order("fortify", {"area": "Webspire"}),)))
    assert step.events == []
    assert ENGINE.view(step.state, "B") != ENGINE.view(war, "B")
    assert all(ENGINE.view(step.state, other) == ENGINE.view(war, other) for other in ("A", PUBLIC))
