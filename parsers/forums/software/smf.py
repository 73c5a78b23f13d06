"""Simple Machines Forum 2.1."""

from bs4 import Tag

from parsers.forums.dialects import BBCode
from parsers.forums.paged import PagedForum, Selectors
from parsers.forums.source import text_of


class SMF(PagedForum):
    name = "smf"
    title = "SMF"
    marks = "#forumposts, .copyright a[href*='simplemachines.org']"
    thread_pattern = r"(?P<base>[^?#]*?/)index\.php(?:\?(?:[^#]*[;&])?topic=|/topic,)(?P<id>\d+)"
    thread_url = "{base}index.php?topic={id}.0"
    post_url = "{base}index.php?topic={thread}.msg{post}#msg{post}"
    page_pattern = r"topic[=,]\d+\.(\d+)"
    profile_pattern = r"\bu[=,](\d+)"
    selectors = Selectors(
        post="#forumposts div[id^=msg]:has(> .post_wrapper)",
        author=".poster h4 > a[href*='action=profile'], .poster h4:not(:has(> a[href*='action=profile']))",
        time=".postinfo a.smalltext",
        body=".post .inner",
        edited=".modified",
        next=".pagelinks a:has(.next_page)",
        previous=".pagelinks a:has(.previous_page)",
        pages=".pagelinks a.nav_page",
    )
    held = ".approvebg, .approvebg2"
    leave_out = ".codeheader, .bbc_code, .bbc_strike, img.smiley"
    notices = ("#fatal_error .padding", ".login .noticebox", ".login .information")
    dialect = BBCode(also_markup="/(?=me)")
    max_length = 20_000

    def shown_time(self, element: Tag) -> str:
        return text_of(element)  # Its title is the post's subject.


FORUM = SMF()
