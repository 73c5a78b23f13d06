"""Discourse: a topic's JSON in chunks of 20, with a 404 past the end, and a cache for guests."""

import re
from dataclasses import replace
from html import escape

from tests.boards.base import BOT, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply
from tests.boards.caches import cache_pages

CACHE_HIT = {"X-Discourse-Cached": "true"}
CLOSED = "Something has gone wrong. Perhaps this topic was closed or deleted?"


class DiscourseBoard(OtherBoard):
    per_page = 20
    thread_path = "t/the-game/4"
    login = {"user": BOT, "api_key": SECRET, "software": "discourse"}  # noqa: RUF012
    quote = '<aside class="quote"><div class="title">Bo:</div><blockquote>{}</blockquote></aside>'
    max_links = 2
    """The bot's account is new."""
    posting_wait = 0
    """Seconds until the bot may post again, as when it has used up its first day's replies."""

    def __init__(self, clock):
        super().__init__(clock)
        cache_pages(self, 60, lambda age: CACHE_HIT)

    def answer(self, request):
        login = request.headers.get("Api-Key"), request.headers.get("Api-Username")
        if (any(login) or request.form) and login != (self.key, BOT):
            return json_reply({"errors": ["The API username or key is invalid."]}, 403)
        match request.path.removesuffix(".json").split("/")[1:]:
            case ["t", "4"] if posts := self.on_page(int(request.query.get("page", 1))):
                stream = {"posts": [*map(_entry, posts)], "stream": [int(post.id) for post in self.posts]}
                details = {"can_create_post": True} if any(login) and not self.locked else {}
                return json_reply({"id": 4, "chunk_size": 20, "post_stream": stream, "details": details})
            case ["u", name] if name in IDS:
                return json_reply({"user": {"id": int(IDS[name])}})
            case ["posts"] if refusal := CLOSED if self.locked else self.refusal(request.form["raw"]):
                return json_reply({"action": "create_post", "errors": [refusal]}, 422)
            case ["posts"] if self.posting_wait:
                reply = json_reply({"errors": ["No more replies on your first day."]}, 429)
                return replace(reply, headers={**reply.headers, "Retry-After": str(self.posting_wait)})
            case ["posts"] if self.holds_posts:
                return json_reply({"action": "enqueued", "success": True})
            case ["posts"] if request.form["topic_id"] == "4":
                self.post_as_bot(request.form["raw"], _cooked)
                return json_reply(_entry(self.posts[-1]))
        return NOT_FOUND

    def refusal(self, text):
        """A bare address becomes a link too."""
        return super().refusal(text.replace("\\", ""))


def _cooked(raw):
    html = re.sub(r"(?<!\\)\[(.*?)\]\((http[^)]*)\)", r'<a href="\2">\1</a>', raw)
    return re.sub(r"\\(.)", lambda found: escape(found[1]), html).replace("\n", "<br>")


def _entry(post):
    return {
        "id": int(post.id),
        "post_number": int(post.id) - 100,
        "user_id": post.author_id and int(post.author_id),
        "username": post.author,
        "created_at": post.at.isoformat(),
        "updated_at": post.at.isoformat(),
        "version": 1 + post.edited,
        "cooked": f"<div>{post.text}</div>",
    }
