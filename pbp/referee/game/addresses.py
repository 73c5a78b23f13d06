"""Where somebody is reached in private. An address is a mailbox's, or names an account on a forum."""

from typing import NamedTuple

from pbp.store.messages import Medium

_AT = " at "


class Account(NamedTuple):
    user: str
    """A user id. The GM's is as the config has it, which may be a name."""
    board: str
    """The forum's host and path."""

    @property
    def address(self) -> str:
        return f"{self.user}{_AT}{self.board}"


def account_at(address: str) -> Account | None:
    user, found, board = address.rpartition(_AT)
    return Account(user, board) if found and "@" not in board else None


def medium_of(address: str) -> Medium:
    return Medium.PM if _AT in address and account_at(address) else Medium.MAIL
