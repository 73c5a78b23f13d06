"""One forum, as the referee sees it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from parsers.forums import Post
from parsers.forums.forum import Forum
from parsers.limits import Unreadable
from pbp.clock import Clock
from pbp.forums.account import account_kind
from pbp.forums.bookmark import Bookmark
from pbp.forums.changes import Change, Comparison, Known, ThreadRead
from pbp.forums.hosts import host_of
from pbp.forums.landed import holds_part
from pbp.forums.reading import read_end
from pbp.forums.settings import ForumSettings
from pbp.forums.site import Site
from pbp.forums.trouble import Barred, Flooded, ForumTrouble, HeldForApproval
from pbp.problem import Problem

FIRST_BACK_OFF, LONGEST_BACK_OFF = 30, 900


class Board:
    """Keeps one host's session and login. It is used by one thread at a time."""

    def __init__(self, settings: ForumSettings, clock: Clock, *, password_refused: bool = False) -> None:
        self._settings = settings
        self._clock = clock
        self._failures: Counter[str] = Counter()
        self._last_post: datetime | None = None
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
        forum = self._forum(url)
        limit = self._settings.max_length if self._settings.max_length > 0 else forum.max_length
        with self._visit():
            return forum.dialect.parts(report, limit, forum.length, links=links)

    def post(self, url: str, part: str) -> str:
        """Returns the post's link. After any trouble but Flooded, `find` it before posting it again."""
        with self._visit(f"post {url}"):
            forum, thread = self._site.locate(url)
            if not (member := self._site.member(forum, thread.base)):
                raise ForumTrouble(self._why_read_only(forum))
            seconds = self._settings.flood_seconds
            interval = timedelta(seconds=forum.flood_seconds if seconds < 0 else seconds)
            if self._last_post and timedelta() <= (since := self._clock() - self._last_post) < interval:
                raise Flooded("it is too soon after our last post", (interval - since).total_seconds())
            link = member.do(lambda account: account.post(thread, part))
        self._last_post = self._clock()
        return link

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
            self._failures[errand] += not isinstance(trouble, Flooded)
            raise trouble from None
        del self._failures[errand]


def _about_last_post(change: Change) -> str:
    post = change.post
    if post.time_slack > 3660:
        return f"The last post is by {post.author}, but its time cannot be placed: set time_zone."
    return f"The last post is by {post.author}, at {post.posted_at:%Y-%m-%d %H:%M} UTC."
