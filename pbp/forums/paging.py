"""Reads the end of a thread without missing a post.

A deletion moves later posts to earlier pages. So we go to the last page and read backwards: a post that
moves while we read is then met twice, where a reader going forwards would not meet it at all.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from parsers.forums import Post, ThreadPage
from pbp.forums.trouble import ForumTrouble, NoSuchPage

MAX_PAGES = 5000
ENDLESS = "the thread's pages link to each other without end"
NO_PAGER = "the links between the thread's pages cannot be found: set select_next and select_previous"

Fetch = Callable[[str], ThreadPage]


@dataclass(frozen=True)
class Stretch:
    """The posts from some point of a thread to its end."""

    posts: tuple[Post, ...]
    held: tuple[Post, ...]
    whole_from: int
    """Every post from this position on is here."""
    last_page: str


def read_back(fetch: Fetch, entry: str, start: str, anchor: int | None) -> Stretch:
    """Goes from the page `start` to the end, and back to the position `anchor`, if there is one."""
    url, page = _open(fetch, entry, start or entry)
    if _newest_first(page):
        raise ForumTrouble("the board shows the newest post first: set the bot's account to oldest first")
    url, page = _go_to_end(fetch, url, page)
    pages = {url: page}
    while page.previous and not _reaches(page, anchor):
        if page.previous in pages or len(pages) >= MAX_PAGES:
            raise ForumTrouble(ENDLESS)
        earlier = page.previous
        page = pages[earlier] = fetch(earlier)
    posts = {post.id: post for each in reversed(pages.values()) for post in each.posts}
    # Asked for a page that has just gone, a board may show the first, and the pages between would be missed.
    skipped = len(pages) > 1 and page.next and page.next not in pages
    if skipped and not page.previous and not _ids(fetch(page.next)) & (posts.keys() - _ids(page)):
        raise ForumTrouble("the thread changed while it was read")
    held = tuple(post for each in pages.values() for post in each.held)
    return Stretch(tuple(posts.values()), held, _start(page) if page.previous else 0, url)


def _open(fetch: Fetch, entry: str, start: str) -> tuple[str, ThreadPage]:
    """The page at which the last read ended, unless deletions have done away with it."""
    if start == entry:
        return entry, fetch(entry)
    try:
        page = fetch(start)
    except NoSuchPage:
        return entry, fetch(entry)
    if page.previous:
        return start, page
    first = fetch(entry)
    if not first.next and not _ids(first) & _ids(page):
        raise ForumTrouble(NO_PAGER)
    return entry, first


def _go_to_end(fetch: Fetch, url: str, page: ThreadPage) -> tuple[str, ThreadPage]:
    for _ in range(MAX_PAGES):
        if not (ahead := page.last or page.next):
            return url, page
        following = fetch(ahead)
        if following.previous and (not following.posts or _ids(following) - _ids(page)):
            url, page = ahead, following
            continue
        if following.posts and _start(following) > _end(page):
            raise ForumTrouble(NO_PAGER)
        # The link led past the end, and the board showed some other page. Some boards always have that link.
        page = fetch(url)
        if ahead == (page.last or page.next):
            return url, page
    raise ForumTrouble(ENDLESS)


def _reaches(page: ThreadPage, anchor: int | None) -> bool:
    return bool(page.posts) and (anchor is None or _start(page) <= anchor)


def _start(page: ThreadPage) -> int:
    """Leaves out the top post, since some boards repeat a thread's first post on every page."""
    return min(post.position for post in page.posts[1:] or page.posts)


def _end(page: ThreadPage) -> int:
    return max((post.position for post in page.posts), default=0)


def _ids(page: ThreadPage) -> set[str]:
    return {post.id for post in page.posts}


def _newest_first(page: ThreadPage) -> bool:
    return len(page.posts) > 2 and all(a.position > b.position for a, b in pairwise(page.posts))
