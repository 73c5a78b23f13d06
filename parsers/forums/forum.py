"""What we know of one kind of forum. Each file in software/ is a subclass."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from bs4 import Tag

from parsers.forums.dialects import Dialect, Plain
from parsers.forums.post import NO_WORDS, Post, ThreadPage
from parsers.forums.source import Source
from parsers.markup import text_of_html, words_of_html
from parsers.words import OwnWords

AnyPost = TypeVar("AnyPost", bound=Post)


@dataclass(frozen=True)
class Thread:
    base: str
    """The board's address, ending in a slash."""
    id: str
    url: str


class Forum:
    name = ""
    title = ""
    marks = ""
    """Selects something on any page of this software, and on no other's."""
    thread_pattern = "(?!)"
    """Matches any page of a thread, with the groups `base` and `id`."""
    thread_url = "{base}{thread}"
    """Filled with the groups of `thread_pattern`."""
    thread_links = "link[rel=canonical]"
    """Links to the thread, on a page whose own address does not name it."""
    profile_pattern = r"(?:[?&;](?:u|uid|id)=|/)(\d+)"
    """Finds the user id in a link to a profile."""
    leave_out = ""
    """Within a body, what is not the author's own words, besides what the markup reader knows."""
    marked = ""
    """Bold text that the markup reader would not know."""
    background = "white"
    """Text in this colour is invisible."""
    notices: tuple[str, ...] = ()
    """Where the board says what went wrong, the most telling first."""
    merge_rule = ""
    """What the board puts between two posts that it has merged."""
    dialect: Dialect = Plain()
    max_length = 10_000
    flood_seconds = 30
    floods_as_one = False
    """A post and a private message count against the same interval."""
    cache_seconds = 0
    """How long it may serve guests an old copy of a page."""

    def recognises(self, source: Source) -> bool:
        return bool(self.marks and source.soup.select_one(self.marks))

    def read(self, source: Source) -> ThreadPage | None:
        """The page's posts and neighbours, or None if it is no thread."""
        raise NotImplementedError

    def thread(self, url: str) -> Thread | None:
        if not (found := re.match(self.thread_pattern, url)):
            return None
        return Thread(found["base"], found["id"], self.thread_url.format_map(found.groupdict("")))

    def entry(self, thread: Thread) -> str:
        """The address at which to start reading."""
        return thread.url

    def user_id(self, profile_link: str) -> str | None:
        found = re.findall(self.profile_pattern, re.sub(r"^\w*:?//[^/]*", "", profile_link))
        return str(found[-1]) if found else None

    def user_name(self, profile_link: str) -> str:
        """For a profile that is addressed by name."""
        return ""

    def length(self, text: str) -> int:
        """As the board counts it against `max_length`."""
        return len(text)

    def with_body(self, post: AnyPost, body: Tag | str) -> AnyPost:
        """The post with this body read into it."""
        post = replace(post, html=body if isinstance(body, str) else body.decode_contents())
        try:
            return replace(post, words=self.words(body), full_text=text_of_html(body), fault="")
        except Exception as error:  # One bad post must not hide the rest of its page.
            return replace(post, words=NO_WORDS, full_text="", fault=str(error) or type(error).__name__)

    def words(self, body: Tag | str) -> OwnWords:
        return words_of_html(body, leave_out=self.leave_out, marked=self.marked, background=self.background)
