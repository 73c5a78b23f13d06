"""Time, which is always passed in."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class SetClock:
    """A clock that stands still until it is set, for scenarios and the demo."""

    now: datetime

    def __call__(self) -> datetime:
        return self.now
