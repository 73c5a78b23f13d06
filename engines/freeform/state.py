"""A freeform game between two inputs."""

from dataclasses import dataclass, field
from typing import Literal

from engines.attachments import Attachment
from engines.notation import Roll


@dataclass(frozen=True)
class Rules:
    turn_hours: float = 168
    deadlines: str = ""
    public_orders: bool = False
    messages: Literal["signed", "anonymous", "either", "off"] = "signed"


@dataclass(frozen=True)
class Dispatch:
    """One message of orders."""

    text: str
    attachments: tuple[Attachment, ...] = ()
    posted: bool = False


@dataclass(frozen=True)
class Throw:
    roll: Roll
    purpose: str
    key: tuple[str | int, ...]
    posted: bool = False


@dataclass
class Player:
    dispatches: list[Dispatch] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    ledger: dict[str, int] = field(default_factory=dict)
    out: bool = False


@dataclass
class Campaign:
    rules: Rules
    players: dict[str, Player]
    turn: int = 1
    gm_throws: list[Throw] = field(default_factory=list)
    over: bool = False
    winners: list[str] = field(default_factory=list)

    @property
    def turn_name(self) -> str:
        return f"Turn {self.turn}"

    @property
    def playing(self) -> dict[str, Player]:
        """In seat order."""
        return {name: player for name, player in self.players.items() if not player.out}
