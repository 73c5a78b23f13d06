"""phpBB 3.3, with prosilver or a style built on it."""

from html import escape

from bs4 import Tag

from parsers.forums.dialects import BBCode
from parsers.forums.paged import PagedForum, Selectors

PAGER = ".action-bar .pagination"


class PhpBB(PagedForum):
    name = "phpbb"
    title = "phpBB"
    marks = "body#phpbb, div.post .postprofile"
    thread_pattern = r"(?P<base>[^?#]*?/)viewtopic\.php\?(?:[^#]*&)?t=(?P<id>\d+)"
    thread_url = "{base}viewtopic.php?t={id}"
    thread_links = "link[rel=canonical], .topic-title a"
    post_url = "{base}viewtopic.php?p={post}#p{post}"
    profile_pattern = r"(?:[?&]u=|-u|/member)(\d+)"
    selectors = Selectors(
        post="div.post[id^=p]:not([id^=pr])",
        author=":is(.postprofile, p.author) :is(.username, .username-coloured)",
        time="p.author",
        body=".content",
        edited=".notice",
        next=f"{PAGER} :is(a[rel=next], .next a)",
        previous=f"{PAGER} :is(a[rel=prev], .previous a)",
        pages=f"{PAGER} li a",
    )
    deleted = ".deleted"
    held = ":has(.post-notice.unapproved, .post-notice.information)"
    leave_out = ".codebox, .inline-attachment"
    marked = ".noboldsig, .bbvote"  # Bold and vote tags on Mafia boards.
    background = "#e7eff5"  # Between prosilver's two, and still close enough to white.
    notices = ("#message p", ".error", "form#login h2")
    dialect = BBCode()
    max_length = 60_000
    flood_seconds = 15
    floods_as_one = True

    def shown_time(self, element: Tag) -> str:
        if exact := element.find("time"):
            return super().shown_time(exact)
        return super().shown_time(element).rpartition("»")[2]  # Older styles: "by Ada » Mon Jan 05, ..."

    def length(self, text: str) -> int:
        return len(escape(text))


FORUM = PhpBB()
