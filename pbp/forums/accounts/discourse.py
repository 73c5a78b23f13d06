"""Discourse's API, with a key from its admin panel."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from parsers.forums.forum import Thread
from pbp.forums.account import Account, LoggedOut
from pbp.forums.caches import Caches
from pbp.forums.trouble import ForumTrouble, HeldForApproval, MayNotLock, PasswordRefused, PostRefused
from pbp.forums.visitor import Answer


class DiscourseAccount(Account):
    needs = ("user", "api_key")

    @property
    def headers(self) -> Mapping[str, str]:
        return {"Api-Key": self.settings.api_key, "Api-Username": self.settings.user}

    def log_in(self) -> str:
        answer = self._user(self.settings.user)
        if "user" in answer.source.json:
            return str(answer.source.json["user"]["id"])
        if not answer.errors:
            raise self.no_api(answer)
        if answer.status == 403:
            raise PasswordRefused(f"the board refused the api_key: {answer.errors}")
        raise ForumTrouble(f"the board does not show the user {self.settings.user}: {answer.errors}")

    def try_reply(self, thread: Thread) -> None:
        topic = self._topic(thread)
        if "details" in topic and not topic["details"].get("can_create_post"):
            raise ForumTrouble("the topic is closed, or the bot may not reply to it")

    def post(self, thread: Thread, part: str) -> str:
        answer = self.visitor.post(
            f"{self.base}posts.json", {"topic_id": thread.id, "raw": part}, self.headers
        )
        if answer.source.json.get("action") == "enqueued":
            raise HeldForApproval
        if number := answer.source.json.get("post_number"):
            return f"{thread.url}/{number}"
        if answer.status == 403 and answer.errors:
            raise LoggedOut(f"the board does not let the bot post: {answer.errors}")
        self.try_reply(thread)  # A closed topic gets the same 422 as a post with too many links.
        raise PostRefused(answer.errors or self.said(answer))

    def can_lock(self, thread: Thread) -> bool:
        return bool(self._topic(thread).get("details", {}).get("can_close_topic"))

    def set_locked(self, thread: Thread, locked: bool) -> None:
        if self._topic(thread).get("closed") == locked:  # Each change leaves a notice in the topic.
            return
        form = {"status": "closed", "enabled": str(locked).lower()}
        answer = self.visitor.post(f"{thread.url}/status.json", form, self.headers, method="PUT")
        if answer.status == 403:
            raise MayNotLock
        if not answer.source.json.get("success"):
            raise ForumTrouble(f"the board left the topic as it was: {answer.errors or self.said(answer)}")

    def user_id(self, name: str) -> str | None:
        user = self._user(name).source.json.get("user")
        return str(user["id"]) if user else None

    def _topic(self, thread: Thread) -> dict[str, Any]:
        return (
            Caches(self.visitor).get(self.entry(thread), self.headers, self.forum.cache_seconds).source.json
        )

    def _user(self, name: str) -> Answer:
        return self.visitor.get(f"{self.base}u/{quote(name, safe='')}.json", self.headers)


ACCOUNT = DiscourseAccount
