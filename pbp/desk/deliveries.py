"""Messages that could not be sent."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from pbp.desk.context import referee, tell
from pbp.referee.outgoing.pm_delivery import recipient_of
from pbp.store.outbox import Outgoing
from pbp.texts.macros import counted

pages = Blueprint("deliveries", __name__, url_prefix="/unsent")


@pages.app_template_filter()
def recipient(letter: Outgoing) -> str:
    return recipient_of(referee().store, letter)


@pages.get("")
def unsent() -> str:
    return render_template("unsent.html", failed=referee().store.outbox.failed(), now=referee().clock())


@pages.post("")
@pages.post("/<int:letter_id>")
def retry(letter_id: int | None = None) -> Response:
    count = referee().store.outbox.retry(letter_id)
    return tell(f"{counted(count, 'message')} will be tried again.", url_for(".unsent"))
