"""The private messages of the other stand-ins, with the calls and switches of phpBB's."""

from dataclasses import dataclass, field, replace

from pbp.rehearsal.board import StandInMessage
from tests.boards.base import BOT, IDS


class Messages:
    may_send_pms = may_attach = True
    timeout_after_pm = False

    def __init__(self, clock):
        self.messages, self.pms_off = [], set()
        super().__init__(clock)

    def pms_to(self, name):
        return [message for message in self.messages if name in message.to]

    def new_pm(self, name, to, subject, text, files):
        number = str(len(self.messages) + 501)
        message = StandInMessage(number, name, IDS[name], text, self.clock(), False, to, subject, files)
        self.messages.append(message)
        return message

    def shown_pm(self, number):
        return next((message for message in self.messages if message.id == number), None)

    def unless_lost(self, reply):
        return replace(reply, withheld=self.timeout_after_pm)


@dataclass
class Conversation:
    id: str
    subject: str
    members: list
    """Its starter first."""
    messages: list = field(default_factory=list)
    is_open: bool = True


class Conversations(Messages):
    def __init__(self, clock):
        self.conversations, self.uploads = {}, {}
        super().__init__(clock)

    def pm_as(self, name, text, subject="Orders", *, also_to=(), reply_to="", attachments=()):
        talk = self.conversation_of(reply_to) or self.open_conversation(subject, name, BOT, *also_to)
        message = self.write(talk, name, text, dict.fromkeys(attachments, b""))
        message.reply_to = reply_to
        return message.id

    def edit_pm(self, number, text):
        message = self.shown_pm(number)
        message.text, message.edited, message.edited_at = text, True, self.clock()

    def withdraw_pm(self, number):
        """Only on Discourse."""
        self.shown_pm(number).withdrawn = True

    def open_conversation(self, subject, *members):
        talk = Conversation(str(len(self.conversations) + 31), subject, list(members))
        return self.conversations.setdefault(talk.id, talk)

    def conversation_of(self, number):
        return next((t for t in self.conversations.values() if any(m.id == number for m in t.messages)), None)

    def write(self, talk, name, text, files):
        to = tuple(member for member in talk.members if member != name) or (name,)
        talk.messages.append(self.new_pm(name, to, talk.subject, text, files))
        return talk.messages[-1]

    def by_activity(self):
        return sorted(self.conversations.values(), key=lambda talk: -int(talk.messages[-1].id))
