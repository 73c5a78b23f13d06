"""How much mail one seat can cause in a day."""

from datetime import datetime, timedelta

from pbp.referee.game.loaded import LoadedGame
from pbp.store.seats import Seat

DAY = timedelta(days=1)


def spend(game: LoadedGame, seat: Seat, what: str, limit: int) -> int:
    """Uses one, and returns how many are left: 0 if it was the last, and less if there was none."""
    memo = f"{what} of seat {seat.id}"
    since, _, used = game.store.memos.recall(memo).partition(" ")
    if not since or not timedelta() <= game.now - datetime.fromisoformat(since) < DAY:
        since, used = game.now.isoformat(), "0"
    game.store.memos.remember(memo, f"{since} {int(used) + 1}")
    return limit - int(used) - 1
