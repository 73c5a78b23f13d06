"""The bot's account on a board. Each file in accounts/ is a subclass, for the forum of the same name."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from parsers.forums.forum import Forum, Thread
from parsers.forums.page import notice_on
from parsers.forums.source import Source, first
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import ForumTrouble
from pbp.forums.visitor import Visitor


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

    def entry(self, thread: Thread) -> str:
        return self.forum.entry(thread)

    def try_reply(self, thread: Thread) -> None:
        """Raises what `post` would, as far as the board tells without a post."""

    def post(self, thread: Thread, part: str) -> str:
        """Returns the new post's link."""
        raise NotImplementedError

    def user_id(self, name: str) -> str | None:
        return None

    def said(self, page: Source) -> str:
        return notice_on(page, self.forum) or "it gave no reason"

    def form(self, page: Source, selector: str, what: str) -> tuple[str, dict[str, str]]:
        """A form's address and hidden fields."""
        form = first(page.soup, selector)
        if not form:
            raise ForumTrouble(f"the board shows no {what} form: {self.said(page)}")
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
