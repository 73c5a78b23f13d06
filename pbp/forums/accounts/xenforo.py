"""XenForo's REST API, with a key that is bound to the bot's user."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from parsers.forums.forum import Thread
from pbp.forums.account import Account
from pbp.forums.trouble import Flooded, ForumTrouble, HeldForApproval, PasswordRefused
from pbp.forums.visitor import Answer


class XenForoAccount(Account):
    needs = ("api_key",)

    @property
    def headers(self) -> Mapping[str, str]:
        return {"XF-Api-Key": self.settings.api_key}

    def log_in(self) -> str:
        me = self._result(self.visitor.get(f"{self.base}api/me/", self.headers), "me")
        if not me.get("user_id"):
            raise PasswordRefused("the api_key is not bound to a user: ask the board for a user key")
        return str(me["user_id"])

    def entry(self, thread: Thread) -> str:
        return f"{self.base}api/threads/{thread.id}/posts"

    def try_reply(self, thread: Thread) -> None:
        answer = self.visitor.get(f"{self.base}api/threads/{thread.id}/", self.headers)
        if not self._result(answer, "thread").get("can_reply", True):
            raise ForumTrouble("the thread is locked, or the bot may not reply to it")

    def post(self, thread: Thread, part: str) -> str:
        form = {"thread_id": thread.id, "message": part}
        post = self._result(self.visitor.post(f"{self.base}api/posts/", form, self.headers), "post")
        if post.get("message_state") == "moderated":
            raise HeldForApproval
        return f"{self.base}index.php?posts/{post['post_id']}/"

    def user_id(self, name: str) -> str | None:
        url = f"{self.base}api/users/find-name?{urlencode({'username': name})}"
        user = self.visitor.get(url, self.headers).source.json.get("exact")
        return str(user["user_id"]) if user else None

    def _result(self, answer: Answer, key: str) -> Any:
        if key in answer.source.json:
            return answer.source.json[key]
        error = (answer.source.json.get("errors") or [{}])[0]
        code, said = error.get("code", ""), error.get("message") or f"HTTP {answer.status}"
        if code.startswith("api_key_"):
            raise PasswordRefused(f"the board refused the api_key: {said}")
        if code.startswith("must_wait"):
            raise Flooded(said, self.forum.flood_seconds)
        raise ForumTrouble(f"the board's API refused: {said}")


ACCOUNT = XenForoAccount
