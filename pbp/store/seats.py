"""Who sits at each game."""

from datetime import datetime
from enum import StrEnum, auto

from msgspec import field

from pbp.store.messages import Medium
from pbp.store.rows import Record, Rows


class Standing(StrEnum):
    JOINING = auto()
    PLAYING = auto()
    WAITING = auto()
    REMOVED = auto()


class Seat(Record, kw_only=True):
    game_id: int
    name: str
    taken_over_by: str = ""
    address: str = ""
    forum_account: str = ""
    forum_id: str = ""
    account_guessed: bool = False
    """The account only shares the player's name, so it is told nothing in private."""
    channel: Medium = Medium.MAIL
    """The player's choice, where they have both."""
    key: str
    standing: Standing = Standing.JOINING
    confirmed: bool = True
    """Whether the address is known to be the player's."""
    mails: int = 0
    """How many mails the seat has been sent. It numbers them, and counts nobody else's."""
    last_notice: int | None = None
    """The number of the last phase whose opening it was mailed."""
    away_until: datetime | None = None
    quiet_since: datetime | None = None
    """Its last post or prod, moved on by any time in which it could not post."""
    prods: int = 0
    """For silence in the thread."""
    ready_in: int | None = None
    bouncing: bool = False
    """What we send it does not arrive."""
    missed: list[str] = field(default_factory=list)


class Seats(Rows[Seat]):
    def of_game(self, game_id: int, *standings: Standing) -> list[Seat]:
        """In the order of their coming. With no standings, all of them."""
        seats = self._where("game_id = ? ORDER BY id", game_id)
        return [seat for seat in seats if not standings or seat.standing in standings]

    def by_name(self, game_id: int) -> list[Seat]:
        return self._where("game_id = ? ORDER BY name COLLATE NOCASE", game_id)

    def not_removed(self, game_id: int) -> list[Seat]:
        return self._where("game_id = ? AND standing != ?", game_id, Standing.REMOVED)

    def at_address(self, address: str) -> list[Seat]:
        """In any game, but for those that were removed."""
        return self._readable(
            "address = ? AND address != '' AND standing != ? ORDER BY id", address, Standing.REMOVED
        )

    def with_account(self, board: str, user_id: str) -> list[Seat]:
        """In any game that uses this forum's private messages, but for those that were removed."""
        there = "(SELECT board FROM games WHERE games.id = game_id) = ?"
        where = f"forum_id = ? AND forum_id != '' AND standing != ? AND {there} ORDER BY id"
        return self._readable(where, user_id, Standing.REMOVED, board)

    def any_with_address(self, game_id: int) -> bool:
        return self._exists("game_id = ? AND address != '' AND standing != ?", game_id, Standing.REMOVED)

    def with_key(self, key: str) -> Seat | None:
        return self._first("key = ? AND standing != ?", key, Standing.REMOVED)

    def posting(self, seat: Seat, since: datetime) -> tuple[int, datetime | None, str]:
        """How many posts it has made since then, and the time and address of its last of all."""
        sql = "SELECT coalesce(sum(at >= ?), 0), max(at), link FROM messages WHERE seat_id = ? AND medium = ?"
        count, at, link = self._run(sql, since, seat.id, Medium.POST).fetchone()
        return count, datetime.fromisoformat(at) if at else None, link or ""

    def count_mail(self, seat: Seat) -> None:
        """Counted in the row, since another copy of the record may have had a mail since it was loaded."""
        self._run("UPDATE seats SET mails = mails + 1 WHERE id = ?", seat.id)  # RETURNING is slower
        (seat.mails,) = self._column("mails", "id = ?", seat.id)
