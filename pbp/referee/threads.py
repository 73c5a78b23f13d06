"""Stores what a thread's reader found, raw, before anything reads it for orders."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime, timedelta
from hashlib import sha256

import msgspec

from parsers.forums import Post
from pbp.forums.changes import Change, ThreadRead
from pbp.referee import Referee, sources
from pbp.store import Store
from pbp.store.records import Game, Medium, Message, SeenPost


class SeenPosts:
    """A thread's posts as they last stood."""

    def __init__(self, store: Store, game: Game) -> None:
        self._rows, self._game = store.posts, game.id

    def posts(self, ids: Collection[str]) -> Mapping[str, Post]:
        seen = (self._rows.first("game_id = ? AND post_id = ?", self._game, post_id) for post_id in ids)
        return {row.post_id: msgspec.json.decode(row.post, type=Post) for row in seen if row}

    def ids_from(self, position: int) -> Collection[str]:
        return [row.post_id for row in self._rows.all("game_id = ? AND position >= ?", self._game, position)]

    def note(self, change: Change) -> None:
        post = change.post
        self._rows.delete("game_id = ? AND post_id = ?", self._game, post.id)
        if change.kind != "deleted":
            raw = msgspec.json.encode(post)
            self._rows.add(SeenPost(game_id=self._game, post_id=post.id, position=post.position, post=raw))


def receive(referee: Referee, game: Game, read: ThreadRead, is_ours: Callable[[Post], bool]) -> None:
    """The posts and the bookmark that passes them are committed together."""
    store, name = referee.store, sources.thread_of(game)
    with store.transaction():
        last_read = sources.source(store, name).read_from
        for change in read.changes:
            SeenPosts(store, game).note(change)
            message = _message_of(referee, game, change, last_read)
            if not is_ours(change.post) and not store.messages.count("uid = ?", message.uid):
                store.messages.add(message)
        sources.note(store, name, cursor=read.bookmark)


def _message_of(referee: Referee, game: Game, change: Change, last_read: datetime | None) -> Message:
    now = referee.clock()
    if change.kind in ("edited", "deleted"):
        raw = msgspec.json.encode(change)
        uid = f"{uid_of(game.id, change.post)} {sha256(raw).hexdigest()}"
        return Message(uid=uid, medium=Medium.EDIT, at=now, raw=raw, game_id=game.id, link=change.post.link)
    post = change.added or change.post
    # Where the board is vague, our own reads narrow it: the post wasn't there at the last one, and is now.
    earliest, latest = post.posted_at, post.posted_at + timedelta(seconds=post.time_slack)
    if earliest < now < latest:
        latest = now
    if last_read and earliest < last_read < latest:
        earliest = last_read
    return Message(
        uid=uid_of(game.id, post),
        medium=Medium.POST,
        at=earliest,
        slack=(latest - earliest).total_seconds(),
        raw=msgspec.json.encode(post),
        game_id=game.id,
        link=post.link,
    )


def uid_of(game_id: int, post: Post) -> str:
    return f"post {game_id} {post.id}"


def post_of(message: Message) -> Post:
    if message.medium is Medium.EDIT:
        return change_of(message).post
    return msgspec.json.decode(message.raw, type=Post)


def change_of(message: Message) -> Change:
    return msgspec.json.decode(message.raw, type=Change)
