"""What we know of one kind of forum. Each file in software/ is a subclass."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.forums.dialects import Dialect, Plain
from parsers.forums.post import ThreadPage, read_body
from parsers.forums.source import Source
from parsers.markup import text_of_html, words_of_html
from parsers.words import OwnWords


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
    emoji = ""
    """Images that stand for the text in their `alt`."""
    notices: tuple[str, ...] = ()
    """Where the board says what went wrong, the most telling first."""
    merge_rule = ""
    """What the board puts between two posts that it has merged."""
    dialect: Dialect = Plain()
    max_length = 10_000
    flood_seconds = 30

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

    def tidy(self, body: Tag) -> None:
        """Mends a post's body in place before it is read."""
        if self.emoji:
            for image in body.select(self.emoji):
                image.replace_with(str(image.get("alt", "")))

    def body(self, body: Tag) -> tuple[OwnWords, str, str]:
        """A post's own words, full text and fault."""

        def read() -> tuple[OwnWords, str]:
            self.tidy(body)
            return words_of_html(body, leave_out=self.leave_out, marked=self.marked), text_of_html(body)

        return read_body(read)
