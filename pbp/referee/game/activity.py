"""How much each player posts in the thread."""

from dataclasses import dataclass
from datetime import datetime

from pbp.referee.game.loaded import LoadedGame
from pbp.store.seats import Seat, Standing


@dataclass(frozen=True)
class Activity:
    seat: Seat
    posts: int
    """In the present phase."""
    last_at: datetime | None
    last_link: str


def activity_in(game: LoadedGame) -> list[Activity]:
    """Of the living players, in alphabetical order."""
    phases = [game.phase, *(phase for phase in game.past_phases()[::-1] if game.continues(phase))]
    return [Activity(seat, *game.store.seats.posting(seat, phases[-1].opened_at)) for seat in talkers(game)]


def talkers(game: LoadedGame) -> list[Seat]:
    present = game.present
    if present is None or not game.thread:
        return []
    return [
        seat for seat in game.seats() if seat.standing is Standing.PLAYING and seat.name not in present.out
    ]
