"""Logs in to RoleplayerGuild and replies, by its forms."""

import re
from collections.abc import Mapping

from parsers.forums.forum import Thread
from pbp.forums.account import Account, LoggedOut
from pbp.forums.trouble import ForumTrouble, PasswordRefused, PostRefused
from pbp.forums.visitor import Answer


class GuildAccount(Account):
    @property
    def headers(self) -> Mapping[str, str]:
        return {"Referer": self.base}  # It refuses any form without one.

    def log_in(self) -> str:
        form = {"uname-or-email": self.settings.user, "password": self.settings.password, "remember-me": "on"}
        self.visitor.forget_cookies()
        answer = self.visitor.post(f"{self.base}sessions", form, self.headers)
        if not answer.location:
            raise ForumTrouble(f"the board did not take the login form: {self.said(answer)}")
        if not self.visitor.cookie("sessionId"):
            raise PasswordRefused(f"the board refused the bot's login: {self._reason(answer)}")
        return _slug(self.settings.user)

    def post(self, thread: Thread, part: str) -> str:
        topic, _, tab = thread.id.partition("/")
        form = {"post-type": tab, "markup": part}
        answer = self.visitor.post(f"{self.base}topics/{topic}/posts", form, self.headers)
        if answer.location.endswith("created=true"):
            return answer.location.rpartition("?")[0]
        if answer.status in (401, 403):  # It gives the same answer to a guest and in a closed topic.
            raise LoggedOut("the topic is closed, or the bot may not reply to it")
        raise PostRefused(self._reason(answer))

    def user_id(self, name: str) -> str | None:
        slug = _slug(name)
        return slug if slug and self.visitor.get(f"{self.base}users/{slug}").status == 200 else None

    def _reason(self, answer: Answer) -> str:
        """A refused form redirects to a page that says why."""
        return self.said(self.visitor.get(answer.location) if answer.location else answer)


def _slug(name: str) -> str:
    """Its pages name a user only by this."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


ACCOUNT = GuildAccount
