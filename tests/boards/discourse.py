"""Discourse: a topic's JSON in chunks of 20, with a 404 past the end."""

from tests.boards.base import BOT, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply


class DiscourseBoard(OtherBoard):
    per_page = 20
    thread_path = "t/the-game/4"
    login = {"user": BOT, "api_key": SECRET, "software": "discourse"}  # noqa: RUF012
    quote = '<aside class="quote"><div class="title">Bo:</div><blockquote>{}</blockquote></aside>'

    def answer(self, request):
        if (request.headers.get("Api-Key"), request.headers.get("Api-Username")) != (SECRET, BOT):
            return json_reply({"errors": ["The API username or key is invalid."]}, 403)
        match request.path.removesuffix(".json").split("/")[1:]:
            case ["t", "4"] if posts := self.on_page(int(request.query.get("page", 1))):
                stream = {"posts": [*map(_entry, posts)], "stream": [int(post.id) for post in self.posts]}
                details = {"can_create_post": not self.locked}
                return json_reply({"id": 4, "chunk_size": 20, "post_stream": stream, "details": details})
            case ["u", name] if name in IDS:
                return json_reply({"user": {"id": int(IDS[name])}})
            case ["posts"] if self.locked:
                return json_reply({"errors": ["This topic is closed."]}, 422)
            case ["posts"] if self.holds_posts:
                return json_reply({"action": "enqueued", "success": True})
            case ["posts"] if request.form["topic_id"] == "4":
                self.post_as_bot(request.form["raw"])
                return json_reply(_entry(self.posts[-1]))
        return NOT_FOUND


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
