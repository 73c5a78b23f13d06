"""How each game and source stands, for `pbp status` and the desk. It shows no secrets."""

from dataclasses import dataclass
from datetime import datetime

from pbp.referee import Referee, sources
from pbp.referee.play import Play
from pbp.store.records import Game, Matter, Source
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
    sources: list[Source]
    """Those of this game alone."""


def status_of(referee: Referee, game: Game) -> GameStatus:
    play, store = Play(referee, game), referee.store
    matters = [review.matter for review in play.open_reviews()]
    names = [sources.thread_of(game), sources.posting_of(game)] if game.thread else []
    return GameStatus(
        name=game.name,
        title=play.engine.title,
        phase=play.phase.name,
        over=game.over,
        paused=game.paused_at is not None,
        deadline=play.phase.deadline,
        deadline_shown=play.when(play.phase.deadline),
        hold=" ".join(plain(play.phase.hold_text).split()),
        reviews=len(matters) - matters.count(Matter.CONFIRMATION),
        confirmations=matters.count(Matter.CONFIRMATION),
        unsent=store.outbox.count("sent_at IS NULL AND game_id = ? AND recipient != ''", game.id),
        bouncing=[seat.name for seat in play.seats() if seat.bouncing],
        sources=[sources.source(store, name) for name in names],
    )


def shared_sources(referee: Referee) -> list[Source]:
    return [sources.source(referee.store, name) for name in (sources.INBOX, sources.SENDING)]
