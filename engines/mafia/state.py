"""The house rules, and all that a game of Mafia remembers."""

from dataclasses import dataclass, field
from typing import Literal

from engines.events import Team
from engines.mafia.actions import ACTIONS, Action, Does
from engines.mafia.catalog import CHATS, MAFIA_CHAT, NEIGHBORS, Side, Trait
from engines.mafia.roles import Role
from engines.teams import SharedOrder
from engines.voting import Ballot


@dataclass(frozen=True)
class Rules:
    first_phase: Literal["day", "night"] = "day"
    day_hours: float = 72
    night_hours: float = 48
    votes: Literal["plain", "marked"] = "plain"
    hammer: bool = True
    plurality: bool = False
    tie: Literal["nobody", "dice"] = "nobody"
    self_votes: bool = True
    death_shows: Literal["role", "alignment", "nothing"] = "role"
    compulsory_kill: bool = False
    day_chat: bool = True
    stalemate_days: int = 3


@dataclass(frozen=True)
class Deed:
    """An action, as it was ordered."""

    actor: str
    """Empty for the effect of a ruling."""
    verb: str
    targets: tuple[str, ...] = ()
    onto: str = ""
    """Where a redirect sends its target's actions."""

    @property
    def action(self) -> Action:
        return ACTIONS[self.verb]


@dataclass(frozen=True)
class Use:
    night: int
    deed: Deed


@dataclass(frozen=True)
class Finding:
    night: int
    verb: str
    target: str
    """The one that was ordered, wherever it landed."""
    answer: str


@dataclass
class Player:
    role: Role
    alive: bool = True
    removed: bool = False
    shown: str = ""
    """What their death made public."""
    won: bool = False
    """Whatever becomes of the game."""
    uses: list[Use] = field(default_factory=list)
    spent: dict[Trait, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    result: str = ""
    """Of the last night."""

    def has(self, trait: Trait, night: int) -> bool:
        limits = self.role.traits.get(trait)
        return limits is not None and limits.allows_night(night) and self.spent.get(trait, 0) != limits.shots

    def spend(self, trait: Trait) -> None:
        if self.role.traits[trait].shots:
            self.spent[trait] = self.spent.get(trait, 0) + 1

    def become(self, role: Role) -> None:
        self.role, self.uses, self.spent = role, [], {}


@dataclass(frozen=True)
class Cause:
    """Who changed an action, and by which verb or trait."""

    name: str
    by: str


@dataclass
class Outcome:
    """What became of one deed, and why."""

    deed: Deed
    landed: tuple[str, ...] = ()
    """Whom it visited."""
    moved: tuple[Cause, ...] = ()
    blocked: Cause | None = None
    stopped: Cause | None = None
    passed: tuple[Cause, ...] = ()
    """The Bodyguards who took a kill, each from the one before."""
    unstoppable: bool = False
    unseen: bool = False
    victim: str = ""
    fatal: bool = False
    """Its actor was Weak, and died of the visit."""
    answer: str = ""

    @property
    def works(self) -> bool:
        return not (self.blocked or self.stopped)


@dataclass
class Account:
    """The GM's record of a night, or of a shot by day."""

    phase: str
    outcomes: list[Outcome]
    titles: dict[str, str]
    """Everyone's role, as it then was."""

    def savers_of(self, name: str) -> list[Outcome]:
        """The actions that were meant to save this player, or that landed there."""
        saves = (outcome for outcome in self.outcomes if outcome.deed.action.does & Does.SAVE)
        return [save for save in saves if name in (*save.deed.targets, *save.landed)]

    def framers_of(self, name: str) -> list[str]:
        frames = (outcome for outcome in self.outcomes if Does.FRAME in outcome.deed.action.does)
        return [frame.deed.actor for frame in frames if frame.works and name in frame.landed]


@dataclass
class Orders:
    """Those that stand in the present phase."""

    deeds: dict[str, Deed] = field(default_factory=dict)
    kill: SharedOrder = field(default_factory=SharedOrder)
    for_the_gm: dict[str, list[str]] = field(default_factory=dict)
    """In words, from the GM's own roles."""
    holding: list[str] = field(default_factory=list)


@dataclass
class Town:
    rules: Rules
    players: dict[str, Player]
    """In seat order."""
    listed: list[list[str]] = field(default_factory=list)
    """The roles of each setup that this may be. Empty if the setup is closed."""
    secret_votes: bool = True
    """For all that the public knows, somebody may be Loved, Hated or a Double Voter."""
    day: int = 1
    """The number of the present day, or of the day before the present night."""
    is_night: bool = False
    resumed: bool = False
    """The day goes on after a shot."""
    ballot: Ballot = field(default_factory=Ballot)
    orders: Orders = field(default_factory=Orders)
    ordained: list[Deed] = field(default_factory=list)
    """What rulings have blocked and protected, for this night or the next."""
    neighborhoods: dict[str, list[str]] = field(default_factory=dict)
    """Whom each Neighborizer has added."""
    announced: list[str] = field(default_factory=list)
    """As Town."""
    ruled_on: list[str] = field(default_factory=list)
    """All who have had a role of the GM's own."""
    accounts: list[Account] = field(default_factory=list)
    quiet_phases: int = 0
    """Days and nights in a row with no death."""
    over: bool = False
    winner: Side | None = None

    @property
    def living(self) -> list[str]:
        """In alphabetical order, since a GM who deals by hand may have seated the players by role."""
        return sorted((name for name, player in self.players.items() if player.alive), key=str.casefold)

    @property
    def phase_name(self) -> str:
        return f"{'Night' if self.is_night else 'Day'} {self.day}"

    @property
    def mafia(self) -> Team:
        return Team(MAFIA_CHAT, tuple(self.living_on(Side.MAFIA)))

    def living_on(self, side: Side) -> list[str]:
        return [name for name in self.living if self.players[name].role.side is side]

    def has(self, name: str, trait: Trait) -> bool:
        return self.players[name].has(trait, self.day)

    def teams(self) -> list[Team]:
        """Each chat, with its dead members too."""
        names = sorted(self.players, key=str.casefold)
        by_role = [
            Team(chat, tuple(n for n in names if chat in self.players[n].role.chats)) for chat in CHATS
        ]
        recruited = (
            Team(NEIGHBORS, tuple(n for n in names if n in (host, *guests)))
            for host, guests in self.neighborhoods.items()
        )
        return [*by_role, *sorted(recruited, key=lambda team: team.members)]
