"""The comments on a Blogger post, from their Atom feed."""

import re
from datetime import UTC, datetime

from bs4 import BeautifulSoup, Tag

from parsers.forums.dialects import SimpleHtml
from parsers.forums.forum import Forum
from parsers.forums.post import Post, ThreadPage
from parsers.forums.source import Source, attribute, text_of

OVERLAP = 5
"""Pages overlap, so that a comment deleted while we read cannot hide another."""


class Blogger(Forum):
    name = "blogger"
    title = "Blogger"
    marks = "meta[name=generator][content=blogger i]"
    thread_pattern = r"(?P<base>[^?#]*?/)feeds/(?P<id>(?:\d+/)?\d+)/comments/default"
    thread_url = "{base}feeds/{id}/comments/default"
    thread_links = "link[rel=alternate][href*='/comments/default']"
    profile_pattern = r"^/profile/(\d+)"
    dialect = SimpleHtml()
    max_length = 4096

    def recognises(self, source: Source) -> bool:
        return (source.is_feed and "tag:blogger.com" in source.text) or super().recognises(source)

    def read(self, source: Source) -> ThreadPage | None:
        if not source.is_feed or not source.text.endswith("</feed>"):
            return None
        feed = BeautifulSoup(source.text, "xml")
        if not text_of(feed.find("id")).endswith("comments"):
            return None
        entries = feed.find_all("entry")
        kept = [e for e in entries if not e.select("[name='blogger.contentRemoved']")]
        posts = sorted(map(self._post, kept), key=lambda post: post.position)
        # The newest come first, so the feed's first page is the thread's last.
        older = int(text_of(feed.find("startIndex"))) + len(entries)
        previous = ""
        if entries and older <= int(text_of(feed.find("totalResults"))):
            start = older - min(OVERLAP, len(entries) - 1)
            previous = f"{source.url.partition('?')[0]}?start-index={start}"
        return ThreadPage(self.name, tuple(posts), previous=previous)

    def _post(self, entry: Tag) -> Post:
        published, updated = (
            datetime.fromisoformat(text_of(entry.find(name))).astimezone(UTC)
            for name in ("published", "updated")
        )
        post = Post(
            id=text_of(entry.find("id")).rpartition("post-")[2],
            author=text_of(entry.find("name")),
            author_id=self._author_id(entry),
            posted_at=published,
            edited=updated > published,
            link=attribute(entry, "link[rel=alternate]", "href"),
            position=int(published.timestamp() * 1000),  # Comment ids are random.
            edited_at=updated if updated > published else None,
        )
        return self.with_body(post, "".join(content.get_text() for content in entry.find_all("content")))

    def _author_id(self, entry: Tag) -> str | None:
        """Anyone can type a name and any address, but such a comment gets the blank picture."""
        uri, image = text_of(entry.find("uri")), entry.find("image")
        signed_in = image and not str(image.get("src")).endswith("/blank.gif")
        return self.user_id(uri) if signed_in and re.match(r"https?://\w+\.blogger\.com/", uri) else None


FORUM = Blogger()
