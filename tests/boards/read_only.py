"""The forums that are only read: SMF, vBulletin, Invision, and one that only selectors describe."""

import re
from datetime import timedelta, timezone
from zoneinfo import ZoneInfo

from pbp.rehearsal.board.server import Reply
from tests.boards.base import NOT_FOUND, OtherBoard
from tests.boards.caches import cache_pages


def _name(post, link):
    return f"<a {link.format(post.author_id)}>{post.author}</a>" if post.author_id else post.author


class ReadOnlyBoard(OtherBoard):
    """A page past the end is the last page."""

    def answer(self, request):
        if request.path == "/robots.txt":
            return NOT_FOUND
        number = min(self.number(request), self.last_page)
        return Reply(self.page(number, "".join(map(self.post, self.on_page(number)))))

    def number(self, request):
        return int(request.query.get("page", 1))


class SMFBoard(ReadOnlyBoard):
    thread_path = "index.php?topic=4.0"
    login = {"time_zone": "America/New_York"}  # noqa: RUF012
    zone = ZoneInfo("America/New_York")

    def number(self, request):
        return int(request.query["topic"].split(".")[1]) // self.per_page + 1

    def page(self, number, posts):
        link = '<a class="nav_page" href="index.php?topic=4.#{}"><span class="%s_page"></span></a>'
        pager = self.pager(number, link % "previous", link % "next")
        pager = re.sub(r"#(\d+)", lambda page: str((int(page[1]) - 1) * self.per_page), pager)
        return f'<div class="pagelinks">{pager}</div><div id="forumposts">{posts}</div>'

    def post(self, post):
        local, today = post.at.astimezone(self.zone), self.clock().astimezone(self.zone).date()
        day = {0: "<b>Today</b> at", 1: "<b>Yesterday</b> at"}.get((today - local.date()).days)
        name = _name(post, 'href="index.php?action=profile;u={}"')
        return (
            f'<div class="windowbg" id="msg{post.id}"><div class="post_wrapper"><div class="poster">'
            f"<h4>{name}"
            f'</h4></div><div class="postinfo"><a class="smalltext" title="Re: May 4, 2020">'
            f'{day or f"{local:%B %d, %Y},"} {local:%I:%M:%S %p}</a><span class="modified">'
            f'{"Last Edit" if post.edited else " "}</span></div><div class="post">'
            f'<div class="inner">{post.text}'
            '</div></div><div class="signature">My motto</div></div></div>'
        )


class VBulletin3Board(ReadOnlyBoard):
    thread_path = "showthread.php?t=4"
    quote = '<div><div class="smallfont">Quote:</div><table><tr><td>{}</td></tr></table></div>'
    zone = timezone(-timedelta(hours=3, minutes=30))

    def page(self, number, posts):
        link = f'<a rel="%s" href="showthread.php?s={"a1" * 16}&amp;t=4&amp;page={{}}">…</a>'
        pager = self.pager(number, link % "prev", link % "next")
        return f"{pager}{posts}<div>All times are GMT -3.5. The time now is <span>09:00</span>.</div>"

    def post(self, post):
        name = _name(post, 'class="bigusername" href="member.php?u={}"')
        mark = '<div class="smallfont"><em>Last edited</em></div>' if post.edited else ""
        return (
            f'<table id="post{post.id}"><tr><td class="thead"><a name="post{post.id}"></a>'
            f'{post.at.astimezone(self.zone):%Y-%m-%d, %H:%M}</td></tr><tr><td><div id="postmenu_{post.id}">'
            f'{name}</div></td><td><div id="post_message_{post.id}">{post.text}</div>'
            f"<div>My motto</div>{mark}"
            "</td></tr></table>"
        )


class VBulletin4Board(VBulletin3Board):
    quote = '<div class="bbcode_container"><div>{}</div></div>'

    def post(self, post):
        name = _name(post, 'href="member.php/{}-someone"')
        mark = '<blockquote class="lastedited">Last edited</blockquote>' if post.edited else ""
        return (
            f'<li class="postcontainer" id="post_{post.id}"><span class="postdate"><span class="date">'
            f"{post.at.astimezone(self.zone):%m-%d-%Y,&nbsp;<span>%I:%M %p</span>}</span></span>"
            f'<div class="username_container"><b class="username">{name}</b></div>'
            f'<div id="post_message_{post.id}">'
            f'<blockquote class="postcontent">{post.text}</blockquote></div>{mark}'
            '<blockquote class="signature">My motto</blockquote></li>'
        )


class Invision4Board(ReadOnlyBoard):
    thread_path = "topic/4-the-game/"
    author, date = "cAuthorPane_author", "ipsComment_meta"

    def __init__(self, clock):
        super().__init__(clock)
        cache_pages(self, 900, lambda age: {})  # Nothing marks a page that comes from its cache.

    def number(self, request):
        return int(request.path.partition("/page/")[2].strip("/") or 1)

    def page(self, number, posts):
        link = f'<link rel="%s" href="/{self.thread_path}page/{{}}/">'
        return f'{self.pager(number, link % "prev", link % "next")}<body class="ipsApp">{posts}</body>'

    def post(self, post):
        name = _name(post, 'href="/profile/{}-someone/"')
        time = f'<time datetime="{post.at:%Y-%m-%dT%H:%M:%SZ}">Just now</time>'
        mark = f"<span data-excludequote>Edited {time}</span>" if post.edited else ""
        return (
            f'<article id="elComment_{post.id}"><h3 class="{self.author}">{name}</h3>'
            f'<div class="{self.date}">'
            f'{time}</div><div data-role="commentContent"><div>{post.text}</div>{mark}</div>'
            '<div data-role="memberSignature">My motto</div></article>'
        )


class Invision5Board(Invision4Board):
    author, date = "ipsEntry__username", "ipsEntry__date"


class HomeMadeBoard(ReadOnlyBoard):
    thread_path = "talk/the-game"
    quote = '<div class="echo">{}</div>'
    login = {  # noqa: RUF012
        "time_zone": "Europe/Oslo",
        "select_post": ".entry",
        "select_post_id": "a.permalink",
        "select_author": ".who",
        "select_time": ".when",
        "select_body": ".says",
        "select_edited": ".changed",
        "select_leave_out": ".echo",
        "select_next": "a.newer",
        "select_previous": "a.older",
    }

    def page(self, number, posts):
        link = '<a class="%s" href="?page={}">…</a>'
        return self.pager(number, link % "older", link % "newer") + posts

    def post(self, post):
        name = _name(post, 'href="/people/{}"')
        return (
            f'<div class="entry"><a class="permalink" href="#e{post.id}">#</a><b class="who">{name}</b>'
            f'<i class="when">{post.at.astimezone(ZoneInfo("Europe/Oslo")):%d.%m.%Y %H:%M}</i>'
            f'<div class="says">{post.text}</div><i class="changed">{"changed" * post.edited}</i></div>'
        )
