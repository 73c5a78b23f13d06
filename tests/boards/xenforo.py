"""XenForo: its pages, which guests get from a cache, and its REST API."""

import re
from urllib.parse import urlsplit

from pbp.rehearsal.board.pages import html_of
from pbp.rehearsal.board.server import Reply
from tests.boards.base import BOT, BOT_ID, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply, redirect
from tests.boards.caches import cache_pages
from tests.boards.messages import Conversations

CACHE_HIT = {"X-XF-Cache-Status": "HIT"}
API_HTML = {
    r"\[spoiler(=[^\]]*)?\].*\[/spoiler\]": "<div>Spoiler content hidden.</div>",
    r"\[ispoiler\].*?\[/ispoiler\]": "<span>Spoiler content hidden.</span>",
    r'<div class="codebox">.*?<code>(.*?)</code></pre></div>': r'<pre class="xfBb-code">\1</pre>',
    r"\[/?plain\]": "",
}


class XenForoBoard(OtherBoard):
    thread_path = "threads/the-game.4/"
    quote = '<blockquote class="bbCodeBlock--quote">{}<a>Click to expand...</a></blockquote>'

    def __init__(self, clock):
        super().__init__(clock)
        cache_pages(self, 300, lambda age: CACHE_HIT)

    def answer(self, request):
        if request.path.startswith("/posts/"):
            return redirect(f"/{self.thread_path}#post-101")
        if not (found := re.fullmatch(r"/threads/(?:[\w-]+\.)?4/(?:page-(\d+))?", request.path)):
            return NOT_FOUND
        if (number := int(found[1] or 1)) > self.last_page:
            return redirect(f"page-{self.last_page}?{urlsplit(request.target).query}")
        pager = self.pager(number, '<link rel="prev" href="page-{}">', '<link rel="next" href="page-{}">')
        return Reply(f'<html id="XF">{pager}{"".join(map(_post, self.on_page(number)))}</html>')


def _post(post):
    mark = '<div class="message-lastEdit">Last edited</div>' if post.edited else ""
    return (
        f'<article class="message message--post" data-content="post-{post.id}"><h4 class="message-name">'
        f'<span data-user-id="{post.author_id or 0}">{post.author}</span></h4>'
        f'<div class="message-attribution-main"><time data-time="7:25 AM" '
        f'datetime="{post.at:%Y-%m-%dT%H:%M:%S%z}">Today</time></div><article class="message-body">'
        f'<div class="bbWrapper">{post.text}</div></article>{mark}'
        '<aside class="message-signature"><div class="bbWrapper">My motto</div></aside></article>'
    )


