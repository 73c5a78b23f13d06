"""Stores the mail that the inbox's reader found, raw."""

from collections.abc import Iterable

from pbp.mail.inbox import Arrival
from pbp.referee import Referee, sources
from pbp.store.messages import Medium, Message


def receive_mail(referee: Referee, arrivals: Iterable[Arrival], cursor: str) -> None:
    """The mails and the cursor that passes them are committed together."""
    store = referee.store
    with store.transaction():
        for mail in arrivals:
            if not store.messages.has(mail.uid):
                store.messages.add(
                    Message(
                        uid=mail.uid, medium=Medium.MAIL, at=mail.at, raw=mail.raw, oversize=mail.oversize
                    )
                )
        sources.note(store, sources.INBOX, cursor=cursor)
