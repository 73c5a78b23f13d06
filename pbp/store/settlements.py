"""What the GM changed by settling a review, kept so that it can be undone."""

from datetime import datetime

from msgspec import Struct, field

from parsers.orders.order import Order
from pbp.store.inputs import Input
from pbp.store.rows import Record, Rows
from pbp.store.seats import Standing


class Traces(Struct, kw_only=True):
    """All that settling a review can touch. Of the lists, only what differs is stored."""

    inputs: list[Input] = field(default_factory=list)
    open_reviews: list[int] = field(default_factory=list)
    nicknames: list[int] = field(default_factory=list)
    last_outgoing: int
    paused_at: datetime | None = None
    orders: tuple[Order, ...] = ()
    """Those that the message in doubt stood for."""
    standing: Standing | None = None
    taken_over_by: str = ""


class Settlement(Record, kw_only=True):
    review_id: int
    phase_id: int
    before: Traces
    after: Traces


class Settlements(Rows[Settlement]):
    def of_review(self, review_id: int) -> Settlement | None:
        return self._first("review_id = ?", review_id)

    def in_open_phases(self) -> list[Settlement]:
        """The latest first."""
        return self._where("phase_id IN (SELECT phase_id FROM games WHERE NOT over) ORDER BY id DESC")
