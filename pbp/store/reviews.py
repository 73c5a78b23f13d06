"""What waits, or has waited, for the GM or for a sender's yes."""

from datetime import datetime
from enum import StrEnum, auto

from parsers.orders.order import Order
from parsers.orders.reading import Kind
from pbp.store.rows import Record, Rows


class ReviewKind(StrEnum):
    ORDER = auto()
    EDIT = auto()
    TIME = auto()
    TIE = auto()
    CONFIRMATION = auto()
    SIGNUP = auto()
    RULING = auto()
    APPROVAL = auto()
    UNREADABLE = auto()


class Holding(StrEnum):
    """Whether a review holds its phase's deadline."""

    IF_IT_MATTERS = auto()
    ALWAYS = auto()  # since whether it matters is a secret
    NEVER = auto()


class Review(Record, kw_only=True):
    kind: ReviewKind
    game_id: int | None = None
    phase_id: int | None = None
    seat_id: int | None = None
    message_id: int | None = None
    opened_at: datetime
    why: str
    """Why it needs the GM, in our markup."""
    text: str = ""
    span: tuple[int, int] = (0, 0)
    nickname: str = ""
    """The typed name that fitted nobody."""
    readings: tuple[tuple[Order, ...], ...] = ()
    choices: tuple[str, ...] = ()
    """What the GM can pick, in words, likeliest first."""
    key: str = ""
    """Tells a ruling or a tie from the phase's others."""
    told: bool = False
    closed_at: datetime | None = None
    outcome: str = ""
    stretches: tuple[tuple[Kind, int, int], ...] = ()
    """What each part of `text` was read as."""
    hold: Holding = Holding.IF_IT_MATTERS
    draft: str = ""
    """A ruling by mail that waits for the GM's "send"."""

    @property
    def is_unconfirmed(self) -> bool:
        return self.kind is ReviewKind.CONFIRMATION and self.closed_at is None

    @property
    def put_to_sender(self) -> bool:
        """An order's review has a span only if its words were in doubt, which their writer can settle."""
        return self.kind is ReviewKind.CONFIRMATION or (self.kind is ReviewKind.ORDER and self.span != (0, 0))


class Reviews(Rows[Review]):
    # "+closed_at" keeps SQLite from the index of every game's open reviews.

    def open_in(self, phase_id: int) -> list[Review]:
        return self._where("phase_id = ? AND +closed_at IS NULL ORDER BY id", phase_id)

    def open_for_seat(self, phase_id: int, seat_id: int) -> list[Review]:
        return self._where("phase_id = ? AND seat_id = ? AND +closed_at IS NULL", phase_id, seat_id)

    def closed_in(self, phase_id: int) -> list[Review]:
        return self._where("phase_id = ? AND +closed_at NOT NULL ORDER BY id", phase_id)

    def ties_in(self, phase_id: int) -> list[Review]:
        return self._where("phase_id = ? AND kind = ?", phase_id, ReviewKind.TIE)

    def waiting_for_gm(self) -> list[Review]:
        """Oldest first. A confirmation waits for its sender, not for the GM."""
        return self._readable("closed_at IS NULL AND kind != ? ORDER BY id", ReviewKind.CONFIRMATION)

    def waiting_for_senders(self) -> list[Review]:
        return self._readable("closed_at IS NULL AND kind = ? ORDER BY id", ReviewKind.CONFIRMATION)

    def untold(self) -> list[Review]:
        """Those that the GM has yet to be mailed about."""
        reviews = self._readable("closed_at IS NULL AND told = 0 AND kind != ?", ReviewKind.CONFIRMATION)
        return sorted(reviews, key=lambda review: (review.game_id or 0, review.id))

    def messages_put_to_gm(self, game_id: int) -> set[int]:
        where = "game_id = ? AND kind != ? AND message_id NOT NULL"
        return set(self._column("message_id", where, game_id, ReviewKind.CONFIRMATION))
