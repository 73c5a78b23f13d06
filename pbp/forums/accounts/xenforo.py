"""XenForo's REST API, with a key that is bound to the bot's user."""

from collections.abc import Mapping
from typing import Any

from parsers.forums.forum import Thread
from parsers.forums.source import with_query
from pbp.forums.account import Account
from pbp.forums.trouble import (
    Flooded,
    ForumTrouble,
    HeldForApproval,
    NoSuchPage,
    PasswordRefused,
    PostRefused,
)
from pbp.forums.visitor import Answer

API_ROOTS = "api/", "index.php?api/"
"""The second is for a web server that has no rules for friendly addresses."""


class XenForoAccount(Account):
    needs = ("api_key",)
    _api = ""

    @property
    def headers(self) -> Mapping[str, str]:
        return {"XF-Api-Key": self.settings.api_key}

    def log_in(self) -> str:
        for root in API_ROOTS:
            self._api = self.base + root
            if (answer := self.visitor.get(f"{self._api}me/", self.headers)).status != 404:
                break
        me = self._result(answer, "me")
        if not me.get("user_id"):
            raise PasswordRefused("the api_key is not bound to a user: ask the board for a user key")
        return str(me["user_id"])

    def entry(self, thread: Thread) -> str:
        return f"{self._api}threads/{thread.id}/posts"

    def try_reply(self, thread: Thread) -> None:
        answer = self.visitor.get(f"{self._api}threads/{thread.id}/", self.headers)
        if not self._result(answer, "thread").get("can_reply", True):
            raise ForumTrouble("the thread is locked, or the bot may not reply to it")

    def post(self, thread: Thread, part: str) -> str:
        answer = self.visitor.post(
            f"{self._api}posts/", {"thread_id": thread.id, "message": part}, self.headers
        )
        if "post" not in answer.source.json:
            code, said = _error(answer)
            if code.startswith("must_wait"):
                raise Flooded(said, self.forum.flood_seconds)
            if answer.status == 400 or not code:
                self.try_reply(thread)
                raise PostRefused(said or self.said(answer))
        post = self._result(answer, "post")
        if post.get("message_state") == "moderated":
            raise HeldForApproval
        return f"{self.base}index.php?posts/{post['post_id']}/"

    def user_id(self, name: str) -> str | None:
        url = with_query(f"{self._api}users/find-name", username=name)
        user = self.visitor.get(url, self.headers).source.json.get("exact")
        return str(user["user_id"]) if user else None

    def _result(self, answer: Answer, key: str) -> Any:
        if key in answer.source.json:
            return answer.source.json[key]
        code, said = _error(answer)
        if code.startswith("api_key_"):
            raise PasswordRefused(f"the board refused the api_key: {said}")
        if not code:
            raise self.no_api(answer)
        if answer.status == 404:
            raise NoSuchPage(f"the board has no such thread, or hides it from us: {said}")
        raise ForumTrouble(f"the board's API refused: {said}")


def _error(answer: Answer) -> tuple[str, str]:
    """The code and the message of the API's own error, if it is one."""
    error = (answer.source.json.get("errors") or [{}])[0]
    return error.get("code", ""), error.get("message", "")


ACCOUNT = XenForoAccount
