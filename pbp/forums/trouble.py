"""What can go wrong with a board."""

from pbp.problem import Problem

AN_HOUR = 3600.0


class ForumTrouble(Problem):
    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """Seconds for which the board should be left alone. If none are given, `Board` sets its back-off."""


class Flooded(ForumTrouble):
    """Too soon after our last post. This is routine."""


class PasswordRefused(ForumTrouble):
    """Another try could lock the account behind a CAPTCHA, so none is made."""

    def __init__(self, message: str, retry_after: float = AN_HOUR) -> None:
        super().__init__(message, retry_after)


class HeldForApproval(ForumTrouble):
    """The post is with the moderators, and must not be sent again."""

    def __init__(self, message: str = "the board holds our post until a moderator approves it") -> None:
        super().__init__(message)


class PostRefused(ForumTrouble):
    """The thread is open to the bot, but this post was not taken. Another may be."""

    OPENING = "the board refused the post: "

    def __init__(self, reason: str) -> None:
        super().__init__(self.OPENING + reason, retry_after=120)

    @classmethod
    def wrote(cls, error: str) -> bool:
        return error.startswith(cls.OPENING)


class Barred(ForumTrouble):
    """By robots.txt or a firewall. Only the board's administrator can lift that."""


class NotShown(ForumTrouble):
    """The board answers, but not with the thread."""


class NoSuchPage(NotShown):
    """The thread is gone, or only this page of it."""
