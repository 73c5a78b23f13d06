"""XenForo's conversations, through its REST API."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from parsers.forums import PrivateMessage
from parsers.forums.software.xenforo import api_body
from parsers.forums.source import number_in, with_query
from pbp.forums.accounts.xenforo import XenForoAccount, error_in
from pbp.forums.conversations import Conversation, ConversationInbox, Listing, Summary
from pbp.forums.messages import Outgoing, Sent
from pbp.forums.trouble import (
    Flooded,
    MayNotSend,
    MessageRefused,
    MessagesOff,
    PicturesRefused,
    UnknownUser,
)
from pbp.forums.visitor import Answer, Files

Json = dict[str, Any]


class XenForoInbox(ConversationInbox):
    account: XenForoAccount
    subject_length = 150
    writes_to_itself = False

    def listing(self, page: int, *, sent: bool = False) -> Listing:
        answer = self._get("conversations/", page=page)
        summaries = [
            Summary(str(each["conversation_id"]), each["last_message_id"], _time(each["last_message_date"]))
            for each in self.account.result(answer, "conversations")
        ]
        return Listing(summaries, page < answer.source.json["pagination"]["last_page"], answer.served)

    def conversation(self, conversation_id: str) -> Conversation | None:
        answer = self._get(f"conversations/{conversation_id}/", with_messages=1)
        if _is_gone(answer):
            return None
        entry = self.account.result(answer, "conversation")
        # The recipients leave out its starter, and an empty map comes as a list.
        readers = {str(entry["user_id"]): entry["username"], **(entry["recipients"] or {})}
        messages = self._newest_first(conversation_id, answer.source.json)
        return Conversation(conversation_id, entry["title"], readers, entry["can_reply"], messages)

    def message(self, message_id: str) -> PrivateMessage | None:
        answer = self._get(f"conversation-messages/{message_id}/")
        return None if _is_gone(answer) else self._message(self.account.result(answer, "message"))

    def can_attach(self) -> bool:
        return "key" in self._post("attachments/new-key", {"type": "conversation_message"}).source.json

    def start(self, message: Outgoing) -> Sent:
        form = {"recipient_ids[]": message.to, "title": self.subject(message), "open_invite": "0"}
        answer = self._post("conversations/", form | {"message": message.part} | self._upload(message, {}))
        if not (entry := answer.source.json.get("conversation")):
            raise self._refusal(answer, message)
        return self._sent(entry["first_message_id"], entry["conversation_id"])

    def reply(self, message: Outgoing) -> Sent:
        form = {"conversation_id": message.conversation, "message": message.part}
        form |= self._upload(message, {"context[conversation_id]": message.conversation})
        answer = self._post("conversation-messages/", form)
        if not isinstance(entry := answer.source.json.get("message"), dict):
            raise self._refusal(answer, message)
        return self._sent(entry["message_id"], entry["conversation_id"])

    def _upload(self, message: Outgoing, context: dict[str, str]) -> dict[str, str]:
        if not message.pictures:
            return {}
        answer = self._post("attachments/new-key", {"type": "conversation_message"} | context)
        if not (key := answer.source.json.get("key")):
            raise PicturesRefused(f"the board takes no attachments from the bot: {error_in(answer)[1]}")
        for picture in message.pictures:
            answer = self._post("attachments/", {"key": key}, {"attachment": (picture.name, picture.content)})
            if "attachment" not in answer.source.json:
                raise PicturesRefused(f"the board refused {picture.name}: {error_in(answer)[1]}")
        return {"attachment_key": key}

    def _refusal(self, answer: Answer, message: Outgoing) -> Exception:
        code, said = error_in(answer)
        if not code or code.startswith("api_key_"):
            return self.account.trouble_in(answer)
        if code.startswith("must_wait"):
            return Flooded(said, self.forum.flood_seconds)
        if answer.status == 403:
            return MayNotSend(f"the board does not let the bot send private messages: {said}")
        if code.startswith("you_may_not_start"):
            return MessagesOff(f"they take no private messages from the bot: {said}")
        if self._get(f"users/{message.to}/").status == 404:
            return UnknownUser(f"the board has no user {message.to}")
        return MessageRefused(f"the board refused the message: {said}")

    def _newest_first(self, conversation_id: str, first_page: Json) -> Iterator[tuple[int, PrivateMessage]]:
        for page in range(first_page["pagination"]["last_page"], 0, -1):
            entries = first_page["messages"]
            if page > 1:
                answer = self._get(f"conversations/{conversation_id}/messages", page=page)
                entries = self.account.result(answer, "messages")
            for entry in sorted(entries, key=lambda entry: -entry["message_id"]):
                yield entry["message_id"], self._message(entry)

    def _message(self, entry: Json) -> PrivateMessage:
        sent = self._sent(entry["message_id"], entry["conversation_id"])
        message = PrivateMessage(
            id=sent.id,
            author=entry["username"],
            author_id=str(entry["user_id"]) if entry["user_id"] else None,
            posted_at=_time(entry["message_date"]),
            link=sent.link,
            position=entry["message_id"],
            conversation=sent.conversation,
            replies_to=number_in(entry["message"], r'(?i)\[quote="[^"]*, convMessage: (\d+)'),
            attachments=tuple(each["filename"] for each in entry.get("Attachments") or ()),
        )
        return self.forum.with_body(message, api_body(entry))

    def _sent(self, message_id: int, conversation_id: int) -> Sent:
        link = f"{self.base}index.php?conversations/messages/{message_id}/"
        return Sent(str(message_id), str(conversation_id), link)

    def _get(self, route: str, **query: int) -> Answer:
        url = self.account.api + route
        return self.visitor.get(with_query(url, **query) if query else url, self.account.headers)

    def _post(self, route: str, form: Mapping[str, str], files: Files | None = None) -> Answer:
        return self.visitor.post(self.account.api + route, form, self.account.headers, files)


def _is_gone(answer: Answer) -> bool:
    """By the API's own word. A proxy's 404 says nothing about a message."""
    return answer.status == 404 and bool(error_in(answer)[0])


def _time(epoch: int) -> datetime:
    return datetime.fromtimestamp(epoch, UTC)


INBOX = XenForoInbox
