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
    url, page = _go_to_end(fetch, *_open(fetch, entry, start or entry))
    pages = [page]
    visited = {url}
    while page.previous and not _reaches(page, anchor):
        _visit(page.previous, visited)
        page = fetch(page.previous)
        pages.append(page)
    if any(map(_newest_first, pages)):
        raise ForumTrouble("the board shows the newest post first: set the bot's account to oldest first")
    posts = {post.id: post for page in reversed(pages) for post in page.posts}
    held = tuple(post for page in pages for post in page.held)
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
    visited: set[str] = set()
    seen = set(_ids(page))
    while ahead := page.last or page.next:
        _visit(ahead, visited)
        following = fetch(ahead)
        if not page.last and following.posts and _ids(following) <= seen:
            return url, fetch(url)  # The link led past the end, and the board showed some other page.
        if not (following.previous or following.next or _ids(following) & seen):
            raise ForumTrouble(NO_PAGER)
        seen |= _ids(following)
        url, page = ahead, following
    return url, page


def _visit(url: str, visited: set[str]) -> None:
    if url in visited or len(visited) >= MAX_PAGES:
        raise ForumTrouble("the thread's pages link to each other without end")
    visited.add(url)


def _reaches(page: ThreadPage, anchor: int | None) -> bool:
    return bool(page.posts) and (anchor is None or _start(page) <= anchor)


def _start(page: ThreadPage) -> int:
    """Leaves out the top post, since some boards repeat a thread's first post on every page."""
    return min(post.position for post in page.posts[1:] or page.posts)


def _ids(page: ThreadPage) -> set[str]:
    return {post.id for post in page.posts}


def _newest_first(page: ThreadPage) -> bool:
    return len(page.posts) > 3 and all(a.position > b.position for a, b in pairwise(page.posts))
