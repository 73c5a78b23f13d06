"""The posts of a thread, from its address or from saved pages."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from parsers import forums
from parsers.forums.page import forum_named
from parsers.forums.report import lines_of
from parsers.limits import Unreadable
from pbp.clock import system_clock
from pbp.forums.board import Board
from pbp.forums.settings import ForumSettings
from pbp.problem import Problem
from pbp.tally.count import Post, account_key


@dataclass(frozen=True)
class Thread:
    posts: list[forums.Post]
    write: Callable[[str], str]
    """Puts a report into the forum's own markup."""
    is_cut_short: bool = False
    """The last page that was saved links to a further one."""


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def load_thread(sources: Sequence[str], *, ignore_robots: bool = False) -> Thread:
    if not any(map(is_url, sources)):
        return _saved(sources)
    url, *others = sources
    if others:
        raise Problem("give one URL, from which the whole thread is read, or else its saved pages")
    board = Board(ForumSettings(url=url, ignore_robots=ignore_robots), system_clock)
    return Thread(board.posts(url), lambda report: "\n\n".join(board.parts(url, report)))


def day_of(thread: Thread, first: str | None, last: str | None) -> list[Post]:
    """The posts from `first` to `last`, numbered from the first that was read."""
    start = _index(thread, first) if first else 0
    end = _index(thread, last) + 1 if last else len(thread.posts)
    if start >= end:
        raise Problem("--last comes before --first in the thread")
    members = {account_key(post.author) for post in thread.posts if post.author_id is not None}
    return [
        Post(number, _author(post, members), post.words, post.link, post.edited, post.fault)
        for number, post in enumerate(thread.posts[start:end], start=start + 1)
    ]


def _saved(paths: Sequence[str]) -> Thread:
    """Pages may come in any order, and may overlap."""
    pages = [page for path in paths if (page := _page(path)).posts]
    if not pages:
        raise Problem("these pages have no posts")
    posts = {post.id: post for page in pages for post in page.posts}
    last_page = max(pages, key=lambda page: page.posts[-1].position)
    dialect = forum_named(last_page.software).dialect
    return Thread(
        sorted(posts.values(), key=lambda post: post.position),
        lambda report: dialect.write(lines_of(report)),
        is_cut_short=bool(last_page.next),
    )


def _page(source: str) -> forums.ThreadPage:
    try:
        return forums.read_page(Path(source).read_bytes())
    except Unreadable as error:
        raise Problem(f"{source}: {error}") from error
    except OSError as error:
        raise Problem(f"{source}: {error.strerror}") from error


def _author(post: forums.Post, members: set[str]) -> str:
    """A guest may pick any name, and must not cast a member's vote."""
    return (
        f"{post.author} (guest)"
        if post.author_id is None and account_key(post.author) in members
        else post.author
    )


def _index(thread: Thread, wanted: str) -> int:
    """`wanted` is a post's place in the thread, or a link to it."""
    if number := re.fullmatch(r"#?(\d{1,9})", wanted):
        if not 1 <= int(number[1]) <= len(thread.posts):
            raise Problem(f"there is no post {wanted}: the posts run from 1 to {len(thread.posts)}")
        return int(number[1]) - 1
    # A forum has several forms of link to one post, but they all end in the same number.
    for index, post in enumerate(thread.posts):
        if _last_number(post.link or post.id) == _last_number(wanted) != []:
            return index
    raise Problem(f"{wanted!r} is neither a post's number nor a link to a post in this thread")


def _last_number(link: str) -> list[str]:
    return re.findall(r"\d+", re.sub(r"[?&](?:u|sid)=[^&#]*", "", link))[-1:]
