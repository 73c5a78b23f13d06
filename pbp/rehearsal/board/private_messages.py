"""The stand-in's private messages. Only the bot has folders: the players read all that they are sent."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import datetime
from html import escape

from pbp.clock import Clock
from pbp.rehearsal.board import message_pages, pages
from pbp.rehearsal.board.message_pages import StandInMessage
from pbp.rehearsal.board.server import LoopbackServer, Reply, Request

BOT = "GM Assistant"
MAX_LENGTH = 60_000
INVALID_FORM = "The submitted form was invalid. Try submitting again."


class BoardWithMessages(LoopbackServer):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.users: dict[str, str] = {}
        self.messages: list[StandInMessage] = []
        """Every one that was ever sent."""
        self.inbox: list[StandInMessage] = []
        self.flood_seconds = 0
        """Between any two of the bot's posts and messages."""
        self.box_limit = 50
        self.pms_off: set[str] = set()
        self.may_send_pms = True
        self.may_attach = True
        self.timeout_after_pm = False
        """The bot's messages land, but are not answered."""
        self._arriving: list[StandInMessage] = []
        """Until the bot looks in, their authors can edit or withdraw them."""
        self._held: list[StandInMessage] = []
        self._uploads: list[tuple[str, bytes]] = []
        self._token = secrets.token_hex(20)
        self._last_wrote: datetime | None = None

    def add_user(self, name: str) -> str:
        with self.lock:
            return self.users.setdefault(name, str(len(self.users) + 2))

    def pm_as(
        self,
        name: str,
        bbcode: str,
        subject: str = "Orders",
        at: datetime | None = None,
        *,
        also_to: Iterable[str] = (),
        reply_to: str = "",
        attachments: Iterable[str] = (),
    ) -> str:
        with self.lock:
            message = self._deliver(name, (BOT, *also_to), subject, bbcode, dict.fromkeys(attachments, b""))
            message.at, message.reply_to = at or message.at, reply_to
            return message.id

    def pms_to(self, name: str) -> list[StandInMessage]:
        return [message for message in self.messages if name in message.to]

    def edit_pm(self, message_id: str, bbcode: str) -> bool:
        with self.lock:
            if message := _among(self._arriving, message_id):
                message.text, message.edited, message.edited_at = bbcode, True, self.clock()
            return bool(message)

    def withdraw_pm(self, message_id: str) -> bool:
        with self.lock:
            if message := _among(self._arriving, message_id):
                message.withdrawn = True
            return bool(message)

    def _page(self, request: Request, title: str, body: str, status: int = 200) -> Reply:
        raise NotImplementedError

    def _refusal(self, form: Mapping[str, str]) -> str:
        if form.get("form_token") != self._token:
            return INVALID_FORM
        if not 0 < len(escape(form.get("message", ""))) <= MAX_LENGTH:
            return f"A message has 1 to {MAX_LENGTH} characters."
        if self._last_wrote and 0 <= (self.clock() - self._last_wrote).total_seconds() < self.flood_seconds:
            return "You cannot make another post so soon after your last."
        return ""

    def _unconfirmed(self, request: Request, hidden: Mapping[str, str]) -> Reply | None:
        if (request.form or {}).get("confirm") == "Yes":
            return None
        return self._page(request, "Confirm", pages.form("confirm", request.target, hidden))

    def _deliver(
        self, name: str, to: tuple[str, ...], subject: str, text: str, files: dict[str, bytes]
    ) -> StandInMessage:
        for each in to:
            self.add_user(each)
        number, author_id = str(len(self.messages) + 1), self.add_user(name)
        message = StandInMessage(number, name, author_id, text, self.clock(), False, to, subject, files)
        self.messages.append(message)
        self._arriving += [message] if BOT in to else []
        return message

    def _control_panel(self, request: Request) -> Reply:
        if request.query.get("mode") == "compose":
            return self._compose(request)
        if form := request.form:
            if question := self._unconfirmed(request, form):
                return question
            marked = {value for name, value in form.items() if name.startswith("marked_msg_id[")}
            self.inbox = [message for message in self.inbox if message.id not in marked]
            return self._page(request, "Information", pages.message("Messages deleted."))
        self._take_in(release="release" in request.query)
        if "p" in request.query:
            return self._view(request)
        return self._folder(request, request.query.get("folder", "inbox"))

    def _take_in(self, *, release: bool) -> None:
        """All that have arrived are let in, or all are held. An empty inbox takes any number."""
        if release:
            self._arriving, self._held = self._held + self._arriving, []
        fits = not self.inbox or len(self.inbox) + len(self._arriving) <= self.box_limit
        (self.inbox if fits else self._held).extend(self._arriving)
        self._arriving = []

    def _folder(self, request: Request, name: str) -> Reply:
        if name == "inbox":
            rows = [message_pages.row(each, each.author, each.author_id) for each in self.inbox]
        else:
            sent = self._sent() if name == "sentbox" else []
            rows = [message_pages.row(each, each.to[0], self.users.get(each.to[0])) for each in sent]
        start, full = int(request.query.get("start", 0)), 100 * len(rows) // self.box_limit
        body = message_pages.folder(name, rows[::-1], start, full, held=bool(self._held))
        return self._page(request, "View messages", body)

    def _sent(self) -> list[StandInMessage]:
        return [message for message in self.messages if message.author == BOT][-self.box_limit :]

    def _view(self, request: Request) -> Reply:
        message = _among(self.inbox + self._sent(), request.query["p"])
        if not message or message.withdrawn:
            return self._page(request, "Information", pages.message("That message cannot be read."))
        history = [message]
        while earlier := _among(self.messages, history[-1].reply_to):
            history.append(earlier)
        body = message_pages.view(message, self.users, history if message.reply_to else [])
        return self._page(request, "View messages", body)

    def _compose(self, request: Request) -> Reply:
        if not self.may_send_pms:
            said = "You are not authorised to use this feature. You may have just registered here."
            return self._page(
                request, "Compose", f'<form id="viewfolder"><p><strong>{said}</strong></p></form>'
            )
        if message := _among(self.inbox, request.query.get("p", "")):
            return self._page(request, "Compose", message_pages.quoted(message))
        form = request.form or {}
        user_id = request.query.get("u") or next((key[16:-1] for key in form if "address_list" in key), "")
        name = next((name for name in self.users if self.users[name] == user_id), "")
        hidden, error = {"form_token": self._token}, ""
        if name in self.pms_off:
            error = "Some users could not be added as they have disabled private message receipt."
        elif name:
            hidden[f"address_list[u][{user_id}]"] = "to"
        hidden |= {key: value for key, value in form.items() if key.startswith("attachment_data")}
        if self.may_attach and "fileupload" in request.files:
            hidden[f"attachment_data[{len(self._uploads)}][attach_id]"] = str(len(self._uploads))
            self._uploads.append(request.files["fileupload"])
        elif "post" in form and not (error := error or self._refusal(form)):
            files = dict(self._uploads[int(hidden[key])] for key in hidden if key.startswith("attachment"))
            number = self._deliver(BOT, (name,), form["subject"], form["message"], files).id
            self._last_wrote = self.clock()
            link = f'<a href="./ucp.php?i=pm&amp;mode=view&amp;p={number}">View your message</a>'
            return Reply(
                self._page(request, "Sent", pages.message(link)).body, withheld=self.timeout_after_pm
            )
        entry = pages.ENTRIES["postform"] + '<input type="file" name="fileupload">' * self.may_attach
        body = pages.form("postform", "./ucp.php?i=pm&mode=compose", hidden, error, entry)
        return self._page(request, "Compose", body)


def _among(messages: Iterable[StandInMessage], message_id: str) -> StandInMessage | None:
    return next((message for message in messages if message.id == message_id), None)
