"""What a page of a thread holds, or a private message."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from parsers.words import OwnWords

NO_WORDS = OwnWords("")


@dataclass(frozen=True)
class Post:
    id: str
    author: str
    author_id: str | None
    """None for a guest, who may have picked any name."""
    posted_at: datetime
    time_slack: int = 0
    """The true time lies up to this many seconds after `posted_at`."""
    edited: bool = False
    """The board's own mark. Many edits have none."""
    words: OwnWords = NO_WORDS
    full_text: str = ""
    """Quotes included."""
    html: str = ""
    link: str = ""
    fault: str = ""
    """Why the post could not be read. Its words are then empty."""
    position: int = 0
    """Rises along the thread, and does not change when other posts are deleted."""
    edited_at: datetime | None = None

    @property
    def latest(self) -> datetime:
        """The latest that its true time can be."""
        return self.posted_at + timedelta(seconds=self.time_slack)


@dataclass(frozen=True)
class PrivateMessage(Post):
    subject: str = ""
    conversation: str = ""
    """Empty on a forum that has only single messages."""
    replies_to: str = ""
    """The id of our message that it answers, where the forum shows that."""
    others: tuple[str, ...] = ()
    """The names of all who can read it, besides its author and us."""
    attachments: tuple[str, ...] = ()


@dataclass(frozen=True)
class ThreadPage:
    software: str
    posts: tuple[Post, ...]
    next: str = ""
    previous: str = ""
    last: str = ""
    """The furthest page that this one links to, if that lies ahead."""
    held: tuple[Post, ...] = ()
    """Posts that await a moderator, which only their author and the moderators see."""
