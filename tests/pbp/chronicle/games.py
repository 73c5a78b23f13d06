"""Games played through the real referee with the real dice, to be exported."""

import hashlib
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from engines.dice import Dice
from pbp.catalog import find_engine
from pbp.chronicle.export import export_game
from pbp.chronicle.record import from_json
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.orders import settling
from pbp.rehearsal.scenarios.stage import Stage
from pbp.store import Store
from pbp.texts import Texts

TEXTS = Texts()
NAME = "Rehearsal"


def pbp(folder, *arguments):
    """What the command prints, in a process whose sets have another order than ours."""
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    command = [sys.executable, "-m", "pbp", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@dataclass(frozen=True)
class Files:
    path: Path
    json: str
    page: str

    @property
    def record(self):
        return from_json(self.json)

    @property
    def fields(self):
        return json.loads(self.json)


class Game(Stage):
    def __init__(self, kind, players=None, database=None, **rules):
        super().__init__(TEXTS)
        self.cast, self._chance = find_engine(kind).cast, Random(1)
        secrets = (hashlib.sha256(b"chronicle %d" % number).digest() for number in count())
        self.referee.dice, self.referee.new_secret = Dice, lambda: next(secrets)
        self.referee.store = Store(database)
        self.start(kind, players or self.cast.players, rules, None)

    @property
    def players(self):
        return [seat.name for seat in self.game.seats()]

    def use(self, power, *args):
        with self.referee.store.transaction():
            power(self.game, *args)
        self.settle()

    def settle_reviews(self):
        while waiting := self.referee.store.reviews.waiting_for_gm():
            if waiting[0].choices:
                settling.pick(self.referee, waiting[0].id, 1)
            else:
                settling.reject(self.referee, waiting[0].id)
            self.settle()

    def close_phase(self):
        phase = self.game.phase.id
        self.settle_reviews()
        if self.game.phase.id == phase:
            self.run_to_deadline()
            self.settle_reviews()
        assert self.game.phase.id != phase

    def play_phase(self):
        """The game's simulated players speak, and the GM takes every first reading and suggested ruling."""
        phase = self.game.phase.id
        for name in (name for name in self.cast.players if name in self.players):
            for said in self._words_of(name):
                (self.post if said.in_thread else self.mail)(name, said.text)
                self.settle_reviews()
                if self.game.phase.id != phase:
                    return
        self.close_phase()

    def play_to(self, number):
        while not self.game.over and self.game.phase.number < number:
            self.play_phase()

    def finish(self, most_phases=400):
        self.play_to(most_phases + 1)
        if not self.game.over:
            self.use(end_game)

    def export(self, folder):
        written = export_game(self.referee, NAME, folder)
        return Files(written.json, written.json.read_text("utf-8"), written.page.read_text("utf-8"))

    def _words_of(self, name):
        game = self.game
        if game.signup:
            return self.cast.entry(game.state.table, name, self._chance)
        return self.cast.speak(name, game.view(name), self._chance)
