"""What a page can reach while it is being served."""

from collections.abc import Callable
from dataclasses import dataclass

from pbp.config import Config
from pbp.referee import Referee


@dataclass(frozen=True)
class Desk:
    config: Config
    referee: Referee
    troubles: Callable[[], list[str]]
