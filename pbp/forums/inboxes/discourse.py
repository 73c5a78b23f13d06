"""Discourse's personal messages, which are topics that only their members can see."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup

from parsers.forums import PrivateMessage
from parsers.forums.software.discourse import is_shown
from parsers.forums.source import text_of
from pbp.forums.accounts.discourse import DiscourseAccount
from pbp.forums.conversations import Conversation, ConversationInbox, Listing, Summary
from pbp.forums.messages import Outgoing, Picture, Sent
from pbp.forums.trouble import (
    DailyCap,
    Flooded,
    ForumTrouble,
    MayNotSend,
    MessageRefused,
    MessagesOff,
    PicturesRefused,
    SlowDown,
    UnknownUser,
)
from pbp.forums.visitor import Answer

Json = dict[str, Any]
CHUNK = 20
LONGEST_FLOOD_WAIT = 300
"""A limit with a longer wait is one of those by the day."""
FILES = "a.attachment, .lightbox-wrapper .filename, img:not(.emoji, .avatar, .lightbox img, .onebox img)"


class DiscourseInbox(ConversationInbox):
    account: DiscourseAccount
    subject_length = 250

    def listing(self, page: int, *, sent: bool = False) -> Listing:
        folder = "private-messages-sent" if sent else "private-messages"
        answer = self._get(f"topics/{folder}/{quote(self.account.settings.user)}.json?page={page - 1}")
        topics = self._result(answer, "topic_list")
        summaries = [
            Summary(str(each["id"]), each["highest_post_number"], _time(each["last_posted_at"]))
            for each in topics["topics"]
            if each["last_posted_at"]
        ]
        return Listing(summaries, len(topics["topics"]) >= topics["per_page"], answer.served)

    def conversation(self, conversation_id: str) -> Conversation | None:
        answer = self._get(f"t/{conversation_id}.json")
        if self._is_gone(answer):
            return None
        details, topic = self._result(answer, "details"), answer.source.json
        readers = {str(user["id"]): user["username"] for user in details.get("allowed_users", ())}
        readers |= {f"group {group['id']}": group["name"] for group in details.get("allowed_groups", ())}
        if topic["archetype"] != "private_message":  # Staff can turn one into a public topic.
            readers["public"] = "everyone"
        is_open = bool(details.get("can_create_post"))
        return Conversation(conversation_id, topic["title"], readers, is_open, self._newest_first(topic))

    def message(self, message_id: str) -> PrivateMessage | None:
        answer = self._get(f"posts/{message_id}.json")
        if self._is_gone(answer):
            return None
        self._result(answer, "cooked")
        return self._message(answer.source.json, {}) if is_shown(answer.source.json) else None

    def can_attach(self) -> bool:
        return True

    def start(self, message: Outgoing) -> Sent:
        user = self._user(message)
        if user.get("can_send_private_messages") is False:
            raise MayNotSend("the board does not let the bot send private messages: it may be too new")
        if user.get("can_send_private_message_to_user") is False and message.to != self.member.user_id:
            raise MessagesOff("they take no private messages")
        form = {"archetype": "private_message", "target_recipients": user["username"]}
        return self._create(message, form | {"title": self.subject(message)}, "new conversations")

    def reply(self, message: Outgoing) -> Sent:
        return self._create(message, {"topic_id": message.conversation}, "replies in conversations")

    def _create(self, message: Outgoing, form: dict[str, str], limit: str) -> Sent:
        # For some minutes Discourse refuses the same words again, even to another user.
        raw = "\n\n".join(
            [message.part, *map(self._upload, message.pictures), f"<!-- {secrets.token_hex(4)} -->"]
        )
        try:
            url, headers = f"{self.base}posts.json", self.account.headers
            answer = self.visitor.post(url, form | {"raw": raw}, headers, limit=limit)
        except SlowDown as slow:
            kind = DailyCap if slow.retry_after > LONGEST_FLOOD_WAIT else Flooded
            raise kind(str(slow), slow.retry_after) from None
        if (entry := answer.source.json).get("post_number"):
            return Sent(str(entry["id"]), str(entry["topic_id"]), self._link(entry))
        if not answer.errors:
            raise ForumTrouble(
                f"the board did not say whether it took the message: {self.account.said(answer)}"
            )
        self._check_key(answer)
        if answer.status == 403:
            raise MayNotSend(f"the board does not let the bot send private messages: {answer.errors}")
        if "not accepting" in answer.errors or "cannot send a personal message" in answer.errors:
            raise MessagesOff(f"they take no private messages from the bot: {answer.errors}")
        raise MessageRefused(f"the board refused the message: {answer.errors}")

    def _upload(self, picture: Picture) -> str:
        form = {"type": "composer", "upload_type": "composer", "synchronous": "true"}
        files = {"file": (picture.name, picture.content)}
        answer = self.visitor.post(f"{self.base}uploads.json", form, self.account.headers, files)
        if not (address := answer.source.json.get("short_url")):
            raise PicturesRefused(
                f"the board refused {picture.name}: {answer.errors or self.account.said(answer)}"
            )
        return f"![]({address})"

    def _user(self, message: Outgoing) -> Json:
        """Messages go to a name. A hidden profile is shown by name, but not by id."""
        answer = self._get(f"user-cards.json?user_ids={message.to}")
        users = self._result(answer, "users")
        if not users and message.name:
            users = [self._get(f"u/{quote(message.name, safe='')}.json").source.json.get("user")]
        for user in users:
            if user and str(user["id"]) == message.to:
                return dict(user)
        raise UnknownUser(f"the board has no user {message.to}, or hides their name")

    def _newest_first(self, topic: Json) -> Iterator[tuple[int, PrivateMessage]]:
        entries = {entry["id"]: entry for entry in topic["post_stream"]["posts"]}
        stream = topic["post_stream"]["stream"]
        for index in reversed(range(len(stream))):
            if stream[index] not in entries:
                wanted = "&".join(f"post_ids[]={each}" for each in stream[: index + 1][-CHUNK:])
                more = self._result(self._get(f"t/{topic['id']}/posts.json?{wanted}"), "post_stream")
                entries |= {entry["id"]: entry for entry in more["posts"]}
            if (entry := entries.get(stream[index])) and is_shown(entry):
                ids = {each["post_number"]: str(each["id"]) for each in entries.values()}
                yield entry["post_number"], self._message(entry, ids)

    def _message(self, entry: Json, ids: dict[int, str]) -> PrivateMessage:
        """`ids` are those of the topic's posts, by their numbers."""
        edited_at = _time(entry["updated_at"]) if entry.get("version", 1) > 1 else None
        body = BeautifulSoup(entry["cooked"], "lxml")
        names = [text_of(each) or str(each.get("alt", "")) for each in body.select(FILES)]
        for picture in body.select(".lightbox-wrapper"):
            picture.decompose()
        message = PrivateMessage(
            id=str(entry["id"]),
            author=entry["username"] or "",
            # The system's own users have ids below zero.
            author_id=str(entry["user_id"]) if (entry.get("user_id") or 0) > 0 else None,
            posted_at=edited_at or _time(entry["created_at"]),
            edited=bool(edited_at),
            edited_at=edited_at,
            link=self._link(entry),
            position=entry["id"],
            conversation=str(entry["topic_id"]),
            replies_to=ids.get(entry.get("reply_to_post_number") or 0, ""),
            attachments=tuple(names),
        )
        return self.forum.with_body(message, body.body or "")

    def _link(self, entry: Json) -> str:
        return f"{self.base}t/{entry['topic_id']}/{entry['post_number']}"

    def _get(self, path: str) -> Answer:
        return self.visitor.get(self.base + path, self.account.headers)

    def _check_key(self, answer: Answer) -> None:
        if answer.status == 403:  # Only a login tells a revoked key from a hidden message.
            self.member.log_in()

    def _is_gone(self, answer: Answer) -> bool:
        self._check_key(answer)
        return answer.status in (403, 404, 410) and bool(answer.errors)

    def _result(self, answer: Answer, key: str) -> Any:
        if key in answer.source.json:
            return answer.source.json[key]
        self._check_key(answer)
        said = answer.errors or self.account.said(answer)
        raise ForumTrouble(f"the board does not show the bot its messages: {said}")


def _time(stamp: str) -> datetime:
    return datetime.fromisoformat(stamp).astimezone(UTC)


INBOX = DiscourseInbox
