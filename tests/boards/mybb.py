"""MyBB: minute times in the viewer's zone, merged posts, and page 1 for a page past the end."""

from datetime import timedelta, timezone

from pbp.rehearsal.board.pages import html_of
from pbp.rehearsal.board.server import Reply
from tests.boards.base import BOT, BOT_ID, IDS, NOT_FOUND, SECRET, OtherBoard, json_reply
from tests.boards.mybb_messages import MyBBMessages

COOKIE = f"{BOT_ID}_key"
RULE = '<br />\n<hr class="mycode_hr" />\n'


class MyBBBoard(MyBBMessages, OtherBoard):
    thread_path = "showthread.php?tid=4"
    login = {"user": BOT, "password": SECRET}  # noqa: RUF012
    quote = '<blockquote class="mycode_quote"><cite>Quote:</cite>{}</blockquote>'
    bold = '<span class="mycode_b">{}</span>'
    zone = timezone(timedelta(hours=5, minutes=30))
    date_format = "%m-%d-%Y"
    shows_edits = True
    flooded = False

    def __init__(self, clock):
        self.edit_times = {}
        super().__init__(clock)

    def merge(self, html):
        last = self.posts[-1]
        self.edit(last.id, f"{last.text}{RULE}{html}", marked=True)
        return last.id

    def edit(self, post_id, html, *, marked=False):
        super().edit(post_id, html, marked=marked)
        self.edit_times[post_id] = self.clock()

    def answer(self, request):
        member = request.cookie("mybbuser") == COOKIE
        match request.path, request.form:
            case "/showthread.php", _:
                body = self._thread(int(request.query.get("page", 1)))
            case "/member.php", {"password": password} if password == SECRET:
                return Reply(_refresh("index.php"), headers={"Set-Cookie": f"mybbuser={COOKIE}"})
            case "/member.php", form:
                body = _error("Wrong password.") if form else _form("member.php", "do_login")
            case "/private.php", _ if member:
                body = self.private(request)
            case "/moderation.php", {"action": "openclosethread"} if self.moderator:
                self.locked, body = not self.locked, ""
            case "/newreply.php", _ if self.locked and not self.moderator:
                body = '<table><tr><td class="trow1">A moderator has closed this thread.</td></tr></table>'
            case "/newreply.php", None:
                box = f'<input type="checkbox" name="modoptions[closethread]" {"checked" * self.locked}>'
                body = _form("newreply.php?tid=4", "do_newreply") + box * self.moderator
            case "/newreply.php", _ if self.flooded:
                body = _error("You are posting too quickly. Please wait 42 more seconds.")
            case "/newreply.php", form if refusal := self.refusal(form["message"]):
                body = _error(refusal)
            case "/newreply.php", form if member:
                self.locked = "modoptions[closethread]" in form
                return Reply(_refresh(self._reply(form["message"])))
            case _:
                body = _other(request)
        return body if isinstance(body, Reply) else self._page(body, member)

    def _page(self, body, member):
        logout = '<a href="member.php?action=logout">Log Out</a>' if member else ""
        return Reply(
            f'<html>{logout}<div id="content">{body}</div><span id="current_time"><b>Current time:</b> '
            f'{self._time(self.clock())}</span><span id="copyright">'
            f'<a href="//mybb.com">MyBB</a></span></html>'
        )

    def _reply(self, text):
        if self.holds_posts:
            return self.thread_path
        self.sent.append(text)
        html = html_of(text)
        number = self.merge(html) if self.posts[-1].author == BOT else self.post_as(BOT, html)
        return f"{self.thread_path}&amp;pid={number}#pid{number}"

    def _thread(self, number):
        number = number if number <= self.last_page else 1
        link = f'<a href="{self.thread_path}&amp;page={{}}" class="pagination_%s">…</a>'
        pager = self.pager(number, link % "previous", link % "next")
        return pager + "".join(map(self._post, self.on_page(number)))

    def _post(self, post):
        name = (
            f'<a href="member.php?uid={post.author_id}">{post.author}</a>' if post.author_id else post.author
        )
        shown, mark = self._time(post.at), ""
        if self.clock() - post.at < timedelta(hours=12):
            shown = f'<span title="{shown}">{(self.clock() - post.at).seconds // 60} minutes ago</span>'
        if post.edited and self.shows_edits:
            mark = f'<span class="edited_post">(Modified: {self._time(self.edit_times[post.id])})</span>'
        return (
            f'<div class="post" id="post_{post.id}"><div class="author_information"><span class="largetext">'
            f'{name}</span></div><span class="post_date">{shown} <span class="post_edit">{mark}</span></span>'
            f'<div class="post_body" id="pid_{post.id}">{post.text}</div>'
            f'<p class="signature">My motto</p></div>'
        )

    def _time(self, at):
        return at.astimezone(self.zone).strftime(f"{self.date_format}, %I:%M %p")


def _other(request):
    if request.path == "/xmlhttp.php":
        names = [name for name in IDS if name.lower().startswith(request.query["query"].lower())]
        return json_reply({"uid": IDS[names[0]], "id": names[0]} if names else {"uid": None, "id": None})
    return "" if request.path == "/" else NOT_FOUND


def _form(action, doing):
    return f'<form name="input" action="{action}"><input type="hidden" name="action" value="{doing}"></form>'


def _error(text):
    return f'<div class="error"><ul><li>{text}</li></ul></div>'


def _refresh(to):
    return f'<html><meta http-equiv="refresh" content="2;URL={to}"></html>'
