"""How each game and source stands, for `pbp status` and the desk. It shows no secrets."""

from dataclasses import dataclass
from datetime import datetime

from pbp.referee import Referee, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.sources import sending
from pbp.store.games import Game
from pbp.store.reviews import ReviewKind
from pbp.store.sources import Source
from pbp.texts.plain import plain


@dataclass(frozen=True)
class GameStatus:
    name: str
    title: str
    phase: str
    over: bool
    paused: bool
    deadline: datetime
    deadline_shown: str
    hold: str
    reviews: int
    confirmations: int
    unsent: int
    bouncing: list[str]
    refusing: list[str]
    """Their private messages are off, or their inbox is full."""
    sources: list[Source]
    """Those of this game alone."""


def status_of(referee: Referee, record: Game) -> GameStatus:
    game, store = LoadedGame(referee, record), referee.store
    kinds = [review.kind for review in game.open_reviews()]
    unreached = [seat for seat in game.seats() if seat.bouncing]
    return GameStatus(
        name=record.name,
        title=game.engine.title,
        phase=game.phase.name,
        over=record.over,
        paused=record.paused_at is not None,
        deadline=game.phase.deadline,
        deadline_shown=game.when(game.phase.deadline),
        hold=" ".join(plain(game.phase.hold_text).split()),
        reviews=len(kinds) - kinds.count(ReviewKind.CONFIRMATION),
        confirmations=kinds.count(ReviewKind.CONFIRMATION),
        unsent=store.outbox.count_unsent(record.id),
        bouncing=[seat.name for seat in unreached if seat.address],
        refusing=[seat.name for seat in unreached if not seat.address],
        sources=[store.sources.named(name) for name in sources.names_for(store, record)],
    )


def shared_sources(referee: Referee) -> list[Source]:
    named, boards = referee.store.sources.named, sources.boards_in_use(referee)
    mail = [named(sources.INBOX), named(sources.SENDING), *sending.failures(referee)]
    forums = [named(name(board)) for board in boards for name in (sources.inbox_at, sources.sending_at)]
    crowded = [source for board in boards if (source := named(sources.room_at(board))).failing_since]
    return (mail if referee.settings.address else []) + forums + crowded
