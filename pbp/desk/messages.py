"""A mail as it arrived, and its attachments."""

from collections.abc import Sequence

from flask import Blueprint, abort, render_template
from werkzeug import Response

from parsers.limits import Unreadable
from parsers.mail import Attachment, attachment_bytes, read_mail
from pbp.desk.context import download, referee
from pbp.files import as_text
from pbp.store.messages import Medium, Message

SHOWN_BYTES = 200_000

pages = Blueprint("messages", __name__, url_prefix="/messages/<int:message_id>")


@pages.get("")
def message(message_id: int) -> str:
    stored = referee().store.messages.find(message_id) or abort(404)
    cut = stored.oversize or len(stored.raw) > SHOWN_BYTES
    return render_template("message.html", message=stored, text=as_text(stored.raw[:SHOWN_BYTES]), cut=cut)


@pages.get("/attachments/<int:number>")
def attachment(message_id: int, number: int) -> Response:
    stored = referee().store.messages.find(message_id) or abort(404)
    name = next((file.name for file in attachments(stored) if file.number == number), None)
    if name is None:
        abort(404)
    return download(attachment_bytes(stored.raw, number), name)


@pages.app_template_filter()
def attachments(stored: Message) -> Sequence[Attachment]:
    """Those that were not read for orders."""
    if stored.medium is not Medium.MAIL or stored.oversize:
        return ()
    try:
        return read_mail(stored.raw).unread
    except Unreadable:
        return ()
