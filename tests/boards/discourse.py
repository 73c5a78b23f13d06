"""Discourse: a topic's JSON in chunks of 20, with a 404 past the end, and a cache for guests."""

import re
from dataclasses import replace
from html import escape
from urllib.parse import parse_qs, urlsplit

from tests.boards.base import BOT, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply
from tests.boards.caches import cache_pages
from tests.boards.messages import Conversations

CACHE_HIT = {"X-Discourse-Cached": "true"}
PICTURE = (
    '<div class="lightbox-wrapper"><a class="lightbox"><img><span class="filename">{}</span>9 KB</a></div>'
)
CLOSED = "Something has gone wrong. Perhaps this topic was closed or deleted?"


class DiscourseBoard(Conversations, OtherBoard):
    per_page = 20
    thread_path = "t/the-game/4"
    login = {"user": BOT, "api_key": SECRET, "software": "discourse"}  # noqa: RUF012
    quote = '<aside class="quote"><div class="title">Bo:</div><blockquote>{}</blockquote></aside>'
    max_links = 2
    """The bot's account is new."""
    posting_wait = 0
    """Seconds until the bot may post again, as when it has used up its first day's replies."""
    pms_a_day = 1000
    hidden_profiles = ()

    def __init__(self, clock):
        super().__init__(clock)
        cache_pages(self, 60, lambda age: CACHE_HIT)

    def answer(self, request):
        login = request.headers.get("Api-Key"), request.headers.get("Api-Username")
        if (any(login) or request.form) and login != (self.key, BOT):
            return json_reply({"errors": ["The API username or key is invalid."]}, 403)
        route = request.path.removesuffix(".json").split("/")[1:]
        if any(login) and (reply := self._messages_api(route, request)):
            return reply
        match route:
            case ["t", "4", "status"] if request.method == "PUT":
                if not self.moderator:
                    return json_reply({"errors": ["You are not permitted."]}, 403)
                self.locked = request.form["enabled"] == "true"
                return json_reply({"success": "OK"})
            case ["t", "4"] if posts := self.on_page(int(request.query.get("page", 1))):
                stream = {"posts": [*map(_entry, posts)], "stream": [int(post.id) for post in self.posts]}
                rights = {
                    "can_create_post": self.moderator or not self.locked,
                    "can_close_topic": self.moderator,
                }
                details = {right: True for right in rights if rights[right] and any(login)}
                topic = {"id": 4, "chunk_size": 20, "closed": self.locked}
                return json_reply({**topic, "post_stream": stream, "details": details})
            case ["u", name] if name in IDS:
                return json_reply({"user": {"id": int(IDS[name]), "username": name}})
            case ["posts"] if (
                refusal := CLOSED if self.locked and not self.moderator else self.refusal(request.form["raw"])
            ):
                return json_reply({"action": "create_post", "errors": [refusal]}, 422)
            case ["posts"] if self.posting_wait:
                return _slow_down("No more replies on your first day.", self.posting_wait)
            case ["posts"] if self.holds_posts:
                return json_reply({"action": "enqueued", "success": True})
            case ["posts"] if request.form["topic_id"] == "4":
                self.post_as_bot(request.form["raw"], _cooked)
                return json_reply(_entry(self.posts[-1]))
        return NOT_FOUND

    def refusal(self, text):
        """A bare address becomes a link too."""
        return super().refusal(text.replace("\\", ""))

    def _messages_api(self, route, request):
        form = request.form or {}
        match route:
            case ["topics", folder, _]:
                sent, start = folder.endswith("sent"), int(request.query["page"]) * self.per_page
                talks = [t for t in self.by_activity() if any((m.author == BOT) == sent for m in t.messages)]
                topics = [*map(_summary, talks[start : start + self.per_page])]
                return json_reply({"topic_list": {"per_page": self.per_page, "topics": topics}})
            case ["t", number, *rest] if talk := self.conversations.get(number):
                wanted = parse_qs(urlsplit(request.target).query).get("post_ids[]")
                chosen = (
                    [m for m in talk.messages if m.id in wanted] if rest else talk.messages[: self.per_page]
                )
                stream = {
                    "posts": [*map(self._message, chosen)],
                    "stream": [int(m.id) for m in talk.messages],
                }
                details = {
                    "allowed_users": [
                        {"id": int(IDS[name]), "username": name} for name in talk.members if name in IDS
                    ],
                    "allowed_groups": [{"id": 41, "name": name} for name in talk.members if name not in IDS],
                    "can_create_post": talk.is_open,
                }
                topic = {"id": int(number), "title": talk.subject, "archetype": "private_message"}
                return json_reply({**topic, "post_stream": stream, "details": details})
            case ["posts", number] if message := self.shown_pm(number):
                return json_reply(self._message(message))
            case ["user-cards"]:
                names = [name for name in IDS if IDS[name] == request.query["user_ids"]]
                return json_reply({"users": [self._card(n) for n in names if n not in self.hidden_profiles]})
            case ["uploads"] if not self.may_attach:
                return json_reply({"errors": ["That kind of file is not authorized."]}, 422)
            case ["uploads"]:
                self.uploads[address := f"upload://{len(self.uploads)}.png"] = request.files["file"]
                return json_reply({"short_url": address})
            case ["posts"] if "target_recipients" in form or form["topic_id"] in self.conversations:
                return self._take(form)

    def _card(self, name):
        rights = {"can_send_private_messages": self.may_send_pms}
        rights["can_send_private_message_to_user"] = self.may_send_pms and name not in self.pms_off
        return {"id": int(IDS[name]), "username": name, **rights}

    def _take(self, form):
        if any(message.author == BOT and message.text == form["raw"] for message in self.messages):
            return json_reply({"errors": ["Body is too similar to what you recently posted"]}, 422)
        if not (talk := self.conversations.get(form.get("topic_id"))):
            if sum(talk.members[0] == BOT for talk in self.conversations.values()) >= self.pms_a_day:
                return _slow_down("You have reached the maximum messages allowed per day.", 40_000)
            talk = self.open_conversation(form["title"], BOT, form["target_recipients"])
        files = dict(self.uploads[address] for address in re.findall(r"upload://[\w.]+", form["raw"]))
        return self.unless_lost(json_reply(self._message(self.write(talk, BOT, form["raw"], files))))

    def _message(self, message):
        talk = self.conversation_of(message.id)
        numbers = {each.id: number for number, each in enumerate(talk.messages, 1)}
        html = (
            _cooked(re.sub(r"!\[\]\(upload:.*", "", message.text)) if message.author == BOT else message.text
        )
        return _entry(message) | {
            "topic_id": int(talk.id),
            "post_number": numbers[message.id],
            "reply_to_post_number": numbers.get(message.reply_to),
            "updated_at": (message.edited_at or message.at).isoformat(),
            "user_deleted": message.withdrawn,
            "cooked": f"<div>{html}</div>" + "".join(map(PICTURE.format, message.attachments)),
        }


def _summary(talk):
    last_at = talk.messages[-1].at.isoformat()
    return {"id": int(talk.id), "highest_post_number": len(talk.messages), "last_posted_at": last_at}


def _slow_down(why, seconds):
    reply = json_reply({"errors": [why]}, 429)
    return replace(reply, headers={**reply.headers, "Retry-After": str(seconds)})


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
