"""Resolving a day whose votes come by mail and by post, too close together for the two clocks to order."""

import time
from dataclasses import replace
from datetime import timedelta
from random import Random

from pbp.rehearsal.scenarios.stage import SETTINGS, Stage
from pbp.texts import Texts
from tests.bench.games import PLAYERS

FEW, MANY, RUNS = 100, 1000, 5
APART = timedelta(seconds=15)


def measure():
    few, many = resolving_seconds(FEW), resolving_seconds(MANY)
    return {"resolving_s": many, "near_ties": many / few}


def resolving_seconds(votes):
    stage, chance = Stage(Texts(), replace(SETTINGS, clock_slack=timedelta(seconds=20))), Random(1)
    stage.start("trekongedommer", PLAYERS, {"hammer": "no", "day_hours": "720", "count_minutes": "600"}, None)
    for number in range(votes):
        voter, target = chance.sample(PLAYERS, 2)
        stage.clock.now += APART - timedelta(minutes=1)  # the stage adds a minute
        (stage.mail if number % 2 else stage.post)(voter, f"vote {target}")
    return min(timed(stage) for _ in range(RUNS))


def timed(stage):
    with stage.referee.store.trial():
        stage.clock.now = stage.game.phase.deadline + timedelta(minutes=1)
        began = time.process_time()
        stage.settle()
        seconds = time.process_time() - began
        assert stage.game.phase.name == "Night 1"
    return seconds
