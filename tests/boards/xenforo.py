"""XenForo: its pages, which guests get from a cache, and its REST API."""

import re
from urllib.parse import urlsplit

from pbp.rehearsal.board.pages import html_of
from pbp.rehearsal.board.server import Reply
from tests.boards.base import BOT_ID, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply, redirect
from tests.boards.caches import cache_pages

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


class XenForoApiBoard(XenForoBoard):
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
                return json_reply({"thread": {"can_reply": not self.locked}})
            case "threads/4/posts":
                if (number := int(request.query.get("page", 1))) > self.last_page:
                    return _error(400, "invalid_page", "No such page.")
                pagination = {"current_page": number, "last_page": self.last_page}
                return json_reply({"posts": [*map(_entry, self.on_page(number))], "pagination": pagination})
            case "posts/" if self.locked:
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
        return _error(404, "requested_thread_not_found", "The requested thread could not be found.")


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
