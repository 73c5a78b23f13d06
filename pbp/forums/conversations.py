"""An inbox of conversations, which others can be invited to, read through an API."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from parsers.forums import PrivateMessage
from pbp.forums.inbox import Inbox
from pbp.forums.messages import Cursor, InboxRead, Outgoing, Sent
from pbp.forums.trouble import ForumTrouble

MAX_PAGES = 200


@dataclass(frozen=True)
class Summary:
    id: str
    newest: int
    """Marks its last message. Marks rise within a conversation."""
    last_at: datetime


@dataclass(frozen=True)
class Listing:
    """One page of conversations, the most lately active first."""

    summaries: list[Summary]
    has_next: bool
    served: datetime


@dataclass(frozen=True)
class Conversation:
    id: str
    subject: str
    readers: Mapping[str, str]
    """The names of all who can read it, by id. A group is among them as one."""
    is_open: bool
    messages: Iterator[tuple[int, PrivateMessage]]
    """With their marks, newest first, and fetched only as they are asked for."""


class ConversationInbox(Inbox):
    _attempt: tuple[str, frozenset[str]] | None = None

    def listing(self, page: int, *, sent: bool = False) -> Listing:
        """Pages count from 1. With `sent`, it has every conversation in which we have written."""
        raise NotImplementedError

    def conversation(self, conversation_id: str) -> Conversation | None:
        """None if it is gone, or we have been put out of it."""
        raise NotImplementedError

    def message(self, message_id: str) -> PrivateMessage | None:
        raise NotImplementedError

    def start(self, message: Outgoing) -> Sent:
        raise NotImplementedError

    def reply(self, message: Outgoing) -> Sent:
        raise NotImplementedError

    def end(self) -> Cursor:
        page = self.listing(1)
        return Cursor(read_at=page.served, seen={each.id: each.newest for each in page.summaries})

    def read(self, cursor: Cursor, recheck: Collection[str]) -> InboxRead:
        # A read that the board's rate limit cut short goes on from there, or a long one would never end.
        if (attempt := (str(cursor), frozenset(recheck))) != self._attempt:
            self._attempt = attempt
            self._new_in: Callable[[Summary, int], list[PrivateMessage]] = cache(self._fetch_new)
            self._again: Callable[[str], PrivateMessage | None] = cache(self.message)
        changed = self._changed(cursor)
        messages = [
            message
            for summary in changed
            for message in self._new_in(summary, cursor.seen.get(summary.id, 0))
            if not cursor.read_at or message.posted_at >= cursor.read_at
        ]
        again = {message_id: self._again(message_id) for message_id in recheck}
        self._attempt = None
        return InboxRead(
            sorted(messages, key=lambda message: message.position),
            str(
                Cursor(read_at=cursor.read_at, seen=cursor.seen | {each.id: each.newest for each in changed})
            ),
            [message for message in again.values() if message],
            [message_id for message_id in again if not again[message_id]],
        )

    def send(self, message: Outgoing) -> Sent:
        earlier = self.conversation(message.conversation) if message.conversation else None
        if earlier and earlier.is_open and set(earlier.readers) == {self.member.user_id, message.to}:
            return self.reply(message)
        return self.start(message)

    def sent_to(self, user_id: str, since: datetime) -> Iterator[PrivateMessage]:
        for summary in self._while(lambda summary: summary.last_at >= since, sent=True):
            if (conversation := self.conversation(summary.id)) and user_id in conversation.readers:
                for _, message in conversation.messages:
                    if message.posted_at < since:
                        break
                    if message.author_id == self.member.user_id:
                        yield message

    def _changed(self, cursor: Cursor) -> list[Summary]:
        return self._while(
            lambda summary: (
                summary.newest > cursor.seen.get(summary.id, 0)
                and (not cursor.read_at or summary.last_at >= cursor.read_at)
            )
        )

    def _while(self, is_wanted: Callable[[Summary], bool], *, sent: bool = False) -> list[Summary]:
        """Goes on until a page has none that is wanted."""
        found: list[Summary] = []
        for number in range(1, MAX_PAGES):
            page = self.listing(number, sent=sent)
            found += (wanted := list(filter(is_wanted, page.summaries)))
            if not (wanted and page.has_next):
                break
        else:
            raise ForumTrouble(f"the bot's conversations fill more than {MAX_PAGES} pages")
        if number > 2 or (number > 1 and wanted):  # One may have jumped to the first page meanwhile.
            found += filter(is_wanted, self.listing(1, sent=sent).summaries)
        return list({summary.id: summary for summary in found}.values())

    def _fetch_new(self, summary: Summary, seen: int) -> list[PrivateMessage]:
        if not (conversation := self.conversation(summary.id)):
            return []
        found = []
        for mark, message in conversation.messages:
            if mark <= seen:
                break
            if mark <= summary.newest and message.author_id not in (None, self.member.user_id):
                pair = message.author_id, self.member.user_id
                others = tuple(name for reader, name in conversation.readers.items() if reader not in pair)
                found.append(replace(message, subject=conversation.subject, others=others))
        return found
