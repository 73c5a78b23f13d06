"""Invision Community 4 and 5. Its editor takes pasted text as it is, so reports are plain."""

from parsers.forums.paged import PagedForum, Selectors


class Invision(PagedForum):
    name = "invision"
    title = "Invision"
    marks = "body.ipsApp, article[id^=elComment_]"
    thread_pattern = r"(?P<base>[^?#]*?/)(?P<route>(?:index\.php\?/)?topic/)(?P<id>\d+)(?P<slug>-[^/?#&]*)"
    thread_url = "{base}{route}{id}{slug}/"
    post_url = "{url}#findComment-{post}"
    profile_pattern = r"profile/(\d+)-"
    # Each has version 4's selector, then version 5's.
    selectors = Selectors(
        post="article[id^=elComment_]",
        author=(
            ":is(.cAuthorPane_author, .ipsEntry__username) a[href*='profile/'], "
            ":is(.cAuthorPane_author, .ipsEntry__username):not(:has(a[href*='profile/']))"
        ),
        time=".ipsComment_meta time, .ipsEntry__date time",
        body="[data-role=commentContent]",
        edited="[data-excludequote]:has(time), .ipsEdited",
        next="link[rel=next]",
        previous="link[rel=prev]",
        pages="link[rel=last]",
    )
    held = ".ipsModerated"
    leave_out = "[data-excludequote], .ipsEdited, [data-role=memberSignature], .ipsCode, .ipsSpoiler_header"
    notices = ("#elErrorMessage",)
    max_length = 60_000
    cache_seconds = 900


FORUM = Invision()
