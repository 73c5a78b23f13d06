"""Takes apart a post that the board has made out of several."""

from bs4 import BeautifulSoup

from parsers.forums.forum import Forum
from parsers.forums.post import Post


def pieces(post: Post, forum: Forum) -> list[str]:
    """The HTML of each post that may have gone into this one. All but the first start with the rule."""
    if not forum.merge_rule or post.fault:
        return [post.html]
    body = BeautifulSoup(f"<main>{post.html}</main>", "lxml").select("main")[0]
    for rule in body.select(f":scope > {forum.merge_rule}"):
        rule.insert_before("\0")  # Parsed HTML cannot hold this character.
    return body.decode_contents().split("\0")