class XenForoApiBoard(Conversations, XenForoBoard):
    """Its posts hold BBCode."""

    login = {"api_key": SECRET, "software": "xenforo"}  # noqa: RUF012
    quote, bold = "[QUOTE]{}[/QUOTE]", "[B]{}[/B]"
    friendly_urls = True
    """Without them, the web server knows no /api/."""

    def answer(self, request):
        route = re.match(r"/(index\.php\?)?api/([^?&]*)", request.target)
        if not route or not (route[1] or self.friendly_urls):
            return super().answer(request)
        if "XF-Api-Key" not in request.headers:
            return _error(400, "no_api_key_in_request", "No key was given.")
        if request.headers["XF-Api-Key"] != self.key:
            return _error(401, "api_key_not_found", "No such key.")
        return self._api(route[2], request)

    def _api(self, route, request):
        match route:
            case "me/":
                return json_reply({"me": {"user_id": int(BOT_ID)}})
            case "threads/4/":
                if request.form and not self.moderator:
                    return _error(403, "do_not_have_permission", "You do not have permission.")
                self.locked = request.form["discussion_open"] == "0" if request.form else self.locked
                rights = {"can_reply": self.moderator or not self.locked, "can_edit": self.moderator}
                return json_reply({"thread": {"discussion_open": not self.locked, **rights}})
            case "threads/4/posts":
                if (number := int(request.query.get("page", 1))) > self.last_page:
                    return _error(400, "invalid_page", "No such page.")
                pagination = {"current_page": number, "last_page": self.last_page}
                return json_reply({"posts": [*map(_entry, self.on_page(number))], "pagination": pagination})
            case "posts/" if self.locked and not self.moderator:
                return _error(403, "do_not_have_permission", "This thread is closed.")
            case "posts/" if refusal := self.refusal(request.form["message"]):
                return _error(400, "your_content_cannot_be_submitted_try_later", refusal)
            case "posts/" if self.holds_posts:
                return json_reply({"success": True, "post": {"post_id": 1, "message_state": "moderated"}})
            case "posts/" if request.form["thread_id"] == "4":
                self.post_as_bot(request.form["message"], _from_markdown)
                return json_reply({"success": True, "post": _entry(self.posts[-1])})
            case "users/find-name":
                user = IDS.get(request.query["username"])
                return json_reply({"exact": user and {"user_id": int(user)}})
        return self._conversations_api(route, request) or _error(404, "not_found", "It could not be found.")

    def _conversations_api(self, route, request):
        form, page = request.form, int(request.query.get("page", 1))
        match route.strip("/").split("/"):
            case ["conversations"] if form:
                return self._start(form)
            case ["conversations"]:
                return json_reply(
                    self._paged("conversations", [*map(self._summary, self.by_activity())], page)
                )
            case ["conversations", number, *_] if talk := self.conversations.get(number):
                messages = self._paged("messages", [self._message(each) for each in talk.messages], page)
                return json_reply({"conversation": self._summary(talk), **messages})
            case ["conversation-messages"] if not self.conversations[form["conversation_id"]].is_open:
                return _error(403, "do_not_have_permission", "You do not have permission.")
            case ["conversation-messages"]:
                message = self._take(self.conversations[form["conversation_id"]], form)
                return self.unless_lost(json_reply({"success": True, "message": self._message(message)}))
            case ["conversation-messages", number] if message := self.shown_pm(number):
                return json_reply({"message": self._message(message)})
            case ["attachments", *_] if not self.may_attach:
                return _error(403, "do_not_have_permission", "You do not have permission.")
            case ["attachments", "new-key"]:
                self.uploads[key := f"key{len(self.uploads)}"] = {}
                return json_reply({"key": key})
            case ["attachments"]:
                self.uploads[form["key"]].update([request.files["attachment"]])
                return json_reply({"attachment": {}})
            case ["users", number] if number in IDS.values():
                return json_reply({"user": {"user_id": int(number)}})

    def _start(self, form):
        name = next((name for name in IDS if IDS[name] == form["recipient_ids[]"] and name != BOT), None)
        if not self.may_send_pms:
            return _error(403, "do_not_have_permission", "You do not have permission.")
        if not name:
            return _error(400, "please_enter_at_least_one_valid_recipient", "Enter a valid recipient.")
        if name in self.pms_off:
            return _error(400, "you_may_not_start_a_conversation_with_the_following_recipients_x", name)
        self._take(talk := self.open_conversation(form["title"], BOT, name), form)
        return self.unless_lost(json_reply({"success": True, "conversation": self._summary(talk)}))

    def _take(self, talk, form):
        files = self.uploads.get(form.get("attachment_key"), {})
        return self.write(talk, BOT, _from_markdown(form["message"]), files)

    def _paged(self, name, entries, page):
        last = max((len(entries) - 1) // self.per_page + 1, 1)
        shown = entries[(page - 1) * self.per_page : page * self.per_page]
        return {name: shown, "pagination": {"current_page": page, "last_page": last}}

    def _summary(self, talk):
        starter, *recipients = talk.members
        return {
            "conversation_id": int(talk.id),
            "title": talk.subject,
            "user_id": int(IDS[starter]),
            "username": starter,
            "recipients": {IDS[name]: name for name in recipients},
            "can_reply": talk.is_open,
            "first_message_id": int(talk.messages[0].id),
            "last_message_id": int(talk.messages[-1].id),
            "last_message_date": int(talk.messages[-1].at.timestamp()),
        }

    def _message(self, message):
        entry = _entry(message)
        return {name: entry[name] for name in ("user_id", "username", "message", "message_parsed")} | {
            "message_id": int(message.id),
            "conversation_id": int(self.conversation_of(message.id).id),
            "message_date": entry["post_date"],
            "Attachments": [{"filename": name} for name in message.attachments],
        }


def _from_markdown(message):
    """Some of what a new post's Markdown becomes, outside the tags that hold plain text."""
    pieces = re.split(r"(\[plain\].*?\[/plain\]|\[code\].*?\[/code\])", message, flags=re.S)
    for pattern, bbcode in (r"\*\*(\S.*?)\*\*", r"[B]\1[/B]"), (r"(?m)^>(.*)", r"[QUOTE]\1[/QUOTE]"):
        pieces[::2] = [re.sub(pattern, bbcode, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _entry(post):
    parsed = html_of(post.text)
    for pattern, html in API_HTML.items():
        parsed = re.sub(pattern, html, parsed, flags=re.I)
    return {
        "post_id": int(post.id),
        "user_id": int(post.author_id or 0),
        "username": post.author,
        "post_date": int(post.at.timestamp()),
        "last_edit_date": int(post.at.timestamp()) + 60 if post.edited else 0,
        "message": post.text,
        "message_parsed": parsed,
        "message_state": "visible",
    }


def _error(status, code, message):
    return json_reply({"errors": [{"code": code, "message": message}]}, status)
