"""Our standing on a board: logged in when we can be, and never trying a refused password again."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from datetime import datetime, timedelta
from typing import TypeVar

from parsers.forums.source import Source
from pbp.clock import Clock
from pbp.forums.account import Account, LoggedOut
from pbp.forums.trouble import ForumTrouble, PasswordRefused
from pbp.forums.visitor import Answer

T = TypeVar("T")

STILL_REFUSED = "the board has refused the bot's login: mend the password, and run pbp check to try it again"
AS_A_GUEST = timedelta(minutes=15)
"""How long we read without the account after a login has failed."""


class Member:
    def __init__(self, account: Account, clock: Clock, *, refused: bool) -> None:
        self.account = account
        self.trouble: ForumTrouble | None = PasswordRefused(STILL_REFUSED) if refused else None
        """Why the last login failed."""
        self.user_id: str | None = None
        self._clock = clock
        self._failed_at: datetime | None = None
        self._logged_in = False

    @property
    def is_refused(self) -> bool:
        return isinstance(self.trouble, PasswordRefused)

    def is_worth_trying(self) -> bool:
        return not (self._failed_at and timedelta() <= self._clock() - self._failed_at < AS_A_GUEST)

    def stop_waiting(self) -> None:
        self._failed_at = None

    def do(self, step: Callable[[Account], T]) -> T:
        """Takes a step while logged in. If the session turns out to have ended, logs in once more."""
        if self._logged_in:
            with suppress(LoggedOut):
                return step(self.account)
        self.log_in()
        return step(self.account)

    def get(self, fetch: Callable[[Mapping[str, str]], Answer], seen: bytes = b"") -> Answer:
        """`fetch` is given the account's headers. `seen` is the digest of a page that we got as a member."""

        def step(account: Account) -> Answer:
            answer = fetch(account.headers)
            if answer.source.digest != seen and self._ended(answer.source):
                raise LoggedOut
            return answer

        answer = self.do(step)
        if answer.status in (401, 403):  # Only a login tells a revoked key from a hidden thread.
            self.log_in()
        return answer

    def log_in(self) -> None:
        self._logged_in = False
        if self.trouble and self.is_refused:
            raise copy(self.trouble)
        try:
            self.user_id = self.account.log_in()
        except ForumTrouble as trouble:
            self.trouble, self._failed_at = copy(trouble), self._clock()
            raise
        self.trouble, self._failed_at, self._logged_in = None, None, True

    def _ended(self, page: Source) -> bool:
        """A firewall's page says nothing about the session."""
        return not self.account.is_logged_in(page) and self.account.forum.recognises(page)
