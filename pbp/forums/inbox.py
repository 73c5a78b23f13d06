"""The bot's private messages on a board. Each file in inboxes/ is a subclass, for the forum of that name."""

from collections.abc import Collection, Iterator
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec

from parsers.forums import PrivateMessage
from parsers.forums.forum import Forum
from pbp.forums.member import Member
from pbp.forums.messages import Cursor, InboxRead, Outgoing, Sent


class Inbox:
    """Its methods are called while we are logged in."""

    subject_length = 100
    writes_to_itself = True

    def __init__(self, member: Member) -> None:
        self.member = member
        self.account = member.account
        self.forum = member.account.forum
        self.base = member.account.base
        self.visitor = member.account.visitor

    def end(self) -> Cursor:
        raise NotImplementedError

    def read(self, cursor: Cursor, recheck: Collection[str]) -> InboxRead:
        raise NotImplementedError

    def can_attach(self) -> bool:
        return False

    def send(self, message: Outgoing) -> Sent:
        """Once the board may have taken it, this raises no Flooded, MessageRefused or LoggedOut."""
        raise NotImplementedError

    def sent_to(self, user_id: str, since: datetime) -> Iterator[PrivateMessage]:
        """Our messages to this user, with all that can be from after that time."""
        raise NotImplementedError

    def subject(self, message: Outgoing) -> str:
        subject = " ".join(message.subject.split())[: self.subject_length] or "…"
        while self.forum.length(subject) > self.subject_length:
            subject = subject[:-1]
        return subject


def inbox_kind(forum: Forum) -> type[Inbox] | None:
    module = f"pbp.forums.inboxes.{forum.name}"
    return import_module(module).INBOX if find_spec(module) else None
