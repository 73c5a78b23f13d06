"""The stand-in's HTML for private messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape

from pbp.rehearsal.board.pages import StandInPost, html_of, profile

PER_PAGE = 25


@dataclass
class StandInMessage(StandInPost):
    to: tuple[str, ...] = ()
    subject: str = ""
    attachments: dict[str, bytes] = field(default_factory=dict)
    reply_to: str = ""
    edited_at: datetime | None = None
    withdrawn: bool = False


def folder(name: str, rows: Sequence[str], start: int, percent_full: int, *, held: bool) -> str:
    """`rows` are all of the folder's, newest first."""
    link = f"./ucp.php?i=pm&amp;folder={name}"
    notice = f'<div class="notice"><a href="{link}&amp;release=1">Release held messages</a></div>'
    onward = (
        f'<div class="pagination"><a rel="next" href="{link}&amp;start={start + PER_PAGE}">Next</a></div>'
    )
    return (
        f'<form id="viewfolder"><div class="inner"><p>Folder is {percent_full}% full</p>{notice * held}'
        f"{onward * (start + PER_PAGE < len(rows))}<ul>{''.join(rows[start : start + PER_PAGE])}</ul>"
        "</div></form>"
    )


def row(message: StandInMessage, name: str, user_id: str | None) -> str:
    title = (
        '<span class="error">Removed by its author</span>' if message.withdrawn else escape(message.subject)
    )
    mark = f'<input type="checkbox" name="marked_msg_id[]" value="{message.id}">'
    return f'<li class="row">{title} {profile(name, user_id)}{mark}</li>'


def view(message: StandInMessage, users: Mapping[str, str], history: Sequence[StandInMessage]) -> str:
    author = profile(message.author, message.author_id)
    to = " ".join(profile(name, users.get(name)) for name in message.to)
    files = "".join(
        f'<dl class="file"><dt><a class="postlink">{escape(name)}</a></dt></dl>'
        for name in message.attachments
    )
    edited = (
        message.edited_at and f'<div class="notice">Edited by {author} on {_time(message.edited_at)}</div>'
    )
    earlier = "".join(
        f'<div class="postbody" id="pr{each.id}"><p class="author">{profile(each.author, each.author_id)}</p>'
        f'<div class="content">{html_of(each.text)}</div></div>'
        for each in history
    )
    return (
        f'<div class="post pm" id="post-{message.id}"><dl class="postprofile">{author}</dl>'
        f'<div class="postbody"><h3>{escape(message.subject)}</h3><p class="author"><strong>Sent:</strong> '
        f"{_time(message.at)}<br><strong>From:</strong> {author}<br><strong>To:</strong> {to}</p>"
        f'<div class="content">{html_of(message.text)}</div>{files}{edited or ""}</div></div>'
        f'<div id="topicreview">{earlier}</div>'
    )


def quoted(message: StandInMessage) -> str:
    opening = f'[quote="{message.author}" time={int(message.at.timestamp())} user_id={message.author_id}]'
    return f'<textarea name="message">{escape(opening + message.text)}[/quote]</textarea>'


def _time(at: datetime) -> str:
    return f"{at.astimezone(UTC):%a %b %d, %Y %I:%M %p}"
