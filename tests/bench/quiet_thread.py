"""What one of the daemon's polls costs a board, when a long thread has not changed."""

import tempfile
import threading
from pathlib import Path

from pbp import boards
from pbp.daemon.forum_visits import ForumVisits
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import NAME, World
from tests.bench.games import PLAYERS

POSTS = 10_000


def measure():
    with tempfile.TemporaryDirectory() as scratch, World(Path(scratch)) as world:
        for number in range(POSTS):
            world.board.post_as("Onlooker", f"Post {number}")
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        game = world.game().record
        visits = ForumVisits(world.referee, boards.settings_for(world.config, game.thread), threading.Event())
        visits.visit(game.id)  # A daemon's first visit also logs in, and asks for robots.txt.
        world.pass_time(minutes=2)
        before = world.board.requests
        visits.visit(game.id)
        return {"quiet_poll_requests": world.board.requests - before}
