"""The posts of a thread, from its address or from saved pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from parsers import forums
from parsers.limits import Unreadable
from pbp.problem import Problem
from pbp.tally.count import Post


@dataclass(frozen=True)
class Thread:
    software: str
    posts: list[forums.Post]
    is_cut_short: bool
    """The last page that was saved links to a further one."""


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def load_thread(sources: Sequence[str]) -> Thread:
    """Pages may come in any order, and may overlap."""
    pages = [page for source in sources if (page := _load(source)).posts]
    if not pages:
        raise Problem("the thread has no posts")
    posts = {post.id: post for page in pages for post in page.posts}
    last_page = max(pages, key=lambda page: page.posts[-1].position)
    return Thread(
        last_page.software, sorted(posts.values(), key=lambda post: post.position), bool(last_page.next)
    )


def day_of(thread: Thread, first: str | None, last: str | None) -> list[Post]:
    """The posts from `first` to `last`, numbered from the first that was read."""
    start = _index(thread, first) if first else 0
    end = _index(thread, last) + 1 if last else len(thread.posts)
    if start >= end:
        raise Problem("--last comes before --first in the thread")
    members = {post.author.casefold() for post in thread.posts if post.author_id is not None}
    return [
        Post(number, _author(post, members), post.words, post.link, post.edited, post.fault)
        for number, post in enumerate(thread.posts[start:end], start=start + 1)
    ]


def _load(source: str) -> forums.ThreadPage:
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
        if post.author_id is None and post.author.casefold() in members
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
