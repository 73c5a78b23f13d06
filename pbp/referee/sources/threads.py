"""Stores what a thread's reader found, raw, before anything reads it for orders."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

import msgspec

from parsers.forums import Post
from parsers.forums.post import NO_WORDS
from pbp.forums.changes import Change, Revision, ThreadRead
from pbp.referee import Referee, sources
from pbp.store import Store
from pbp.store.games import Game
from pbp.store.messages import Medium, Message
from pbp.store.posts import SeenPost


class SeenPosts:
    """A thread's posts as they last stood."""

    def __init__(self, store: Store, game: Game, team: str = "") -> None:
        self._rows, self._game, self._team = store.posts, game.id, team

    def posts(self, ids: Collection[str]) -> Mapping[str, Post]:
        seen = (self._rows.with_id(self._game, post_id) for post_id in ids)
        return {row.post_id: msgspec.json.decode(row.post, type=Post) for row in seen if row}

    def ids_from(self, position: int) -> Collection[str]:
        return self._rows.ids_from(self._game, self._team, position)

    def note(self, change: Change) -> None:
        post = change.post
        self._rows.forget(self._game, post.id)
        if change.kind != "deleted":
            raw = msgspec.json.encode(post)
            self._rows.add(
                SeenPost(
                    game_id=self._game, post_id=post.id, position=post.position, post=raw, team=self._team
                )
            )


def source_name(game: Game, team: str) -> str:
    return sources.team_thread_of(game, team) if team else sources.thread_of(game)


def receive(
    referee: Referee, game: Game, read: ThreadRead, is_ours: Callable[[Post], bool], team: str = ""
) -> None:
    """The posts and the bookmark that passes them are committed together. `team` is whose thread it is."""
    store, name = referee.store, source_name(game, team)
    with store.transaction():
        restored = {c.post.id for c in read.changes if c.kind == "new" and first_seen(store, game, c.post)}
        for change in read.changes:
            SeenPosts(store, game, team).note(change)
            post = change.added or change.post
            if is_ours(post):
                continue
            if change.kind in ("edited", "deleted"):
                for revision in change.revisions:
                    _add_revision(store, game, revision, team)
            elif change.post.id in restored and first_seen(store, game, post):
                blank = replace(post, words=NO_WORDS, fault="")
                _add_revision(store, game, Revision(blank, post, whole_text=change.post.words.text), team)
            else:
                _add_post(referee, game, post, team)
        sources.note(store, name, cursor=read.bookmark)


def first_seen(store: Store, game: Game, post: Post) -> Message | None:
    return store.messages.with_uid(_uid(game, post))


def post_of(message: Message) -> Post:
    if message.medium is Medium.EDIT:
        return revision_of(message).now
    return msgspec.json.decode(message.raw, type=Post)


def revision_of(message: Message) -> Revision:
    return msgspec.json.decode(message.raw, type=Revision)


def _add_post(referee: Referee, game: Game, post: Post, team: str) -> None:
    store, uid = referee.store, _uid(game, post)
    if old := first_seen(store, game, post):  # Merged text was edited out, and this has taken its place.
        store.messages.update(old, uid=f"{uid} was {old.id}")
    earliest, latest = _span(referee, game, post, team)
    slack, raw = (latest - earliest).total_seconds(), msgspec.json.encode(post)
    store.messages.add(
        Message(
            uid=uid,
            medium=Medium.TEAM_POST if team else Medium.POST,
            at=earliest,
            slack=slack,
            raw=raw,
            game_id=game.id,
            link=post.link,
            conversation=team,
        )
    )


def _span(referee: Referee, game: Game, post: Post, team: str) -> tuple[datetime, datetime]:
    """A rough time is narrowed: the post came after our last read and the post above it, and before now."""
    store, now = referee.store, referee.clock()
    earliest, latest = post.posted_at, post.posted_at + timedelta(seconds=post.time_slack)
    if not post.time_slack:
        return earliest, latest
    above = store.messages.last_post(game.id, team)
    bounds = store.sources.named(source_name(game, team)).read_from, above.at if above else None
    earliest = max([earliest, *(bound for bound in bounds if bound and bound < latest)])
    return earliest, now if earliest <= now < latest else latest


def _add_revision(store: Store, game: Game, revision: Revision, team: str) -> None:
    """It takes the time of what it revises, so that a phase that has closed since then waits for it."""
    post = revision.now
    first = first_seen(store, game, post)
    store.messages.add(
        Message(
            uid=f"{_uid(game, post)} changed after {store.messages.last_id()}",
            medium=Medium.PRIVATE_EDIT if team else Medium.EDIT,
            at=first.at if first else post.posted_at,
            raw=msgspec.json.encode(revision),
            game_id=game.id,
            link=post.link,
        )
    )


def _uid(game: Game, post: Post) -> str:
    return f"post {game.id} {post.id}"
