"""MyBB 1.8."""

from copy import copy
from datetime import tzinfo

from bs4 import Tag

from parsers.forums.dialects import BBCode
from parsers.forums.forum import Thread
from parsers.forums.paged import PagedForum, Selectors
from parsers.forums.source import Source, attribute, first, text_of
from parsers.forums.times import zone_of_clock


class MyBB(PagedForum):
    name = "mybb"
    title = "MyBB"
    marks = "#copyright a[href*='mybb.com'], input[name=my_post_key], .post_body[id^=pid_]"
    thread_pattern = (
        r"(?P<base>[^?#]*?/)(?:showthread\.php\?(?:[^#]*&)?tid=|thread-(?=\d+[-\w]*\.html))(?P<id>\d+)"
    )
    thread_url = "{base}showthread.php?tid={id}"
    thread_links = ".post_head a[href*='#pid'], a[href*='action=nextoldest']"
    post_url = "{url}&pid={post}#pid{post}"
    profile_pattern = r"(?:[?&]uid=|\buser-)(\d+)"
    selectors = Selectors(
        post="div:is(.post, .deleted_post_hidden)[id^=post_]",
        author=".author_information .largetext",
        time=".post_date",
        body=".post_body",
        edited=".edited_post",
        next="a.pagination_next",
        previous="a.pagination_previous",
        pages="a.pagination_page, a.pagination_last",
    )
    deleted = ".deleted_post, .deleted_post_hidden"
    held = ".unapproved_post"
    leave_out = ".codeblock, .mycode_s, img.smilie"
    marked = ".mycode_b"
    notices = ("div.error li", "#content td.trow1:only-child:not([colspan])")
    merge_rule = "hr.mycode_hr"
    # MyBB rewrites (c), (r), (tm), and lines that start with /me or /slap.
    dialect = BBCode(also_markup=r"\((?=(c|r|tm)\))|/(?=me|slap)")
    max_length = 65_535
    flood_seconds = 60

    def entry(self, thread: Thread) -> str:
        return f"{thread.url}&mode=linear"  # The threaded mode shows one post a page.

    def zone(self, source: Source) -> tzinfo | None:
        if source.live and source.now:
            return zone_of_clock(text_of(first(source.soup, "#current_time")), source.now)
        return None

    def author_id(self, author: Tag) -> str | None:
        """With a plugin for readable addresses, profiles go by name, and only the buttons have the id."""
        post = author.find_parent(class_="post")
        search = attribute(post, ".post_controls a[href*=finduser]", "href") if post else ""
        return super().author_id(author) or self.user_id(search)

    def shown_time(self, element: Tag) -> str:
        """The date behind "Yesterday" or "1 hour ago" is in a title."""
        element = copy(element)
        for other in element.select(".post_edit, a"):
            other.extract()
        for relative in element.select("[title]"):
            relative.replace_with(str(relative["title"]))
        return text_of(element)

    def length(self, text: str) -> int:
        return len(text.encode())


FORUM = MyBB()
