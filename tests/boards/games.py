"""A game that the real daemon runs on one of the stand-ins."""

from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from parsers.roster import Entrant
from pbp import boards
from pbp.forums.settings import ForumSettings
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME, World
from tests.players import PLAYERS, texts


@contextmanager
def day_on(kind, folder, *, rules=(), **settings):
    """Yields the world and the board, ten minutes into Day 1. `settings` go in the board's section."""
    sections = {}
    world = World(folder, sections)
    with kind(world.clock) as board:
        defaults, own = asdict(ForumSettings()), asdict(board.settings) | settings
        sections["forum games"] = {key: value for key, value in own.items() if value != defaults[key]}
        with world:
            roster = [Entrant(name, address_of(name), name) for name in PLAYERS]
            plan = Plan(NAME, "trekongedommer", roster, rules=dict(rules))
            plan = boards.with_thread(world.referee, world.config, plan, board.thread_url)
            world.create(plan, in_thread=False)
            world.clock.now += timedelta(minutes=10)
            yield world, board


def poll_after(world, *minutes):
    for gap in minutes:
        world.pass_time(minutes=gap)


def open_reviews(world):
    return world.referee.store.reviews.waiting_for_gm()


def gm_mails(world, saying):
    return [text for text in texts(world, GM) if saying in text]
