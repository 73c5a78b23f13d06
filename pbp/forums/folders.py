"""An inbox of single messages in folders that can fill up, read from its pages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from parsers.forums import PrivateMessage
from pbp.forums.inbox import Inbox
from pbp.forums.messages import Cursor, InboxRead
from pbp.forums.trouble import ForumTrouble, OurBoxFull

MAX_PAGES = 200
TIDY_AT, WARN_AT = 50, 80
"""Percent full."""
NO_ROOM = "pbp can make no more room: log in as the bot, and delete old private messages"


@dataclass(frozen=True)
class Row:
    id: int
    user_id: str | None
    """Its sender, or in a folder of sent messages its recipient."""
    withdrawn: bool = False
    """Only its trace is left."""


@dataclass(frozen=True)
class Listing:
    """One page of a folder, newest first."""

    rows: list[Row]
    next: str
    served: datetime
    percent_full: int = 0
    holds_back: bool = False
    """New messages wait outside the folder, until there is room for all of them."""


class FolderInbox(Inbox):
    received = ""
    sent: tuple[str, ...] = ()
    """The folders' addresses, under the board's."""
    _tidied: tuple[int, int, bool] | None = None
    """How things stood when room was last made. Until that changes, there is no more to be made."""

    def listing(self, url: str) -> Listing:
        raise NotImplementedError

    def message(self, number: int) -> PrivateMessage | None:
        """None if it is gone."""
        raise NotImplementedError

    def delete(self, numbers: Collection[int]) -> None:
        raise NotImplementedError

    def spare(self, cursor: Cursor) -> list[int]:
        """The messages that can be deleted with nothing lost."""
        return [row.id for row in self.rows(self.received) if cursor.origin < row.id <= cursor.last]

    def end(self) -> Cursor:
        page = self.listing(self.base + self.received)
        last = max((row.id for row in page.rows), default=0)
        return Cursor(last, last, page.served)

    def read(self, cursor: Cursor, recheck: Collection[str]) -> InboxRead:
        """A message can't be changed or withdrawn once we have opened it, so none is checked again."""
        page = self._with_room(cursor)
        opened: dict[int, PrivateMessage | None] = {}
        while True:
            rows = [row for row in self._rows_from(page, cursor.last) if row.id > cursor.last]
            if any(row.id in opened and not opened[row.id] for row in rows):
                raise ForumTrouble("the board lists a private message that it does not show")
            wanted = [row.id for row in rows if not row.withdrawn and row.id not in opened]
            opened |= {number: self.message(number) for number in wanted}
            if all(opened[number] for number in wanted):
                break
            page = self.listing(self.base + self.received)  # A withdrawal has shifted the pages.
        messages = [
            _within(message, cursor.read_at, page.served)
            for _, message in sorted(opened.items())
            if message and message.author_id not in (None, self.member.user_id)
        ]
        last = max((row.id for row in rows), default=cursor.last)
        if page.holds_back and last == cursor.last:
            raise OurBoxFull(f"the bot's inbox is full, and the board holds new messages back; {NO_ROOM}")
        is_stuck = page.percent_full >= WARN_AT and not rows
        return InboxRead(
            messages,
            str(Cursor(last, cursor.origin, cursor.read_at if page.holds_back else page.served)),
            warning=f"the bot's inbox is {page.percent_full}% full, and {NO_ROOM}" if is_stuck else "",
            complete=not page.holds_back,
        )

    def sent_to(self, user_id: str, since: datetime) -> Iterator[PrivateMessage]:
        for folder in self.sent:
            for row in self.rows(folder):
                if row.user_id in (user_id, None) and (message := self.message(row.id)):
                    if message.latest < since:
                        break
                    yield message

    def rows(self, folder: str) -> Iterator[Row]:
        return self._rows_from(self.listing(self.base + folder), 0)

    def _rows_from(self, page: Listing, last: int) -> Iterator[Row]:
        """Goes on until a page has nothing after `last`, since those of one second are in any order."""
        for _ in range(MAX_PAGES):
            yield from page.rows
            if not page.next or all(row.id <= last for row in page.rows):
                return
            page = self.listing(page.next)
        raise ForumTrouble(f"the bot's private messages fill more than {MAX_PAGES} pages")

    def _with_room(self, cursor: Cursor) -> Listing:
        page = self.listing(self.base + self.received)
        is_crowded = page.holds_back or page.percent_full > TIDY_AT
        if not is_crowded or self.account.settings.keep_messages or _standing(cursor, page) == self._tidied:
            return page
        if numbers := self.spare(cursor):
            self.delete(numbers)
            page = self.listing(self.base + self.received)
        self._tidied = _standing(cursor, page)
        return page


def _standing(cursor: Cursor, page: Listing) -> tuple[int, int, bool]:
    return cursor.last, page.percent_full, page.holds_back


def _within(message: PrivateMessage, after: datetime | None, before: datetime) -> PrivateMessage:
    """It came between two reads, which may say more than a time shown to the minute."""
    earliest = max(message.posted_at, after or message.posted_at)
    latest = min(message.latest, before + timedelta(seconds=1))
    if earliest > latest:
        return message
    return replace(message, posted_at=earliest, time_slack=int((latest - earliest).total_seconds()))
