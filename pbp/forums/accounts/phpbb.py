"""Logs in to phpBB, replies and locks, by its forms."""

import re
import time
from urllib.parse import urlencode, urljoin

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
from pbp.forums.visitor import Answer, Files

OWN_PROFILE = "#username_logged_in a[href*=viewprofile]"
PLAINLY = {"disable_smilies": "on", "disable_magic_url": "on"}


class PhpBBAccount(Account):
    def log_in(self) -> str:
        login = self.visitor.get(f"{self.base}ucp.php?mode=login")
        if not self.is_logged_in(page := login.source):
            action, fields = self.form(login, "form#login", "login")
            fields |= {"username": self.settings.user, "password": self.settings.password}
            answer = self.submit(action, fields | {"login": "Login", "autologin": "on"})
            if not answer.location:
                said = self.said(answer)
                if "form was invalid" in said or not self.forum.recognises(answer.source):
                    raise ForumTrouble(f"the board did not take the login form: {said}")
                raise PasswordRefused(f"the board refused the bot's login: {said}")
            page = self.visitor.get(f"{self.base}index.php").source
        if not self.is_logged_in(page):
            raise LoggedOut
        return self.forum.user_id(attribute(page.soup, OWN_PROFILE, "href")) or ""

    def is_logged_in(self, page: Source) -> bool:
        return bool(first(page.soup, "#username_logged_in, a[href*='ucp.php?mode=logout'][href*='sid=']"))

    def try_reply(self, thread: Thread) -> None:
        self._reply_form(thread)

    def post(self, thread: Thread, part: str) -> str:
        action, fields = self._reply_form(thread)
        # With this field, anybody's post in the meantime would get us a review page instead.
        fields.pop("topic_cur_post_id", None)
        answer = self.submit(action, fields | PLAINLY | {"message": part, "post": "Submit"})
        if found := re.search(r"#p(\d+)$", answer.location):
            return f"{self.base}viewtopic.php?p={found[1]}#p{found[1]}"
        said = self.said(answer)
        if "so soon after" in said:
            raise Flooded(said, self.forum.flood_seconds)
        # In any language, only the notice of approval sends the browser on to the forum.
        if "approved" in said or first(answer.source.soup, "meta[http-equiv=refresh][content*=viewforum]"):
            raise HeldForApproval
        raise PostRefused(said)

    def user_id(self, name: str) -> str | None:
        query = urlencode({"mode": "viewprofile", "un": name})
        page = self.members_page(f"{self.base}memberlist.php?{query}").source
        found = re.search(
            r"author_id=(\d+)", attribute(page.soup, "#page-body a[href*='author_id=']", "href")
        )
        return found[1] if found else None

    def can_lock(self, thread: Thread) -> bool:
        return bool(self._lock_link(thread))

    def set_locked(self, thread: Thread, locked: bool) -> None:
        if not (link := self._lock_link(thread)):
            raise MayNotLock
        if ("action=lock" in link) == locked:
            answer = self.confirm(self.members_page(link))
            if ("action=lock" in self._lock_link(thread)) == locked:
                raise ForumTrouble(f"the board left the thread as it was: {self.said(answer)}")

    def submit(self, action: str, fields: dict[str, str], files: Files | None = None) -> Answer:
        time.sleep(self.settings.form_wait_seconds)
        return self.visitor.post(action, fields, files=files)

    def confirm(self, question: Answer) -> Answer:
        action, fields = self.form(question, "form#confirm", "confirmation")
        yes = attribute(question.source.soup, "input[name=confirm]", "value")  # In the bot's language.
        return self.visitor.post(action, fields | {"confirm": yes})

    def _reply_form(self, thread: Thread) -> tuple[str, dict[str, str]]:
        # Some boards would take the reply as a guest's.
        answer = self.members_page(f"{self.base}posting.php?mode=reply&t={thread.id}")
        action, fields = self.form(answer, "form#postform", "reply")
        if first(answer.source.soup, "input[name=lock_topic][checked]"):
            fields["lock_topic"] = "on"  # A moderator's reply that lacks this would unlock the thread.
        return action, fields | {"subject": attribute(answer.source.soup, "input[name=subject]", "value")}

    def _lock_link(self, thread: Thread) -> str:
        """To lock or to unlock, whichever the thread is not. A thread's starter may be able only to lock."""
        page = self.members_page(thread.url).source
        is_moderator = first(page.soup, "#nav-main a[href*='mcp.php']")
        link = attribute(page.soup, "#quickmod a[href*='lock'][href*='mcp.php']", "href")
        return urljoin(page.url, link) if is_moderator and link else ""


ACCOUNT = PhpBBAccount
