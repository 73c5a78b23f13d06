"""Whether pbp is doing its work: in detail for the GM, and in counts for a monitor."""

from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, jsonify
from werkzeug import Response

from pbp.daemon.clock_watch import is_running, last_seen
from pbp.desk.context import Desk, this_desk
from pbp.desk.loading import Loaded, load_games
from pbp.referee import sources
from pbp.store.outbox import Purpose
from pbp.store.sources import Source

pages = Blueprint("health", __name__)


@dataclass(frozen=True)
class Health:
    last_seen: datetime | None
    running: bool
    troubles: list[str]
    failing: list[Source]
    failed_deliveries: int
    """No alarm by itself: a player's dead address is for the GM to mend, and they are told by mail."""
    gm_unreachable: bool
    broken_games: int

    @property
    def good(self) -> bool:
        return self.running and not (
            self.troubles or self.failing or self.gm_unreachable or self.broken_games
        )


def health_of(desk: Desk, loaded: Loaded) -> Health:
    referee, seen = desk.referee, last_seen(desk.referee)
    failed = referee.store.outbox.failed()
    return Health(
        last_seen=seen,
        running=is_running(referee),
        troubles=desk.troubles(),
        failing=sources.failing(referee),
        failed_deliveries=len(failed),
        gm_unreachable=any(letter.purpose is Purpose.GM for letter in failed),
        broken_games=sum(not game.over for game in loaded.broken),
    )


@pages.get("/health")
def health() -> tuple[Response, int]:
    """Anyone may ask, and a source's name or error can name a game or a player, so these are only counted."""
    found = health_of(this_desk(), load_games(this_desk().referee))
    answer = jsonify(
        ok=found.good,
        daemon_running=found.running,
        daemon_troubles=len(found.troubles),
        failing_sources=len(found.failing),
        failed_deliveries=found.failed_deliveries,
        gm_unreachable=found.gm_unreachable,
        waiting_on_cap=any(source.name == sources.CAP for source in found.failing),
        broken_games=found.broken_games,
    )
    return answer, 200 if found.good else 503
