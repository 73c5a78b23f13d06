"""Discourse's API, with a key from its admin panel."""

from collections.abc import Mapping
from urllib.parse import quote

from parsers.forums.forum import Thread
from pbp.forums.account import Account
from pbp.forums.trouble import ForumTrouble, HeldForApproval, PasswordRefused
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
        if answer.status == 403 and "errors" in answer.source.json:
            raise PasswordRefused(f"the board refused the api_key: {_said(answer)}")
        raise ForumTrouble(f"the board's API refused: {_said(answer)}")

    def try_reply(self, thread: Thread) -> None:
        topic = self.visitor.get(self.entry(thread), self.headers).source.json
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
        raise ForumTrouble(f"the board refused the post: {_said(answer)}")

    def user_id(self, name: str) -> str | None:
        user = self._user(name).source.json.get("user")
        return str(user["id"]) if user else None

    def _user(self, name: str) -> Answer:
        return self.visitor.get(f"{self.base}u/{quote(name, safe='')}.json", self.headers)


def _said(answer: Answer) -> str:
    return (
        " ".join(" ".join(map(str, answer.source.json.get("errors", []))).split()) or f"HTTP {answer.status}"
    )


ACCOUNT = DiscourseAccount
