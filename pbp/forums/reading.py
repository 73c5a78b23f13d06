"""Reads a thread's end: as the bot's account if it can log in, and else as a guest."""

import time
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta

from parsers.forums import ThreadPage
from parsers.forums.page import LoginWall
from parsers.limits import Unreadable
from pbp.forums.bookmark import Bookmark
from pbp.forums.member import Member
from pbp.forums.paging import Stretch, read_back
from pbp.forums.site import Site
from pbp.forums.trouble import ForumTrouble, NotShown


@dataclass(frozen=True)
class Reading:
    stretch: Stretch
    entry: str
    as_of: datetime
    """It has all that was posted by this time, on the board's own clock."""
    ended: datetime
    age: timedelta
    """Of its oldest page, if any came from a cache."""

    def bookmark(self, origin: int) -> str:
        """An old copy of one page may lack posts that come before those on the next."""
        posts = [post for post in self.stretch.posts if not self.age or post.latest <= self.as_of]
        anchor = max((post.position for post in posts), default=self.stretch.whole_from)
        return str(Bookmark(self.stretch.last_page, anchor, origin, self.as_of, self.entry))


def read_end(site: Site, url: str, start: Bookmark, anchor: int | None) -> Reading:
    """From the bookmark's page to the end, and back to the position `anchor`, if there is one."""
    forum, thread = site.locate(url)
    member = site.member(forum, thread.base)
    if member and member.is_worth_trying():
        try:
            return _read_as(member, site, url, start, anchor)
        except ForumTrouble:
            if not member.trouble:
                raise
    try:
        return _read_as(None, site, url, start, anchor)
    except (ForumTrouble, Unreadable) as error:
        if member and member.trouble:
            member.stop_waiting()
            if isinstance(error, NotShown | LoginWall):
                raise copy(member.trouble) from None
        raise


def _read_as(member: Member | None, site: Site, url: str, start: Bookmark, anchor: int | None) -> Reading:
    forum, thread = site.locate(url)
    served: list[datetime] = []
    ages: list[int] = []

    def fetch(address: str) -> ThreadPage:
        if served:
            time.sleep(site.settings.pause_seconds)
        page, answer = site.page(forum, member, address)
        served.append(answer.served)
        ages.append(answer.age)
        return page

    entry = forum.entry(thread) if thread.id else thread.url
    if member and thread.id:
        entry = member.do(lambda account: account.entry(thread))
    stretch = read_back(fetch, entry, start.page if start.entry in ("", entry) else "", anchor)
    age = timedelta(seconds=max(ages))
    return Reading(stretch, entry, served[0] - age, served[-1], age)
