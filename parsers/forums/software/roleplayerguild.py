"""RoleplayerGuild. Each of a roleplay's tabs (IC, OOC, characters) is a thread of its own."""

from bs4 import Tag

from parsers.forums.dialects import BBCode
from parsers.forums.forum import AnyPost
from parsers.forums.paged import PagedForum, Selectors


class RoleplayerGuild(PagedForum):
    name = "roleplayerguild"
    title = "RoleplayerGuild"
    marks = ".post-user-meta, input[name=uname-or-email]"
    thread_pattern = r"(?P<base>[^?#]*?/)topics/(?P<id>\d[^/?#]*/(?:ic|ooc|char))\b"
    thread_url = "{base}topics/{id}"
    post_url = "{base}posts/{post}"
    profile_pattern = r"/users/([^/?#]+)"
    selectors = Selectors(
        post="div.post[id^=post-]",
        author=".post-user-meta a[href*='/users/']:not(:has(img))",
        time="abbr.ago",
        body=".post-content",
        edited="abbr.ago ~ abbr.ago, :has(abbr.ago) ~ * abbr.ago, abbr.ago ~ * abbr.ago",
        next="ul.pager a:is([rel=next], .next > *, :-soup-contains(Next))",
        previous="ul.pager a:is([rel=prev], .previous > *, :-soup-contains(Prev))",
        pages="ul.pager a",
    )
    # The "zeroth" post, which introduces a tab, has no author.
    deleted = ".hidden-post, :not(:has(.post-user-meta))"
    leave_out = ".bb-s, .post-sig, pre"
    marked = ".bb-b"
    background = "#2e2c2c"
    notices = (".alert-danger",)
    dialect = BBCode(pre="pre")
    max_length = 150_000
    flood_seconds = 10

    def with_body(self, post: AnyPost, body: Tag | str) -> AnyPost:
        if isinstance(body, Tag):
            for button in body.select("button.hider-button"):  # A hider's title is its author's too.
                button.replace_with(str(button.get("data-name", "")))
        return super().with_body(post, body)


FORUM = RoleplayerGuild()
