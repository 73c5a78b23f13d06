"""A forum whose threads are HTML pages, read with CSS selectors."""

import re
from dataclasses import dataclass
from datetime import tzinfo

from bs4 import Tag

from parsers.forums.forum import Forum
from parsers.forums.post import Post, ThreadPage
from parsers.forums.source import Source, attribute, first, text_of
from parsers.forums.times import UNKNOWN, Calendar, Placed, exact_time
from parsers.limits import Unreadable
from parsers.markup import text_of_html

EXACT_TIME_ATTRIBUTES = "data-timestamp", "datetime", "data-time"


@dataclass(frozen=True)
class Selectors:
    post: str = ""
    author: str = ""
    """This and the next four are within a post. The first match counts."""
    time: str = ""
    body: str = ""
    edited: str = ""
    post_id: str = ""
    """An element whose id, name or link ends in the post's number, if the post's own id does not."""
    leave_out: str = ""
    next: str = "link[rel=next], a[rel=next]"
    previous: str = "link[rel=prev], a[rel=prev]"
    pages: str = ""
    """Links to the thread's other pages."""


class PagedForum(Forum):
    name = "other"
    title = "forum"
    selectors = Selectors()
    deleted = ""
    """Matches a post that is only the trace of a deleted one."""
    held = ""
    """Matches a post that awaits a moderator."""
    post_url = ""
    """Filled with `base`, `thread` (its id), `url` (the thread's) and `post`."""
    page_pattern = r"(?:page[-=/]|start=)(\d+)"

    def read(self, source: Source) -> ThreadPage | None:
        elements = source.soup.select(self.selectors.post)
        if not elements:
            return None
        calendar = Calendar(self.zone(source) or source.zone, source.now, source.live)
        posts: dict[str, Post] = {}
        held = []
        for element in elements:
            if self.deleted and element.css.match(self.deleted):
                continue
            post = self._post(element, source, calendar)
            if self.held and element.css.match(self.held):
                held.append(post)
            else:
                posts[post.id] = post
        following = source.link(attribute(source.soup, self.selectors.next, "href"))
        previous = source.link(attribute(source.soup, self.selectors.previous, "href"))
        last = self._last(source, following)
        return ThreadPage(self.name, tuple(posts.values()), following, previous, last, tuple(held))

    def zone(self, source: Source) -> tzinfo | None:
        """The zone of the page's times, if the page tells."""
        return None

    def author_id(self, author: Tag) -> str | None:
        link = author if author.name == "a" else author.find("a") or author.find_parent("a")
        return self.user_id(str(link.get("href", ""))) if link else None

    def shown_time(self, element: Tag) -> str:
        stamps = [str(element.get(name, "")) for name in EXACT_TIME_ATTRIBUTES]
        return next(filter(exact_time, stamps), "") or str(element.get("title", "")) or text_of(element)

    def _post(self, element: Tag, source: Source, calendar: Calendar) -> Post:
        number = self._number(element)
        author, time, body = (self._part(element, name) for name in ("author", "time", "body"))
        posted = calendar.place(self.shown_time(time))
        mark = first(element, self.selectors.edited)
        edited = self._edit_time(mark, calendar) if mark else UNKNOWN
        post = Post(
            id=number,
            author=" ".join(text_of_html(author).split()),
            author_id=self.author_id(author),
            posted_at=posted.at,
            time_slack=posted.slack,
            edited=bool(mark and (text_of(mark) or mark.get("title"))),
            link=self._link(source, element, number),
            position=int(number),
            edited_at=edited.at if edited.slack <= 60 else None,
        )
        return self.with_body(post, body)

    def _edit_time(self, mark: Tag, calendar: Calendar) -> Placed:
        return calendar.place(self.shown_time(mark.find("time") or mark))

    def _number(self, element: Tag) -> str:
        holder = self._part(element, "post_id") if self.selectors.post_id else element
        for name in "id", "name", "data-content", "data-post-id", "data-id", "href":
            if found := re.search(r"(?<!\d)(\d{1,18})\D*$", str(holder.get(name, ""))):
                return found[1]
        raise Unreadable(f"a post on this {self.title} page has no number: set the post_id selector")

    def _part(self, element: Tag, name: str) -> Tag:
        selector = getattr(self.selectors, name)
        if not (found := first(element, selector)):
            raise Unreadable(
                f'a post on this {self.title} page has no {name} at "{selector}": '
                f"if the board's theme has changed, set the {name} selector"
            )
        return found

    def _link(self, source: Source, element: Tag, number: str) -> str:
        if self.post_url and (thread := self.thread(source.address)):
            return self.post_url.format(base=thread.base, thread=thread.id, url=thread.url, post=number)
        return f"{source.link(source.address)}#{element.get('id', number)}"

    def _last(self, source: Source, following: str) -> str:
        """Also found without a link to the next page, which a theme may lack."""
        here = following or source.url
        links = source.soup.select(self.selectors.pages) if self.selectors.pages and here else []
        furthest = max((source.link(str(a.get("href", ""))) for a in links), key=self._page, default="")
        return furthest if self._page(furthest) > max(self._page(here), 1) else ""

    def _page(self, url: str) -> int:
        found = re.findall(self.page_pattern, url)
        return int(found[-1][:9]) if found else 0
