"""XenForo: its pages, which redirect from past the end, and its REST API."""

import re

from pbp.rehearsal.board.server import Reply
from tests.boards.base import BOT_ID, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply, redirect


class XenForoBoard(OtherBoard):
    thread_path = "threads/the-game.4/"
    quote = '<blockquote class="bbCodeBlock--quote">{}<a>Click to expand...</a></blockquote>'

    def answer(self, request):
        if request.path.startswith("/posts/"):
            return redirect(f"/{self.thread_path}#post-101")
        if not (found := re.fullmatch(r"/threads/(?:[\w-]+\.)?4/(?:page-(\d+))?", request.path)):
            return NOT_FOUND
        if (number := int(found[1] or 1)) > self.last_page:
            return redirect(f"page-{self.last_page}")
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
    login = {"api_key": SECRET, "software": "xenforo"}  # noqa: RUF012

    def answer(self, request):
        if request.headers.get("XF-Api-Key") != SECRET:
            return _error(401, "api_key_not_found", "No such key.")
        match request.path:
            case "/api/me/":
                return json_reply({"me": {"user_id": int(BOT_ID)}})
            case "/api/threads/4/":
                return json_reply({"thread": {"can_reply": not self.locked}})
            case "/api/threads/4/posts":
                if (number := int(request.query.get("page", 1))) > self.last_page:
                    return _error(400, "invalid_page", "No such page.")
                pagination = {"current_page": number, "last_page": self.last_page}
                return json_reply({"posts": [*map(_entry, self.on_page(number))], "pagination": pagination})
            case "/api/posts/" if self.locked:
                return _error(403, "do_not_have_permission", "This thread is closed.")
            case "/api/posts/" if self.holds_posts:
                return json_reply({"success": True, "post": {"post_id": 1, "message_state": "moderated"}})
            case "/api/posts/" if request.form["thread_id"] == "4":
                self.post_as_bot(request.form["message"])
                return json_reply({"success": True, "post": _entry(self.posts[-1])})
            case "/api/users/find-name":
                user = IDS.get(request.query["username"])
                return json_reply({"exact": user and {"user_id": int(user)}})
        return NOT_FOUND


def _entry(post):
    return {
        "post_id": int(post.id),
        "user_id": int(post.author_id or 0),
        "username": post.author,
        "post_date": int(post.at.timestamp()),
        "last_edit_date": int(post.at.timestamp()) + 60 if post.edited else 0,
        "message_parsed": post.text,
        "message_state": "visible",
    }


def _error(status, code, message):
    return json_reply({"errors": [{"code": code, "message": message}]}, status)
