"""Compares the posts on the board with the posts that are stored."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Literal, Protocol

from parsers.forums import Post
from parsers.forums.forum import Forum
from parsers.forums.merges import pieces
from pbp.forums.paging import Stretch

A_MINUTE = timedelta(minutes=1)
TIME_TO_POST = timedelta(seconds=5)
"""A post gets its time a moment before it shows."""


class Known(Protocol):
    """The stored posts of one thread, less those that were deleted."""

    def posts(self, ids: Collection[str], /) -> Mapping[str, Post]: ...

    def ids_from(self, position: int, /) -> Collection[str]: ...


@dataclass(frozen=True)
class Revision:
    """What became of one message. A post that the board has merged holds several."""

    was: Post
    now: Post
    deleted: bool = False
    whole_text: str = ""
    """What all of the post now says."""


@dataclass(frozen=True)
class Change:
    kind: Literal["new", "added", "edited", "deleted"]
    post: Post
    """As it now stands, or as it last stood if it is deleted."""
    before: Post | None = None
    added: Post | None = None
    """Only the words that the board merged into `post`, with the time at which they came."""
    revisions: tuple[Revision, ...] = ()
    """Of an edit or a deletion."""


@dataclass(frozen=True)
class ThreadRead:
    changes: list[Change]
    bookmark: str
    age: timedelta = timedelta()
    """It came from a cache, and may lack what was posted up to this long before it began."""


@dataclass(frozen=True)
class Comparison:
    forum: Forum
    origin: int
    """Posts before this position are older than the game."""
    since: datetime | None
    """What was on the board by this time is stored."""
    now: datetime
    cached_at: datetime | None
    """When the oldest page was copied, if any came from a cache. It says nothing of later posts."""

    def changes(self, stretch: Stretch, known: Known) -> list[Change]:
        posts = {post.id: post for post in stretch.posts if post.position >= self.origin}
        stored = known.posts(list(posts))
        gone = [post for post in _gone(stretch, known) if not self.cached_at or post.latest < self.cached_at]
        changes = [self._revised("deleted", post, post, []) for post in gone]
        last_seen = next((post_id for post_id in reversed(posts) if post_id in stored), "")
        for post in posts.values():
            if before := stored.get(post.id):
                changes += self._changed(post, before, was_last=post.id == last_seen)
            else:
                changes += self._new(post)
        return sorted(changes, key=lambda change: change.post.position)

    def _new(self, post: Post) -> Iterator[Change]:
        if post.time_slack > 60 and self.since:
            post = _within(post, self.since - TIME_TO_POST, self.now + timedelta(seconds=1))
        head, *rest = pieces(post, self.forum)
        first = replace(self.forum.with_body(post, head), edited=False, edited_at=None) if rest else post
        yield Change("new", first)
        yield from self._added(post, first, 1)

    def _changed(self, post: Post, before: Post, *, was_last: bool) -> Iterator[Change]:
        # Pages differ in ways that no author chose: a quote's "2 hours ago", a session id in a link.
        if post.html == before.html or (post.words, post.fault) == (before.words, before.fault):
            return
        post = replace(post, posted_at=before.posted_at, time_slack=before.time_slack)
        now, old = pieces(post, self.forum), len(pieces(before, self.forum))
        if len(now) <= old or not was_last:  # Nothing is merged into a post that has been answered.
            yield self._revised("edited", post, before, now)
            return
        head = self.forum.with_body(post, "".join(now[:old]))
        if head.words != before.words:
            yield self._revised("edited", head, before, now[:old])
        yield from self._added(post, before, old)

    def _revised(
        self, kind: Literal["edited", "deleted"], post: Post, before: Post, now: list[str]
    ) -> Change:
        whole_text = post.words.text if now else ""
        pairs = zip_longest(pieces(before, self.forum), now, fillvalue="")
        revisions = [
            Revision(self._piece(before, was, number), self._piece(post, html, number), not now, whole_text)
            for number, (was, html) in enumerate(pairs)
        ]
        changed = (r for r in revisions if (r.was.words, r.was.fault) != (r.now.words, r.now.fault))
        return Change(kind, post, before, revisions=tuple(changed))

    def _piece(self, post: Post, html: str, number: int) -> Post:
        if number == 0 and html == post.html:
            return post
        return replace(self.forum.with_body(post, html), id=f"{post.id}+{number}" if number else post.id)

    def _added(self, post: Post, before: Post, old: int) -> Iterator[Change]:
        """A merge sets the edit time, so that dates the last piece. Of the others we know only a span."""
        now = pieces(post, self.forum)
        earliest = max(before.edited_at or before.posted_at, self.since or before.posted_at)
        merged_at = post.edited_at if post.edited_at and post.edited_at + A_MINUTE >= earliest else None
        latest = merged_at + A_MINUTE if merged_at else self.now
        for count in range(old + 1, len(now) + 1):
            start = min(merged_at if merged_at and count == len(now) else earliest, latest)
            added = replace(
                self._piece(post, now[count - 1], count - 1),
                posted_at=start,
                time_slack=int((latest - start).total_seconds()),
                edited=False,
                edited_at=None,
            )
            grown = self.forum.with_body(post, "".join(now[:count]))
            yield Change("added", grown, before, added)
            before = grown


def _gone(stretch: Stretch, known: Known) -> list[Post]:
    missing = set(known.ids_from(stretch.whole_from)) - {post.id for post in stretch.posts}
    gone = list(known.posts(missing).values()) if missing else []
    # A post that a moderator copied in has a late position, but stands on an early page by its time.
    start = next((post.posted_at for post in stretch.posts if post.position == stretch.whole_from), None)
    return [p for p in gone if not start or p.latest >= start]


def _within(post: Post, earliest: datetime, latest: datetime) -> Post:
    """A post that is new came between two reads, which may say more than its own vague time does."""
    start = max(post.posted_at, earliest)
    end = min(post.latest, latest)
    return (
        replace(post, posted_at=start, time_slack=int((end - start).total_seconds()))
        if start <= end
        else post
    )
