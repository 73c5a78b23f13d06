"""Works out a board's software and its threads' addresses, and fetches its pages."""

from copy import copy
from functools import partial
from urllib.parse import urldefrag

from parsers.forums import ThreadPage
from parsers.forums.forum import Forum, Thread
from parsers.forums.page import LoginWall, forum_named, read_source, recognise, why_no_thread, with_selectors
from parsers.forums.software import forums
from parsers.forums.source import Source
from pbp.clock import Clock
from pbp.forums.account import account_kind
from pbp.forums.caches import Caches
from pbp.forums.inbox import Inbox, inbox_kind
from pbp.forums.member import Member
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import ForumTrouble, NoSuchPage, NotShown
from pbp.forums.visitor import Answer, Visitor


class Site:
    def __init__(self, settings: ForumSettings, clock: Clock, *, password_refused: bool) -> None:
        self.settings = settings
        self._base = settings.url.removesuffix("index.php").rstrip("/") + "/"
        self._visitor = Visitor(settings, clock)
        self._caches = Caches(self._visitor)
        self._clock = clock
        self._password_refused = password_refused
        self._named = forum_named(settings.software) if settings.software else None
        self._threads: dict[str, tuple[Forum, Thread]] = {}
        self._members: dict[tuple[str, str], Member] = {}
        self._inboxes: dict[Member, Inbox] = {}
        self._latest: dict[tuple[Forum, Member | None], tuple[bytes, ThreadPage]] = {}
        """Each thread has a Forum of its own. A page that has not changed is not parsed again."""

    @property
    def members(self) -> list[Member]:
        return list(self._members.values())

    def locate(self, url: str) -> tuple[Forum, Thread]:
        """Most addresses name their software and thread. For the others, the page is asked."""
        if self.settings.by_hand:
            forum, _ = self._by_address(url) or (self._named or Forum(), None)
            return forum, Thread(self._base, "", urldefrag(url).url)
        if url not in self._threads:
            forum, thread = self._by_address(url) or self._by_page(url)
            forum = copy(with_selectors(forum, self.settings.selectors) or forum)
            forum.background = self.settings.background or forum.background
            self._threads[url] = forum, thread
        return self._threads[url]

    def front(self) -> tuple[Forum | None, str]:
        """The board's software and address, when no thread is given."""
        if self.settings.by_hand:
            return None, self._base
        if self._threads:
            forum, thread = next(iter(self._threads.values()))
            return forum, thread.base
        self._named = self._named or recognise(self._visitor.get(self._base).source)
        return self._named, self._base

    def member(self, forum: Forum, base: str) -> Member | None:
        """None if we can only be a guest here."""
        kind = account_kind(forum)
        if not kind or not all(getattr(self.settings, name) for name in kind.needs):
            return None
        if (forum.name, base) not in self._members:
            refused = self._password_refused or any(member.is_refused for member in self.members)
            account = kind(forum, base, self.settings, self._visitor)
            self._members[forum.name, base] = Member(account, self._clock, refused=refused)
        return self._members[forum.name, base]

    def inbox(self) -> Inbox | None:
        forum, base = self.front()
        if not forum or not (kind := inbox_kind(forum)) or not (member := self.member(forum, base)):
            return None
        return self._inboxes.setdefault(member, kind(member))

    def page(self, forum: Forum, member: Member | None, url: str) -> tuple[ThreadPage, Answer]:
        seconds = self.settings.cache_seconds
        fetch = partial(self._caches.get, url, lifetime=forum.cache_seconds if seconds < 0 else seconds)
        digest, page = self._latest.get((forum, member), (b"", None))
        answer = member.get(fetch, digest) if member else fetch({})
        if answer.status != 200:
            raise _refusal(answer, forum)
        if not page or answer.source.digest != digest:
            page = read_source(answer.source, forum)
            self._latest[forum, member] = answer.source.digest, page
        return page, answer

    def _by_address(self, url: str) -> tuple[Forum, Thread] | None:
        if "post" in self.settings.selectors and not self._named:
            return None  # Another software's addresses may look like a known one's.
        candidates = [self._named] if self._named else forums().values()
        return next(((forum, thread) for forum in candidates if (thread := forum.thread(url))), None)

    def _by_page(self, url: str) -> tuple[Forum, Thread]:
        answer = self._visitor.get(url)
        forum = with_selectors(self._named or recognise(answer.source), self.settings.selectors)
        if not forum:
            raise why_no_thread(answer.source, None) if answer.status == 200 else _refusal(answer, None)
        if (member := self.member(forum, self._base)) and not _thread_on(answer.source, forum):
            answer = member.get(partial(self._visitor.get, url))
        if thread := _thread_on(answer.source, forum):
            return forum, thread
        if answer.status != 200:
            raise _refusal(answer, forum)
        read_source(answer.source, forum)
        return forum, Thread(self._base, "", urldefrag(url).url)


def _thread_on(page: Source, forum: Forum) -> Thread | None:
    links = [page.link(str(link.get("href", ""))) for link in page.soup.select(forum.thread_links)]
    return next(filter(None, map(forum.thread, [page.url, *links])), None)


def _refusal(answer: Answer, forum: Forum | None) -> ForumTrouble:
    if answer.status in (400, 404, 410):
        return NoSuchPage(f"the board has no such thread, or hides it from us (HTTP {answer.status})")
    reason = why_no_thread(answer.source, forum)
    if isinstance(reason, LoginWall) or "CAPTCHA" in str(reason):
        return NotShown(str(reason))
    return NotShown(f"the board does not let us read the thread (HTTP {answer.status})")
