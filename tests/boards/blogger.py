"""Blogger: a post's page, and the feed of its comments, newest first and with ids in no order."""

from datetime import timedelta
from html import escape

from pbp.rehearsal.board.server import Reply
from tests.boards.base import NOT_FOUND, OtherBoard

FEED = "feeds/44/comments/default"


class BloggerBoard(OtherBoard):
    per_page = 25
    thread_path = "2026/03/the-game.html"

    def post_as(self, name, html, at=None, *, guest=False):
        number = int(super().post_as(name, html, at, guest=guest))
        self.posts[-1].id = str(number * 7919 % 10_007)
        self.posts[-1].at += timedelta(milliseconds=number)
        return self.posts[-1].id

    def answer(self, request):
        if request.path == f"/{self.thread_path}":
            feeds = "".join(f'<link rel="alternate" href="/{f}">' for f in ("feeds/comments/default", FEED))
            return Reply(f'<meta name="generator" content="Blogger">{feeds}')
        if request.path != f"/{FEED}":
            return NOT_FOUND
        start = int(request.query.get("start-index", 1))
        entries = "".join(map(_entry, self.posts[::-1][start - 1 : start - 1 + self.per_page]))
        return Reply(
            '<?xml version="1.0"?>'
            '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:s="urn:s" xmlns:gd="urn:gd">'
            f"<id>tag:blogger.com,1999:blog-1.post44..comments</id><s:startIndex>{start}</s:startIndex>"
            f"<s:totalResults>{len(self.posts)}</s:totalResults>{entries}</feed>"
        )


def _entry(post):
    # A guest may type any address as their own, and this one types Ada's.
    uri = f"https://www.blogger.com/profile/{post.author_id or 11}"
    return (
        f"<entry><id>tag:blogger.com,1999:blog-1.post-{post.id}</id><published>{post.at.isoformat()}</published>"
        f"<updated>{(post.at + timedelta(minutes=post.edited)).isoformat()}</updated>"
        f'<content type="html">{escape(post.text)}</content><link rel="alternate" href="/game#c{post.id}"/>'
        f"<author><name>{post.author}</name><uri>{uri}</uri>"
        f'<gd:image src="/img/{"face.jpg" if post.author_id else "blank.gif"}"/></author></entry>'
    )
