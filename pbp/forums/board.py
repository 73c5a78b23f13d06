"""One forum, as the referee sees it."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from parsers.forums import Post
from parsers.forums.forum import Forum
from parsers.limits import Unreadable
from pbp.clock import Clock
from pbp.forums.account import account_kind
from pbp.forums.bookmark import Bookmark
from pbp.forums.changes import Change, Comparison, Known, ThreadRead
from pbp.forums.hosts import host_of
from pbp.forums.inbox import Inbox
from pbp.forums.landed import holds_part
from pbp.forums.messages import Cursor, InboxRead, Outgoing, Sent
from pbp.forums.reading import read_end
from pbp.forums.settings import ForumSettings
from pbp.forums.site import Site
from pbp.forums.trouble import (
    Barred,
    Flooded,
    ForumTrouble,
    HeldForApproval,
    MayNotLock,
    MayNotSend,
    MessageRefused,
    UnknownUser,
)
from pbp.problem import Problem

FIRST_BACK_OFF, LONGEST_BACK_OFF = 30, 900
CLOCKS_APART = timedelta(minutes=5)
"""How far the board's clock may be behind ours."""

T = TypeVar("T")


class Poster(NamedTuple):
    id: str
    name: str
    posts: tuple[Post, ...]


class Board:
    """Keeps one host's session and login. It is used by one thread at a time."""

    def __init__(self, settings: ForumSettings, clock: Clock, *, password_refused: bool = False) -> None:
        self._settings = settings
        self._clock = clock
        self._failures: Counter[str] = Counter()
        self._last_wrote: dict[str, datetime] = {}
        """By what flood control counts apart."""
        with self._visit():
            self._site = Site(settings, clock, password_refused=password_refused)

    @property
    def login_trouble(self) -> ForumTrouble | None:
        """Why we read as a guest, although there is an account."""
        return next(filter(None, (member.trouble for member in self._site.members)), None)

    def normal_url(self, url: str) -> str:
        """The one address of the thread, from any of its pages or a link to a post."""
        url = url.strip().strip("<>")
        if not host_of(url):
            raise Problem(f"{url!r} is not a thread's address: it should start with https://")
        if self._settings.url.startswith("https:") and host_of(url) == host_of(self._settings.url):
            url = "https:" + url.partition(":")[2]
        with self._visit():
            return self._site.locate(url)[1].url

    def read(self, url: str, bookmark: str, known: Known) -> ThreadRead:
        """What has changed from the bookmark to the thread's end. A read is complete, or it raises."""
        old = Bookmark.parse(bookmark)
        with self._visit(f"read {url}"):
            reading = read_end(self._site, url, old, old.anchor)
        cached_at = reading.as_of if reading.age else None
        comparison = Comparison(self._forum(url), old.origin, old.read_at, reading.ended, cached_at)
        return ThreadRead(
            comparison.changes(reading.stretch, known), reading.bookmark(old.origin), reading.age
        )

    def end_of(self, url: str) -> ThreadRead:
        """The last few posts alone. Reads from its bookmark ignore all that came before them."""
        if self._settings.by_hand:
            return ThreadRead([], str(Bookmark()))
        with self._visit():
            reading = read_end(self._site, url, Bookmark(), None)
        origin = reading.stretch.whole_from
        changes = [Change("new", post) for post in reading.stretch.posts if post.position >= origin]
        return ThreadRead(changes, reading.bookmark(origin), reading.age)

    def posts(self, url: str) -> list[Post]:
        """The whole thread as it stands."""
        with self._visit():
            return list(read_end(self._site, url, Bookmark(), 0).stretch.posts)

    def can_post(self, url: str) -> bool:
        with self._visit():
            forum, thread = self._site.locate(url)
        return bool(thread.id and self._site.member(forum, thread.base))

    def parts(self, url: str, report: str, *, links: bool = True) -> list[str]:
        """A report in the forum's own markup, as posts that fit its limit."""
        return self._parts(self._forum(url), report, links)

    def post(self, url: str, part: str) -> str:
        """Returns the post's link. After any trouble but Flooded, `find` it before posting it again."""
        with self._visit(f"post {url}"):
            forum, thread = self._site.locate(url)
            if not (member := self._site.member(forum, thread.base)):
                raise ForumTrouble(self._why_read_only(forum))
            with self._paced(forum, "post"):
                return member.do(lambda account: account.post(thread, part))

    def find(self, url: str, part: str, bookmark: str) -> str | None:
        """The link to a part that we posted after the bookmark, if it did land."""
        old = Bookmark.parse(bookmark)
        with self._visit():
            stretch = read_end(self._site, url, old, old.anchor).stretch
        forum = self._forum(url)
        for post in reversed(stretch.posts):
            if post.position >= old.anchor and self.is_ours(post) and holds_part(post, part, forum):
                return post.link
        if any(self.is_ours(post) and holds_part(post, part, forum) for post in stretch.held):
            raise HeldForApproval
        return None

    def posters(self, url: str) -> list[Poster]:
        """The members who have posted in the thread, but for us, in the order of their first posts."""
        by_author: dict[str, list[Post]] = {}
        for post in self.posts(url):
            if post.author_id and not self.is_ours(post):
                by_author.setdefault(post.author_id, []).append(post)
        return [Poster(user_id, posts[-1].author, tuple(posts)) for user_id, posts in by_author.items()]

    def can_lock(self, url: str) -> bool:
        with self._visit():
            forum, thread = self._site.locate(url)
            member = self._site.member(forum, thread.base) if thread.id else None
            return bool(member and member.do(lambda account: account.can_lock(thread)))

    def set_locked(self, url: str, locked: bool) -> None:
        with self._visit(f"lock {url}"):
            forum, thread = self._site.locate(url)
            if not thread.id or not (member := self._site.member(forum, thread.base)):
                raise MayNotLock
            member.do(lambda account: account.set_locked(thread, locked))

    def has_messages(self) -> bool:
        with self._visit():
            return self._site.inbox() is not None

    def inbox_end(self) -> str:
        """Reads from this cursor ignore, and never delete, all that is there now."""
        return str(self._in_inbox("read", lambda inbox: inbox.end()))

    def read_messages(self, cursor: str, recheck: Collection[str] = ()) -> InboxRead:
        """Messages that the cursor has passed may be deleted to make room, so they must have been stored.

        `recheck` has the ids of earlier messages, to be looked at again for edits and withdrawals.
        """
        return self._in_inbox("read", lambda inbox: inbox.read(Cursor.parse(cursor), recheck))

    def message_parts(self, text: str, *, links: bool = True) -> list[str]:
        with self._visit():
            forum = self._inbox().forum
        return self._parts(forum, text, links)

    def can_attach(self) -> bool:
        return self._in_inbox("attach", lambda inbox: inbox.can_attach())

    def send_message(self, message: Outgoing) -> Sent:
        """After any trouble but Flooded or MessageRefused, `find_message` before sending it again."""

        def send(inbox: Inbox) -> Sent:
            if not message.to.isdecimal():
                raise UnknownUser(f"{message.to!r} is not a user id")
            with self._paced(inbox.forum, "post" if inbox.forum.floods_as_one else "message"):
                return inbox.send(message)

        return self._in_inbox("send", send)

    def find_message(self, message: Outgoing, since: datetime, known: Container[str] = ()) -> Sent | None:
        """The message that we first tried at that time, if it did land. `known` has the ids of others."""

        def find(inbox: Inbox) -> Sent | None:
            for ours in inbox.sent_to(message.to, since - CLOCKS_APART):
                if ours.id not in known and holds_part(ours, message.part, inbox.forum):
                    return Sent(ours.id, ours.conversation, ours.link)
            return None

        return self._in_inbox("find", find)

    def check_messages(self, subject: str, text: str, to: str = "") -> list[str]:
        """Reads the inbox, and sends a message to this user or to ourselves. Returns what it found."""
        self.inbox_end()
        found = ["The bot's private messages can be read."]
        inbox, began = self._inbox(), self._clock()
        if not (to or inbox.writes_to_itself):
            return [*found, f"None was sent, since {inbox.forum.title} lets nobody write to themselves."]
        message = Outgoing(to or inbox.member.user_id or "", subject, self.message_parts(text)[0])
        try:
            self.send_message(message)
        except Flooded as flooded:
            time.sleep(flooded.retry_after)
            self.send_message(message)
        if not self.find_message(message, began):
            raise ForumTrouble("the board took a private message from the bot, but does not show it")
        whom = f"user {to}" if to else "the bot itself"
        pictures = "attached" if self.can_attach() else "sent as text"
        return [*found, f"One was sent to {whom}, and found again.", f"Maps will be {pictures}."]

    def is_ours(self, post: Post) -> bool:
        if ours := {member.user_id for member in self._site.members if member.user_id}:
            return post.author_id in ours
        return post.author_id is not None and post.author.casefold() == self._settings.user.casefold()

    def user_id(self, account: str) -> str | None:
        """The id behind a roster's forum account: a name, an id or a profile's address."""
        account = account.strip()
        if account.isdecimal():
            return account
        with self._visit():
            forum, base = self._site.front()
            if not forum:
                return None
            if host_of(account):
                if found := forum.user_id(account):
                    return found
                account = forum.user_name(account)
            member = self._site.member(forum, base)
            name = account.removeprefix("@")
            try:
                return member.do(lambda ours: ours.user_id(name)) if member and name else None
            except Barred:
                return None

    def check(self, url: str | None = None) -> list[str]:
        """Logs in, reads the thread and opens its reply form. Returns what it found, or raises."""
        if self._settings.by_hand:
            return ["The board is not visited: the GM pastes its posts in, and is mailed each report."]
        with self._visit():
            forum, thread = self._site.locate(url) if url else (None, None)
            forum, base = (forum, thread.base) if thread else self._site.front()
            if not forum:
                return ["The front page is of no known forum software."]
            found = [f"The software is {forum.title}."]
            if member := self._site.member(forum, base):
                member.do(lambda account: account.try_reply(thread) if thread else None)
                found.append(f"Logged in as user {member.user_id}.")
            else:
                found.append(f"Reports are mailed to the GM to paste: {self._why_read_only(forum)}.")
        if url:
            found += map(_about_last_post, self.end_of(url).changes[-1:])
        return found

    def _forum(self, url: str) -> Forum:
        with self._visit():
            return self._site.locate(url)[0]

    def _parts(self, forum: Forum, text: str, links: bool) -> list[str]:
        limit = self._settings.max_length if self._settings.max_length > 0 else forum.max_length
        with self._visit():
            return forum.dialect.parts(text, limit, forum.length, links=links)

    def _inbox(self) -> Inbox:
        if not (inbox := self._site.inbox()):
            raise MayNotSend("private messages need an account on phpBB, MyBB, XenForo or Discourse")
        return inbox

    def _in_inbox(self, errand: str, step: Callable[[Inbox], T]) -> T:
        with self._visit(f"{errand} messages"):
            inbox = self._inbox()
            try:
                return inbox.member.do(lambda _: step(inbox))
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise ForumTrouble(
                    f"the board's answer is not laid out as expected ({error!r:.80})"
                ) from None

    @contextmanager
    def _paced(self, forum: Forum, kind: str) -> Iterator[None]:
        seconds = self._settings.flood_seconds
        interval = timedelta(seconds=forum.flood_seconds if seconds < 0 else seconds)
        last = self._last_wrote.get(kind)
        if last and timedelta() <= (since := self._clock() - last) < interval:
            raise Flooded(f"it is too soon after our last {kind}", (interval - since).total_seconds())
        yield
        self._last_wrote[kind] = self._clock()

    def _why_read_only(self, forum: Forum) -> str:
        kind = account_kind(forum)
        return f"posting needs {' and '.join(kind.needs)} in the config" if kind else "pbp cannot post there"

    @contextmanager
    def _visit(self, errand: str = "") -> Iterator[None]:
        """Makes all trouble a ForumTrouble, whose wait doubles each time that the same errand fails."""
        try:
            yield
        except (ForumTrouble, Unreadable) as error:
            trouble = error if isinstance(error, ForumTrouble) else ForumTrouble(str(error))
            back_off = min(FIRST_BACK_OFF * 2 ** self._failures[errand], LONGEST_BACK_OFF)
            trouble.retry_after = trouble.retry_after or back_off
            self._failures[errand] += not isinstance(trouble, Flooded | MessageRefused)
            raise trouble from None
        del self._failures[errand]


def _about_last_post(change: Change) -> str:
    post = change.post
    if post.time_slack > 3660:
        return f"The last post is by {post.author}, but its time cannot be placed: set time_zone."
    return f"The last post is by {post.author}, at {post.posted_at:%Y-%m-%d %H:%M} UTC."
