"""Discourse: a topic's JSON, which a saved page also carries."""

import json
import re
from datetime import UTC, datetime
from math import ceil
from typing import Any
from urllib.parse import unquote

from parsers.forums.dialects import Markdown
from parsers.forums.forum import Forum, Thread
from parsers.forums.post import Post, ThreadPage
from parsers.forums.source import Source, attribute

SMALL_ACTION, WHISPER = 3, 4


class Discourse(Forum):
    name = "discourse"
    title = "Discourse"
    marks = "meta[name=generator][content^=Discourse], #data-discourse-setup, #data-preloaded"
    thread_pattern = r"(?P<base>[^?#]*?/)t/(?:(?!\d+/)[^/?#]+/)?(?P<id>\d+)(?:[/?#.]|$)"
    thread_url = "{base}t/{id}"
    profile_pattern = "(?!)"  # Profiles are addressed by name.
    leave_out = "aside.quote, aside.onebox, .lightbox-wrapper, .poll"
    dialect = Markdown()
    max_length = 32_000
    flood_seconds = 5
    cache_seconds = 60

    def recognises(self, source: Source) -> bool:
        return "post_stream" in source.json or super().recognises(source)

    def entry(self, thread: Thread) -> str:
        return f"{thread.url}.json"

    def user_name(self, profile_link: str) -> str:
        return unquote(found[1]) if (found := re.search(r"/u/([^/?#]+)", profile_link)) else ""

    def read(self, source: Source) -> ThreadPage | None:
        topic = source.json or _preloaded_topic(source)
        if "post_stream" not in topic:
            return None
        thread = self.thread(source.address)
        url = thread.url if thread else f"/t/{topic['id']}"
        stream = topic["post_stream"]
        posts = tuple(self._post(entry, url) for entry in stream["posts"] if is_shown(entry))
        page = int(found[1]) if (found := re.search(r"[?&]page=(\d+)", source.url)) else 1
        # A very long topic comes without its list of ids.
        last = ceil((len(stream.get("stream") or ()) or topic["posts_count"]) / topic.get("chunk_size", 20))
        following, previous, final = (
            f"{url}.json?page={number}" if 1 <= number <= last and number != page else ""
            for number in (page + 1, min(page - 1, last), last)
        )
        return ThreadPage(self.name, posts, following, previous, final if page < last else "")

    def _post(self, entry: dict[str, Any], url: str) -> Post:
        edited = entry.get("version", 1) > 1
        post = Post(
            id=str(entry["id"]),
            author=entry["username"] or "",
            # Anyone may rewrite a wiki post, so it proves no more than a guest's.
            author_id=str(entry["user_id"]) if entry.get("user_id") and not entry.get("wiki") else None,
            posted_at=datetime.fromisoformat(entry["created_at"]).astimezone(UTC),
            edited=edited,
            link=f"{url}/{entry['post_number']}",
            position=int(entry["post_number"]),
            edited_at=datetime.fromisoformat(entry["updated_at"]).astimezone(UTC) if edited else None,
        )
        return self.with_body(post, entry["cooked"])


def is_shown(entry: dict[str, Any]) -> bool:
    gone = any(entry.get(key) for key in ("hidden", "user_deleted", "deleted_at"))
    return not gone and entry.get("post_type") not in (SMALL_ACTION, WHISPER)


def _preloaded_topic(source: Source) -> dict[str, Any]:
    preloaded = json.loads(attribute(source.soup, "#data-preloaded", "data-preloaded") or "{}")
    topics = (json.loads(value) for key, value in preloaded.items() if re.fullmatch(r"topic_\d+", key))
    return next(topics, {})


FORUM = Discourse()
