"""Follows a thread as the referee does, with a dictionary for its store."""

from dataclasses import replace

from pbp.forums.board import Board


class Watcher:
    def __init__(self, stand_in, **settings):
        self.board = Board(replace(stand_in.settings, **settings), stand_in.clock)
        self.url = stand_in.thread_url
        self.stored = {}
        self.bookmark = ""

    def posts(self, ids):
        return {id: self.stored[id] for id in ids if id in self.stored}

    def ids_from(self, position):
        return [post.id for post in self.stored.values() if post.position >= position]

    def keep(self, read):
        self.bookmark = read.bookmark
        for change in read.changes:
            self.stored[change.post.id] = change.post
            if change.kind == "deleted":
                del self.stored[change.post.id]
        return read.changes

    def poll(self, bookmark=None):
        return self.keep(self.board.read(self.url, self.bookmark if bookmark is None else bookmark, self))

    def news(self, bookmark=None):
        """Each change as its kind and its words."""
        return [(change.kind, (change.added or change.post).words.text) for change in self.poll(bookmark)]


def fill(stand_in, count):
    return [stand_in.post_as("Bo", f"talk {number}") for number in range(count)]


def serve(stand_in, path, reply):
    intercept(stand_in, lambda request: reply if request.path == path else None)


def intercept(stand_in, answer):
    """Lets `answer(request)` reply first. If it returns None, the board does."""
    usual = stand_in.answer
    stand_in.answer = lambda request: answer(request) or usual(request)
