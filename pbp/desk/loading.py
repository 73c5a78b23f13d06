"""Loads games one at a time, so that one that can't be loaded takes no other's page down."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame


@dataclass(frozen=True)
class Broken:
    id: int
    name: str
    why: str
    over: bool


@dataclass
class Loaded:
    games: dict[int, LoadedGame] = field(default_factory=dict)
    broken: list[Broken] = field(default_factory=list)

    @property
    def running(self) -> list[LoadedGame]:
        return [game for game in self.games.values() if not game.over]


def load_games(referee: Referee, ids: Iterable[int] | None = None) -> Loaded:
    """With no ids, all of them."""
    loaded = Loaded()
    for game_id in referee.store.games.ids() if ids is None else ids:
        record = None
        try:
            if record := referee.store.games.find(game_id):
                game = LoadedGame(referee, record)
                if not game.over:
                    _ = game.state, game.seats()
                loaded.games[game_id] = game
        except sqlite3.OperationalError:
            raise
        except Exception as fault:  # any other fault's message may quote a role
            why = str(fault) if isinstance(fault, Problem) else type(fault).__name__
            loaded.broken.append(
                Broken(game_id, referee.store.games.name_of(game_id), why, bool(record and record.over))
            )
    return loaded
