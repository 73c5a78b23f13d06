"""Adds to kept/ a database of each game in mid-phase, as this version stores it."""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from pbp.catalog import find_engine, game_ids
from pbp.referee.gm.new_game import Plan
from pbp.referee.orders import settling
from pbp.rehearsal.world import NAME, World
from pbp.store.rows import Rows
from tests.faults.whole_game import utterances

KEPT = Path(__file__).parent / "kept"
PHASES = 3


def contents(game):
    """Reads every row, so that one which can no longer be read is found."""
    tables = {name: rows for name, rows in vars(game.store).items() if isinstance(rows, Rows)}
    return {
        "phase": game.phase.name,
        "deadline": game.phase.deadline.isoformat(),
        "facts": game.engine.facts(game.state),
        "rows": {name: len(rows.all()) for name, rows in tables.items()},
    }


def play_into_a_phase(world, kind):
    cast, chance = find_engine(kind).cast, Random(1)
    world.create(Plan(NAME, kind), cast.players)
    while (game := world.game()).phase.number <= PHASES:
        said = list(utterances(game, cast, chance))
        is_last = game.phase.number == PHASES
        for name, utterance in said[: len(said) // 2] if is_last else said:
            (world.board.post_as if utterance.in_thread else world.mail)(name, utterance.text)
            world.pass_time(minutes=2)
        if is_last:
            return
        while world.game().phase.id == game.phase.id:
            if waiting := world.referee.store.reviews.waiting_for_gm():
                settling.pick(world.referee, waiting[0].id, 1)
                world.pass_time(minutes=2)
            else:
                world.run_to_close()


def keep(kind, folder):
    with tempfile.TemporaryDirectory() as scratch, World(Path(scratch)) as world:
        play_into_a_phase(world, kind)
        world.referee.store.back_up(copy := Path(scratch) / "copy.db")
        with closing(sqlite3.connect(copy)) as db:  # one map shows the format, and the rest are bulk
            last_map = "SELECT max(id) FROM outbox WHERE picture NOT NULL"
            db.executescript(f"UPDATE outbox SET picture = NULL WHERE id < ({last_map}); VACUUM")
        (folder / f"{kind}.db.xz").write_bytes(lzma.compress(copy.read_bytes()))
        (folder / f"{kind}.json").write_text(json.dumps(contents(world.game()), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    next_format = KEPT / str(len(list(KEPT.glob("*"))) + 1)
    next_format.mkdir(parents=True)
    for game_id in game_ids():
        keep(game_id, next_format)
