"""Takes apart a post that the board has made out of several."""

from dataclasses import replace

from bs4 import BeautifulSoup, Tag

from parsers.forums.forum import Forum
from parsers.forums.post import Post


def pieces(post: Post, forum: Forum) -> list[str]:
    """The HTML of each post that may have gone into this one. All but the first start with the rule."""
    if not forum.merge_rule or post.fault:
        return [post.html]
    body = _body(post.html)
    for rule in body.select(f":scope > {forum.merge_rule}"):
        rule.insert_before("\0")  # HTML cannot hold this character.
    return body.decode_contents().split("\0")


def with_body(post: Post, html: str, forum: Forum) -> Post:
    words, full_text, fault = forum.body(_body(html))
    return replace(post, html=html, words=words, full_text=full_text, fault=fault)


def _body(html: str) -> Tag:
    return BeautifulSoup(f"<div>{html}</div>", "lxml").find_all("div", limit=1)[0]
