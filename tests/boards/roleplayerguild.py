"""RoleplayerGuild: times with no zone, a "zeroth" post, and forms that need a Referer."""

from urllib.parse import urlencode

from pbp.rehearsal.board.pages import html_of
from pbp.rehearsal.board.server import Reply
from tests.boards.base import BOT, IDS, NOT_FOUND, SECRET, OtherBoard, redirect

ZEROTH = '<div class="post" id="post-0"><div class="post-content">The rules</div></div>'


class GuildBoard(OtherBoard):
    thread_path = "topics/4-the-game/ic"
    login = {"user": BOT, "password": SECRET, "time_zone": "UTC", "software": "roleplayerguild"}  # noqa: RUF012
    quote = '<blockquote class="bb-quote">{}<footer>Bo</footer></blockquote>'
    bold = '<span class="bb-b">{}</span>'

    def answer(self, request):
        if request.form and not request.headers.get("Referer", "").startswith(self.url):
            return Reply("Forbidden", 403)
        match request.path:
            case "/sessions" if request.form["password"] == SECRET:
                return redirect("/", Set_Cookie="sessionId=abc")
            case "/sessions":
                return redirect("/login")
            case "/login":
                return Reply('<div class="alert-danger">Wrong password</div>')
            case "/topics/4-the-game/posts" if self.locked or not request.cookie("sessionId"):
                return Reply("Forbidden", 403)
            case "/topics/4-the-game/posts" if refusal := self.refusal(request.form["markup"]):
                return redirect(f"/refused?{urlencode({'why': refusal})}")
            case "/refused":
                return Reply(f'<div class="alert-danger">{request.query["why"]}</div>')
            case "/topics/4-the-game/posts" if request.form["post-type"] == "ic":
                return redirect(f"/posts/{self.post_as_bot(request.form['markup'], html_of)}?created=true")
            case "/topics/4-the-game/ic":
                number = min(int(request.query.get("page", 1)), self.last_page)
                pager = self.pager(number, '<a href="?page={}">Prev</a>', '<a href="?page={}">Next</a>')
                return Reply(
                    f'<ul class="pager">{pager}</ul>{ZEROTH}{"".join(map(_post, self.on_page(number)))}'
                )
            case path if path.removeprefix("/users/") in map(str.lower, IDS):
                return Reply("A profile")
        return NOT_FOUND


def _post(post):
    time = f'<abbr class="ago" title="{post.at.day} {post.at:%b %Y} {post.at.hour}:{post.at:%M}"></abbr>'
    return (
        f'<div class="post" id="post-{post.id}"><div>{time}{time if post.edited else ""}</div>'
        f'<div class="post-user-meta"><a href="/users/{post.author.lower()}">{post.author}</a></div>'
        f'<div class="post-content">{post.text}</div><div class="post-sig">My motto</div></div>'
    )
