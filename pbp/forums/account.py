"""The bot's account on a board. Each file in accounts/ is a subclass, for the forum of the same name."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from parsers.forums.forum import Forum, Thread
from parsers.forums.page import asks_for_captcha, notice_on
from parsers.forums.source import Source, first
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import ForumTrouble, MayNotLock
from pbp.forums.visitor import Answer, Visitor


class Account:
    needs: tuple[str, ...] = ("user", "password")
    """The settings without which we are a guest."""

    def __init__(self, forum: Forum, base: str, settings: ForumSettings, visitor: Visitor) -> None:
        self.forum = forum
        self.base = base
        self.settings = settings
        self.visitor = visitor

    @property
    def headers(self) -> Mapping[str, str]:
        """Sent with every request, once we are logged in."""
        return {}

    def log_in(self) -> str:
        """Returns our user id. Raises PasswordRefused if the board says no."""
        raise NotImplementedError

    def is_logged_in(self, page: Source) -> bool:
        return True

    def members_page(self, url: str) -> Answer:
        """Raises LoggedOut if the board took us for a guest. A firewall's page says nothing about that."""
        answer = self.visitor.get(url)
        if self.forum.recognises(answer.source) and not self.is_logged_in(answer.source):
            raise LoggedOut
        return answer

    def entry(self, thread: Thread) -> str:
        return self.forum.entry(thread)

    def try_reply(self, thread: Thread) -> None:
        """Raises what `post` would, as far as the board tells without a post."""

    def post(self, thread: Thread, part: str) -> str:
        """Returns the new post's link."""
        raise NotImplementedError

    def can_lock(self, thread: Thread) -> bool:
        """And unlock."""
        return False

    def set_locked(self, thread: Thread, locked: bool) -> None:
        raise MayNotLock

    def user_id(self, name: str) -> str | None:
        return None

    def said(self, answer: Answer) -> str:
        """Why the board, or a firewall in front of it, did not do as we asked."""
        if notice := notice_on(answer.source, self.forum):
            return notice
        if asks_for_captcha(answer.source, notice):
            return "it asks for a CAPTCHA"
        return "it gave no reason" if answer.status == 200 else f"it answered HTTP {answer.status}"

    def no_api(self, answer: Answer) -> ForumTrouble:
        """For an answer that is not the API's own."""
        if answer.status == 404:
            return ForumTrouble(
                f"{self.base} has no {self.forum.title} API (HTTP 404): check the board's url"
            )
        return ForumTrouble(f"the board's API cannot be reached: {self.said(answer)}")

    def form(self, answer: Answer, selector: str, what: str) -> tuple[str, dict[str, str]]:
        """A form's address and hidden fields."""
        page = answer.source
        if not (form := first(page.soup, selector)):
            raise ForumTrouble(f"the board shows no {what} form: {self.said(answer)}")
        hidden = {str(i["name"]): str(i.get("value", "")) for i in form.select("input[type=hidden][name]")}
        return page.link(str(form.get("action") or page.url)), hidden


class LoggedOut(ForumTrouble):
    """The session has ended, and nothing was posted."""

    def __init__(self, message: str = "the board does not keep the bot logged in: check its url") -> None:
        super().__init__(message)


def account_kind(forum: Forum) -> type[Account] | None:
    """None for a forum that we can only read."""
    module = f"pbp.forums.accounts.{forum.name}"
    return import_module(module).ACCOUNT if find_spec(module) else None
