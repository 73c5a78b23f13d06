"""XenForo 2: its pages, and the answers of its REST API."""

import re
from datetime import UTC, datetime
from html import escape, unescape
from typing import Any

from bs4 import Tag

from parsers.forums.dialects import BBCodeAndMarkdown
from parsers.forums.paged import PagedForum, Selectors
from parsers.forums.post import Post, ThreadPage
from parsers.forums.source import Source, attribute, with_query
from parsers.markup import words_of_bbcode
from parsers.words import OwnWords

SPOILER = re.compile(r"\[i?spoiler[]= ]", re.IGNORECASE)
AS_TYPED = '<pre class="bbcode">'
"""Starts a body that is the author's BBCode. The API's HTML has only a placeholder for a spoiler."""


class XenForo(PagedForum):
    name = "xenforo"
    title = "XenForo"
    marks = "html#XF, article.message--post"
    thread_pattern = (
        r"(?P<base>[^?#]*?/)(?P<route>(?:index\.php\?)?threads/)(?:[^/?#]*\.)?(?P<id>\d+)(?:[/?#&]|$)"
    )
    thread_url = "{base}{route}{id}/"
    post_url = "{url}post-{post}"
    profile_pattern = r"members/(?:[^/]*\.)?(\d+)"
    selectors = Selectors(
        post="article.message[data-content^=post-], div.message--deleted",
        author=".message-name, .message-articleUserName",
        time=".message-attribution-main time",
        body=".message-body .bbWrapper",
        edited=".message-lastEdit",
        next="link[rel=next], a.pageNav-jump--next",
        previous="link[rel=prev], a.pageNav-jump--prev",
        pages=".pageNav-page a",
    )
    deleted = ".message--deleted, :has(.messageNotice--deleted)"
    held = ":has(.messageNotice--moderated)"
    leave_out = (
        ".bbCodeBlock--quote, .bbCodeBlock--code, .bbCodeBlock--unfurl, .bbCodeSpoiler-button, .xfBb-code"
    )
    notices = (".p-body-pageContent .blockMessage",)
    dialect = BBCodeAndMarkdown()
    cache_seconds = 300

    def recognises(self, source: Source) -> bool:
        return {"posts", "pagination"} <= source.json.keys() or super().recognises(source)

    def author_id(self, author: Tag) -> str | None:
        number = attribute(author, "[data-user-id]", "data-user-id")
        return None if number in ("", "0") else number

    def words(self, body: Tag | str) -> OwnWords:
        if isinstance(body, str) and body.startswith(AS_TYPED):
            return words_of_bbcode(unescape(body.removeprefix(AS_TYPED)), background=self.background)
        return super().words(body)

    def read(self, source: Source) -> ThreadPage | None:
        if "posts" not in source.json:
            return super().read(source)
        base = source.url.partition("api/threads/")[0].removesuffix("index.php?")
        start = re.sub(r"[?&]page=\d+", "", source.url)
        posts: dict[str, list[Post]] = {"visible": [], "moderated": [], "deleted": []}
        for entry in source.json["posts"]:
            posts[entry["message_state"]].append(self._api_post(entry, base))
        page, last = (int(source.json["pagination"][key]) for key in ("current_page", "last_page"))
        following, previous, final = (
            with_query(start, page=number) if 1 <= number <= last and number != page else ""
            for number in (page + 1, page - 1, last)
        )
        visible, held = tuple(posts["visible"]), tuple(posts["moderated"])
        return ThreadPage(self.name, visible, following, previous, final, held)

    def _api_post(self, entry: dict[str, Any], base: str) -> Post:
        edit = entry.get("last_edit_date")
        post = Post(
            id=str(entry["post_id"]),
            author=entry["username"],
            author_id=str(entry["user_id"]) if entry["user_id"] else None,
            posted_at=datetime.fromtimestamp(entry["post_date"], UTC),
            edited=bool(edit),
            link=f"{base}index.php?posts/{entry['post_id']}/",
            position=int(entry["post_id"]),
            edited_at=datetime.fromtimestamp(edit, UTC) if edit else None,
        )
        return self.with_body(post, api_body(entry))


def api_body(entry: dict[str, Any]) -> str:
    typed = entry.get("message", "")
    return AS_TYPED + escape(typed) if SPOILER.search(typed) else str(entry["message_parsed"])


FORUM = XenForo()
