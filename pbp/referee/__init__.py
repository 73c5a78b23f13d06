"""The one referee. The daemon, the CLI, the desk, the GM's mail and scenarios all call these operations."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta

from markupsafe import Markup

from engines.dice import Dice
from engines.events import Note
from pbp.clock import Clock
from pbp.store import Store
from pbp.texts import Texts


@dataclass(frozen=True)
class RefereeSettings:
    """What the referee needs of the config."""

    address: str
    """The mailbox's. Empty if there is none."""
    gm_address: str
    """By mail, or on a forum."""
    co_gms: tuple[str, ...] = ()
    """The addresses of further GMs."""
    name: str = "Game master"
    trusted_server: str = ""
    plus_addresses: bool = True
    clock_slack: timedelta = timedelta(seconds=20)
    """How far two servers' clocks may differ."""
    gather: timedelta = timedelta(minutes=5)
    """The least time between two mails of reviews to the GM."""
    desk_url: str = ""

    @property
    def gm_addresses(self) -> tuple[str, ...]:
        return self.gm_address, *self.co_gms


@dataclass
class Referee:
    store: Store
    clock: Clock
    settings: RefereeSettings
    texts: Texts = field(default_factory=Texts)
    new_secret: Callable[[], bytes] = lambda: secrets.token_bytes(32)
    dice: Callable[[bytes], Dice] = Dice
    draws: bool = True
    """Whether mails get their pictures, which take most of a scenario's time."""
    gm: str = ""
    """Who is at work, for the log."""

    def acting_as(self, gm: str) -> "Referee":
        return replace(self, gm=gm) if self.settings.co_gms else self

    def say(self, macro: str, /, **facts: object) -> Markup:
        return self.texts.referee.say(Note(macro, **facts))
