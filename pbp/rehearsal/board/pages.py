"""The stand-in's HTML: as little of phpBB's shape as a client needs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape

STYLE = (
    "body{font-family:sans-serif;max-width:50em;margin:auto}.post{border-top:1px solid #bbb;padding:.6em 0}"
    ".author,.notice{color:#666;font-size:small;margin:.2em 0}blockquote{background:#eee;padding:.4em}"
)
FOOTER = '<p id="nav-footer">All times are <span title="UTC">UTC</span></p>'
TAGS = {
    r"\[code\](.*?)\[/code\]": r'<div class="codebox"><p>Code:</p><pre><code>\1</code></pre></div>',
    r"\[b\](.*?)\[/b\]": r"<strong>\1</strong>",
    r"\[i\](.*?)\[/i\]": r"<em>\1</em>",
    r"\[color=(#?\w+)\](.*?)\[/color\]": r'<span style="color:\1">\2</span>',
    r"\[size=(\d+)\](.*?)\[/size\]": r'<span style="font-size:\1%">\2</span>',
    r"\[url=(https?://[^\]\s]+)\](.*?)\[/url\]": r'<a href="\1">\2</a>',
    r"\[quote=([^\]]+)\]": r"<blockquote><cite>\1 wrote:</cite><br>",
    r"\[quote\]": "<blockquote>",
    r"\[/quote\]": "</blockquote>",
}
ENTRIES = {
    "login": '<input type="password" name="password">',
    "postform": '<textarea name="message"></textarea>',
    "confirm": '<input type="submit" name="confirm" value="Yes">',
}


@dataclass
class StandInPost:
    id: str
    author: str
    author_id: str | None
    text: str
    """In BBCode."""
    at: datetime
    edited: bool = False


def page(title: str, body: str, user: tuple[str, str] | None = None) -> str:
    """`user` is the name and id of whoever is logged in."""
    inbox = '<a href="./ucp.php?i=pm&amp;folder=inbox">Messages</a>'
    panel = f'<p id="username_logged_in">{profile(*user)}</p>{inbox}' if user else ""
    return (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>'
        f'</head><body id="phpbb">{panel}<div id="page-body"><h1>{title}</h1>\n{body}</div>'
        f"{FOOTER}</body></html>\n"
    )


def message(text: str) -> str:
    return f'<div id="message"><p>{text}</p></div>'


def form(name: str, action: str, hidden: Mapping[str, str], error: str = "", entry: str = "") -> str:
    fields = "".join(f'<input type="hidden" name="{key}" value="{value}">' for key, value in hidden.items())
    entry = entry or ENTRIES[name]
    said = f'<p class="error">{error}</p>' if error else ""
    return f'<form id="{name}" method="post" action="{escape(action)}">{said}{fields}{entry}</form>'


def pager(topic: str, start: int, per_page: int, total: int) -> str:
    last = (total - 1) // per_page * per_page
    links = [("prev", start - per_page), ("next", start + per_page), ("last", last)]
    items = "".join(
        f'<li><a rel="{rel}" href="./viewtopic.php?t={topic}&amp;start={to}">{rel}</a></li>'
        for rel, to in links
        if 0 <= to <= last and to != start
    )
    canonical = f'<h2 class="topic-title"><a href="./viewtopic.php?t={topic}">The game</a></h2>'
    return f'{canonical}<div class="action-bar"><div class="pagination"><ul>{items}</ul></div></div>\n'


def moderators_tools(topic: str, locked: bool) -> str:
    link = f"./mcp.php?t={topic}&amp;quickmod=1&amp;action={'unlock' if locked else 'lock'}"
    return f'<p id="nav-main"><a href="./mcp.php">MCP</a></p><p id="quickmod"><a href="{link}">Lock</a></p>'


def html_of(bbcode: str) -> str:
    body = escape(bbcode)
    for pattern, html in TAGS.items():
        body = re.sub(pattern, html, body, flags=re.S | re.I)
    unclosed = body.count("<blockquote>") - body.count("</blockquote>")
    return re.sub(r"\r?\n", "<br>", body) + "</blockquote>" * unclosed


def post(shown: StandInPost) -> str:
    at = shown.at.astimezone(UTC)
    notice = '<div class="notice">Last edited by its author.</div>' if shown.edited else ""
    return (
        f'<div class="post" id="p{shown.id}">'
        f'<div class="postprofile">{profile(shown.author, shown.author_id)}</div><p class="author">'
        f'<time datetime="{at.isoformat(timespec="seconds")}">{at:%a %d %b %Y %H:%M} UTC</time></p>'
        f'<div class="content">{html_of(shown.text)}</div>{notice}</div>\n'
    )


def profile(name: str, user_id: str | None) -> str:
    if user_id is None:
        return f'<span class="username">{escape(name)}</span>'
    return f'<a class="username" href="./memberlist.php?mode=viewprofile&amp;u={user_id}">{escape(name)}</a>'
