"""One board's section of the config."""

from dataclasses import dataclass, field, fields
from zoneinfo import ZoneInfo

from pbp.problem import Problem

THE_FORUMS_OWN = -1


@dataclass(frozen=True)
class ForumSettings:
    url: str = ""
    """The board's address. Credentials go to its host alone."""
    software: str = ""
    user: str = ""
    password: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    gm_account: str = ""
    """The GM's own account there, and any co-GMs', with commas between. They are reached by PM."""
    time_zone: str = ""
    """The zone of the times that the board shows us, where its pages do not say."""
    background: str = ""
    """The colour behind posts, on a dark theme. Text in that colour is invisible."""
    ignore_robots: bool = False
    by_hand: bool = False
    """We never visit the board. The GM pastes its posts in, and our reports out."""
    keep_messages: bool = False
    """We delete no private message, not even a stored one to make room."""
    timeout_seconds: float = 30
    pause_seconds: float = 0.25
    """Between the pages of one read."""
    form_wait_seconds: float = 1
    """phpBB refuses a form that comes back within the second."""
    flood_seconds: int = THE_FORUMS_OWN
    max_length: int = THE_FORUMS_OWN
    cache_seconds: int = THE_FORUMS_OWN
    select_post: str = ""
    select_post_id: str = ""
    select_author: str = ""
    select_time: str = ""
    select_body: str = ""
    select_edited: str = ""
    select_leave_out: str = ""
    select_next: str = ""
    select_previous: str = ""
    select_pages: str = ""

    @property
    def selectors(self) -> dict[str, str]:
        names = [each.name for each in fields(self) if each.name.startswith("select_")]
        return {name.removeprefix("select_"): getattr(self, name) for name in names if getattr(self, name)}

    @property
    def zone(self) -> ZoneInfo | None:
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else None
        except (KeyError, ValueError, OSError):
            raise Problem(f'time_zone "{self.time_zone}" is not a zone such as Europe/Oslo') from None
