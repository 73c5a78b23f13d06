"""Adds to kept/ a database of each game in mid-phase, as this version stores it."""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from pbp.catalog import find_engine, game_ids
from pbp.referee import reviews, settling
from pbp.referee.founding import Plan
from pbp.rehearsal.world import NAME, World
from pbp.store.rows import Rows
from tests.faults.whole_game import utterances

KEPT = Path(__file__).parent / "kept"
PHASES = 3


def contents(play):
    """Reads every row, so that one which can no longer be read is found."""
    tables = {name: rows for name, rows in vars(play.store).items() if isinstance(rows, Rows)}
    return {
        "phase": play.phase.name,
        "deadline": play.phase.deadline.isoformat(),
        "facts": play.engine.facts(play.state),
        "rows": {name: len(rows.all()) for name, rows in tables.items()},
    }


def play_into_a_phase(world, kind):
    cast, chance = find_engine(kind).cast, Random(1)
    world.create(Plan(NAME, kind), cast.players)
    while (play := world.play()).phase.number <= PHASES:
        said = list(utterances(play, cast, chance))
        is_last = play.phase.number == PHASES
        for name, utterance in said[: len(said) // 2] if is_last else said:
            (world.board.post_as if utterance.in_thread else world.mail)(name, utterance.text)
            world.pass_time(minutes=2)
        if is_last:
            return
        while world.play().phase.id == play.phase.id:
            if waiting := reviews.waiting_for_gm(world.referee.store):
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
        (folder / f"{kind}.json").write_text(json.dumps(contents(world.play()), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    next_format = KEPT / str(len(list(KEPT.glob("*"))) + 1)
    next_format.mkdir(parents=True)
    for game_id in game_ids():
        keep(game_id, next_format)
