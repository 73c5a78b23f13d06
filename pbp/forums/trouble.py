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


class SlowDown(ForumTrouble):
    """The board has turned the request down with HTTP 429, and has done nothing."""


class OutOfOrder(ForumTrouble):
    """HTTP 5xx."""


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


class MayNotLock(ForumTrouble):
    def __init__(self, message: str = "the bot has no right to lock and unlock the thread") -> None:
        super().__init__(message, AN_HOUR)


class MessageRefused(ForumTrouble):
    """The private message was not sent."""

    wait = 120.0

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message, retry_after or self.wait)


class PicturesRefused(MessageRefused):
    """It may be taken without them."""


class RecipientTrouble(MessageRefused):
    """No message reaches this user, and others may be reached."""

    wait = 600.0


class TheirBoxFull(RecipientTrouble):
    pass


class MessagesOff(RecipientTrouble):
    """They have switched messages off, ignore the bot, or may get none."""


class UnknownUser(RecipientTrouble):
    wait = AN_HOUR


class SenderTrouble(MessageRefused):
    """The bot can write to nobody for now."""

    wait = 600.0


class DailyCap(SenderTrouble):
    wait = AN_HOUR


class MayNotSend(SenderTrouble):
    """The bot's account is too new, or the board has no private messages."""


class OurBoxFull(SenderTrouble):
    wait = 120.0
