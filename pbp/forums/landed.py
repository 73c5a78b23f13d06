"""Tells whether a post on the board is a part that we sent."""

import re
import unicodedata

from rapidfuzz.distance import LCSseq

from parsers.forums import Post
from parsers.forums.forum import Forum
from parsers.forums.merges import pieces

WORDS_OF_A_HEADING = 4
"""A board heads each quote and code block with words of its own, such as "Code: Select all"."""


def holds_part(post: Post, part: str, forum: Forum) -> bool:
    sent = _words(forum.dialect.shown(part))
    headings = WORDS_OF_A_HEADING * len(re.findall(r"\[(?:quote|code)\]", part))
    for piece in pieces(post, forum):
        text = forum.with_body(post, piece).full_text
        shown = _words(text)
        censored = len(re.findall(r"\*{2,}", text))
        common = LCSseq.similarity(sent, shown)
        if len(sent) - common <= censored and len(shown) - common <= headings + censored:
            return True
    return False


def _words(text: str) -> list[str]:
    """Without addresses, which boards shorten."""
    text = unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold()
    return re.findall(r"\w+", re.sub(r"(https?://|www\.)\S+( \.\.\. \S+)?", " ", text))
