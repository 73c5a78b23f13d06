"""vBulletin 3 and 4."""

import re
from datetime import timedelta, timezone, tzinfo

from parsers.forums.dialects import BBCode
from parsers.forums.paged import PagedForum, Selectors
from parsers.forums.source import Source

FOOTER_ZONE = re.compile(r"All times are GMT(?: ?([+-])(\d\d?)(?:([.:])(\d\d?))?)?\. The time now")


class VBulletin(PagedForum):
    name = "vbulletin"
    title = "vBulletin"
    marks = "meta[name=generator][content^=vBulletin], div[id^=post_message_]"
    thread_pattern = r"(?P<base>[^?#]*?/)showthread\.php(?:\?(?:[^#]*&)?t=|[/?])(?P<id>\d+)"
    thread_url = "{base}showthread.php?t={id}"
    thread_links = "link[rel=canonical], a[rel=start], a[href*='goto=nextoldest']"
    post_url = "{base}showthread.php?p={post}#post{post}"
    page_pattern = r"[/&?]page=?(\d+)"
    profile_pattern = r"(?:[?&]u=|member\.php[/?]|members/)(\d+)"
    # Each has version 3's selector, then version 4's, in which the whole body is a blockquote.
    selectors = Selectors(
        post="table[id^=post]:has([id^=post_message_]), li.postcontainer[id^=post_]",
        author="div[id^=postmenu_]:not(:has(.bigusername)), .bigusername, .username_container .username",
        time="td.thead:has(> a[name^=post]), td.thead div:has(> a[name^=post]), .postdate .date",
        body="div[id^=post_message_]:not(:has(> .postcontent)), div[id^=post_message_] > .postcontent",
        edited="div.smallfont > em:not([id^=post_message_] *), .lastedited",
        pages=".pagenav a[href*=showthread], .pagination a[href*=showthread]",
    )
    deleted = ".postbitdeleted"
    # Version 3 gives quotes and code no class.
    leave_out = (
        "div:has(> .smallfont):has(> table, > pre, > .alt2), .bbcode_container, img.inlineimg[src*=smilies]"
    )
    notices = (".standard_error .blockrow", "td.panelsurround .panel")
    dialect = BBCode()

    def zone(self, source: Source) -> tzinfo | None:
        """Every time on a page is shown at today's offset. Only the footer is believed, not a post."""
        texts = source.soup.find_all(string=FOOTER_ZONE)
        footer = "".join(t for t in texts if t.parent and not t.parent.css.closest(self.selectors.post))
        if not (found := FOOTER_ZONE.search(footer)):
            return None
        sign, hours, point, fraction = found.groups("")
        minutes = float(f"0.{fraction}") * 60 if point == "." else int(fraction or 0)
        offset = timedelta(hours=int(hours or 0), minutes=minutes)
        return timezone(-offset if sign == "-" else offset)


FORUM = VBulletin()
