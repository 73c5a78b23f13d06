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
    MayNotLock,
    NoSuchPage,
    PasswordRefused,
    PostRefused,
)
from pbp.forums.visitor import Answer

API_ROOTS = "api/", "index.php?api/"
"""The second is for a web server that has no rules for friendly addresses."""


class XenForoAccount(Account):
    needs = ("api_key",)
    api = ""

    @property
    def headers(self) -> Mapping[str, str]:
        return {"XF-Api-Key": self.settings.api_key}

    def log_in(self) -> str:
        for root in API_ROOTS:
            self.api = self.base + root
            if (answer := self.visitor.get(f"{self.api}me/", self.headers)).status != 404:
                break
        me = self.result(answer, "me")
        if not me.get("user_id"):
            raise PasswordRefused("the api_key is not bound to a user: ask the board for a user key")
        return str(me["user_id"])

    def entry(self, thread: Thread) -> str:
        return f"{self.api}threads/{thread.id}/posts"

    def try_reply(self, thread: Thread) -> None:
        if not self._thread(thread).get("can_reply", True):
            raise ForumTrouble("the thread is locked, or the bot may not reply to it")

    def post(self, thread: Thread, part: str) -> str:
        answer = self.visitor.post(
            f"{self.api}posts/", {"thread_id": thread.id, "message": part}, self.headers
        )
        if "post" not in answer.source.json:
            code, said = error_in(answer)
            if code.startswith("must_wait"):
                raise Flooded(said, self.forum.flood_seconds)
            if answer.status == 400 or not code:
                self.try_reply(thread)
                raise PostRefused(said or self.said(answer))
        post = self.result(answer, "post")
        if post.get("message_state") == "moderated":
            raise HeldForApproval
        return f"{self.base}index.php?posts/{post['post_id']}/"

    def can_lock(self, thread: Thread) -> bool:
        """The API tells only whether we may edit the thread, which locking needs."""
        return bool(self._thread(thread).get("can_edit"))

    def set_locked(self, thread: Thread, locked: bool) -> None:
        form = {"discussion_open": "0" if locked else "1"}
        answer = self.visitor.post(f"{self.api}threads/{thread.id}/", form, self.headers)
        # With the right to edit but not to lock, it succeeds and changes nothing.
        if answer.status == 403 or self.result(answer, "thread")["discussion_open"] == locked:
            raise MayNotLock

    def user_id(self, name: str) -> str | None:
        url = with_query(f"{self.api}users/find-name", username=name)
        user = self.visitor.get(url, self.headers).source.json.get("exact")
        return str(user["user_id"]) if user else None

    def result(self, answer: Answer, key: str) -> Any:
        if key not in answer.source.json:
            raise self.trouble_in(answer)
        return answer.source.json[key]

    def trouble_in(self, answer: Answer) -> ForumTrouble:
        code, said = error_in(answer)
        if code.startswith("api_key_"):
            return PasswordRefused(f"the board refused the api_key: {said}")
        if not code:
            return self.no_api(answer)
        if answer.status == 404:
            return NoSuchPage(f"the board has no such thread, or hides it from us: {said}")
        return ForumTrouble(f"the board's API refused: {said}")

    def _thread(self, thread: Thread) -> Any:
        return self.result(self.visitor.get(f"{self.api}threads/{thread.id}/", self.headers), "thread")


def error_in(answer: Answer) -> tuple[str, str]:
    """The code and the message of the API's own error, if it is one."""
    error = (answer.source.json.get("errors") or [{}])[0]
    return error.get("code", ""), error.get("message", "")


ACCOUNT = XenForoAccount
