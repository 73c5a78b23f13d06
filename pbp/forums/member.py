"""Our standing on a board: logged in when we can be, and never trying a refused password again."""

from collections.abc import Callable
from typing import TypeVar

from parsers.forums.source import Source
from pbp.forums.account import Account, LoggedOut
from pbp.forums.trouble import PasswordRefused
from pbp.forums.visitor import Answer

T = TypeVar("T")

STILL_REFUSED = "the board has refused the bot's login: mend the password, and run pbp check to try it again"


class Member:
    def __init__(self, account: Account, *, refused: bool) -> None:
        self.account = account
        self.refusal = STILL_REFUSED if refused else ""
        self.user_id: str | None = None
        self._logged_in = False

    def do(self, step: Callable[[Account], T]) -> T:
        """Takes a step while logged in. If the session turns out to have ended, logs in once more."""
        if self._logged_in:
            try:
                return step(self.account)
            except LoggedOut:
                self._logged_in = False
        self._log_in()
        return step(self.account)

    def get(self, url: str) -> Answer:
        def step(account: Account) -> Answer:
            answer = account.visitor.get(url, account.headers)
            if self._ended(answer.source):
                raise LoggedOut
            return answer

        return self.do(step)

    def _ended(self, page: Source) -> bool:
        """A firewall's page says nothing about the session."""
        return self.account.forum.recognises(page) and not self.account.is_logged_in(page)

    def _log_in(self) -> None:
        if self.refusal:
            raise PasswordRefused(self.refusal)
        try:
            self.user_id = self.account.log_in()
        except PasswordRefused as refused:
            self.refusal = str(refused)
            raise
        self._logged_in = True
