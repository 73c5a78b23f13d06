"""One player's role, whole: an alignment, what it can do, and its modifiers."""

from dataclasses import dataclass, field
from typing import Literal

from engines.mafia.actions import Action
from engines.mafia.catalog import JACK, KINDS, MAFIA_CHAT, Kind, Side, Trait

VANILLA = "Vanilla"


@dataclass(frozen=True)
class Limits:
    """When and how often."""

    shots: int | None = None
    parity: Literal["", "Odd", "Even"] = ""
    nights: tuple[int, ...] = ()
    non_consecutive: bool = False
    indecisive: bool = False

    def allows_night(self, night: int) -> bool:
        return self.parity in ("", "Odd" if night % 2 else "Even") and night in (self.nights or (night,))

    @property
    def words(self) -> list[str]:
        return [
            *([f"{self.shots}-Shot"] if self.shots else []),
            *([f"{self.parity}-Night"] if self.parity else []),
            *(f"Night {night}" for night in self.nights),
            *(["Non-Consecutive"] if self.non_consecutive else []),
            *(["Indecisive"] if self.indecisive else []),
        ]


@dataclass(frozen=True)
class Role:
    side: Side = Side.TOWN
    kinds: tuple[str, ...] = ()
    """None for a Townie or a Goon, and several for such as a Mason Doctor."""
    trades: tuple[str, ...] = ()
    """The kinds of which a Jack-of-all-Trades has one shot each."""
    invented: str = ""
    """The name of a role of the GM's own."""
    modifiers: dict[Trait, Limits] = field(default_factory=dict)
    limits: Limits = Limits()
    """Those on its action."""
    by_day: bool = False
    backup: bool = False
    flavour: str = ""
    text: str = ""

    @property
    def actions(self) -> list[Action]:
        kinds = (*self._active, *(KINDS[name] for name in self.trades if not self.backup))
        return list(dict.fromkeys(kind.action for kind in kinds if kind.action))

    @property
    def traits(self) -> dict[Trait, Limits]:
        return {kind.trait: Limits() for kind in self._active if kind.trait} | self.modifiers

    @property
    def chats(self) -> list[str]:
        return [MAFIA_CHAT] * (self.side is Side.MAFIA) + [kind.chat for kind in self._active if kind.chat]

    @property
    def is_ruled_on(self) -> bool:
        return bool(self.invented) and not self.backup

    def shots_of(self, action: Action) -> int | None:
        """A Jack-of-all-Trades' shots of one action. None for an action that is not rationed so."""
        if any(kind.action is action for kind in self._active):
            return None
        return sum(KINDS[name].action is action for name in self.trades)

    @property
    def name(self) -> str:
        """Without alignment or modifiers, as a Role Cop finds it."""
        names = ("Backup" * self.backup, *self.kinds, JACK * bool(self.trades), self.invented)
        return " ".join(filter(None, names)) or VANILLA

    @property
    def title(self) -> str:
        """In full, as a death shows it. It reads back as this role."""
        modifiers = [word for trait, limits in self.modifiers.items() for word in (*limits.words, trait)]
        side = "" if self.side in self.kinds else self.side
        name = "Day " * self.by_day + self.name
        if self.trades:
            name = name.replace(JACK, f"{JACK} ({', '.join(self.trades)})")
        if self.name == VANILLA and self.side is Side.TOWN:
            side, name = "" if modifiers else VANILLA, "Townie"
        elif self.name == VANILLA and self.side is Side.MAFIA:
            name = modifiers.pop() if modifiers[-1:] in ([Trait.NINJA], [Trait.STRONGMAN]) else "Goon"
        return " ".join(filter(None, (*modifiers, *self.limits.words, side, name)))

    @property
    def _active(self) -> list[Kind]:
        return [] if self.backup else [KINDS[name] for name in self.kinds]
