"""Logs in to MyBB, replies and locks, by its forms."""

import re
from urllib.parse import urlencode

from parsers.forums.forum import Thread
from parsers.forums.source import Source, attribute, first
from pbp.forums.account import Account, LoggedOut
from pbp.forums.trouble import (
    Flooded,
    ForumTrouble,
    HeldForApproval,
    MayNotLock,
    PasswordRefused,
    PostRefused,
)
from pbp.forums.visitor import Answer

REFRESH = "meta[http-equiv=refresh]"


class MyBBAccount(Account):
    def log_in(self) -> str:
        login = self.visitor.get(f"{self.base}member.php?action=login")
        if not self.is_logged_in(login.source):
            action, fields = self.form(login, "form:has(input[value=do_login])", "login")
            fields |= {"username": self.settings.user, "password": self.settings.password, "remember": "yes"}
            # The header's quick login form has other names for the same fields.
            fields.pop("quick_login", None)
            answer = self.visitor.post(action, fields)
            if not answer.location and not first(answer.source.soup, REFRESH):
                said = self.said(answer)
                if "code mismatch" in said or not self.forum.recognises(answer.source):
                    raise ForumTrouble(f"the board did not take the login form: {said}")
                raise PasswordRefused(f"the board refused the bot's login: {said}")
        if not (cookie := self.visitor.cookie("mybbuser")):
            raise LoggedOut
        return cookie.partition("_")[0]

    def is_logged_in(self, page: Source) -> bool:
        return bool(first(page.soup, "a[href*='action=logout']:not(.post_body a, .signature a)"))

    def try_reply(self, thread: Thread) -> None:
        self._reply_form(thread)

    def post(self, thread: Thread, part: str) -> str:
        action, fields = self._reply_form(thread)
        answer = self.visitor.post(action, fields | {"message": part, "postoptions[disablesmilies]": "1"})
        onward = answer.location or attribute(answer.source.soup, REFRESH, "content")
        if found := re.search(r"#pid(\d+)$", onward):
            return f"{thread.url}&pid={found[1]}#pid{found[1]}"
        if re.search(rf"(tid=|thread-){thread.id}\b", onward):  # A held post has no place to go to.
            raise HeldForApproval
        said = self.said(answer)
        raise flood_in(said) or PostRefused(said)

    def can_lock(self, thread: Thread) -> bool:
        return self._is_locked(self.members_page(f"{self.base}newreply.php?tid={thread.id}")) is not None

    def set_locked(self, thread: Thread, locked: bool) -> None:
        page = self.members_page(url := f"{self.base}newreply.php?tid={thread.id}")
        if (was_locked := self._is_locked(page)) is None:
            raise MayNotLock
        if was_locked != locked:
            key = attribute(page.source.soup, "input[name=my_post_key]", "value")
            form = {"action": "openclosethread", "modtype": "thread", "tid": thread.id, "my_post_key": key}
            answer = self.visitor.post(f"{self.base}moderation.php", form)
            if self._is_locked(self.members_page(url)) != locked:
                raise ForumTrouble(f"the board left the thread as it was: {self.said(answer)}")

    def user_id(self, name: str) -> str | None:
        query = urlencode({"action": "get_users", "getone": 1, "query": name})
        user = self.visitor.get(f"{self.base}xmlhttp.php?{query}").source.json  # The first that starts so.
        return str(user["uid"]) if (user.get("id") or "").casefold() == name.casefold() else None

    def _reply_form(self, thread: Thread) -> tuple[str, dict[str, str]]:
        answer = self.members_page(f"{self.base}newreply.php?tid={thread.id}")
        action, fields = self.form(answer, "form[name=input]", "reply")
        # A moderator's reply that lacks these would unlock the thread, and unpin it.
        fields |= {str(box["name"]): "1" for box in answer.source.soup.select("[name^=modoptions][checked]")}
        return action, fields | {"subject": attribute(answer.source.soup, "input[name=subject]", "value")}

    def _is_locked(self, reply_form: Answer) -> bool | None:
        """None if the bot may not lock it."""
        box = first(reply_form.source.soup, "input[name='modoptions[closethread]']")
        return box.has_attr("checked") if box else None


def flood_in(said: str) -> Flooded | None:
    if "too quickly" not in said:
        return None
    return Flooded(said, int(wait[0]) + 1 if (wait := re.search(r"\d+", said)) else 2)


ACCOUNT = MyBBAccount
