"""The contract between a game and the referee.

An engine reads no clock, file or socket, and keeps nothing between calls. A method that returns a `Step` is
given a private copy of the state, which it may change and return. The others must leave the state as it is.

The state within a phase is always the opening state with each accepted input applied in the order of the
server's time, so `submit` runs again whenever an earlier order is settled late. Events go out only once.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engines.attachments import Attachment
from engines.cast import Cast
from engines.dice import Dice
from engines.events import Audience, Event, Note, Refused, Team
from engines.rulings import Ruling, Rulings
from engines.table import Entry, Table
from parsers.orders.grammar import PLAYERS, Grammar, Takes
from parsers.orders.order import Order, Orders

State = TypeVar("State")
View = Mapping[str, Any]


@dataclass(frozen=True)
class Phase:
    name: str
    hours: float
    waiting_for: Sequence[str] = ()
    """Who still owes an order, and so gets a reminder."""
    complete: bool = False
    """It ends now, at the time of the order that made this true: a hammer vote, or a player's turn."""
    turn_of: str | None = None
    """Set where one player acts at a time. The others' orders are then taken as sent ahead."""
    thread_orders: bool = True
    """Whether its result can depend on the thread."""
    weekly: str = ""
    """Fixed deadlines in the game's time zone, in place of `hours`, such as "Mon 20:00, Thu 20:00"."""
    out: Sequence[str] = ()
    """The dead or eliminated. They are never prodded. With hidden roles, their posts are flagged."""
    silent: bool = False
    """Nobody may talk in the thread, so posts are flagged, and the time counts as nobody's silence."""
    owed_openly: bool = False
    """Everyone knows who is in `waiting_for`, though the game has hidden roles."""
    secret_votes: bool = False
    """What a vote weighs may be a secret, so a doubtful one always holds the deadline."""
    resumes: bool = False
    """It is the rest of the phase before, whose deadline it keeps."""


@dataclass(frozen=True)
class Submission:
    """The orders of one message, in the sequence written."""

    seat: str
    orders: tuple[Order, ...]
    link: str = ""
    """The post's address, or "" for a mail."""
    text: str = ""
    """The sender's own words. This, `attachments` and `in_thread` are given to a `verbatim` engine only."""
    attachments: tuple[Attachment, ...] = ()
    in_thread: bool = False
    dice: Dice | None = field(default=None, compare=False)
    """The phase's dice, for a roll that is answered at once. The referee always gives them."""
    nicknames: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For `read` alone: other names for seats, such as a replacement's, each with the seat's own."""


@dataclass(frozen=True)
class Step(Generic[State]):
    state: State
    events: Sequence[Event] = ()


class Engine(ABC, Generic[State]):
    id: str
    """Also the name of its folder of templates."""
    title: str
    version: int = 1
    """Raise it when the same inputs would give another game."""
    state_type: type[State]
    """A dataclass that msgspec can turn into JSON and back."""
    rules_type: type[Any]
    """A dataclass of the house rules with their defaults: bool, int, float, str or Literal."""
    hidden_roles: bool = False
    verbatim: bool = False
    """Messages are kept as written. `read` takes the parser's place, and the GM rules on the turn's page."""
    cast: Cast | None = None

    @abstractmethod
    def seat_counts(self, table: Table) -> Sequence[int]:
        """The numbers of players that can start. Raises `BadSetup` if the setup or house rules are wrong."""

    def read_entry(self, table: Table, texts: Sequence[str]) -> Entry:
        """Reads one player's sheet. With no texts, the faults say what a sheet needs."""
        return Entry()

    def preview(self, table: Table) -> Sequence[Note]:
        """What the GM may read before the start, such as every role mail. The table may not be full."""
        return ()

    @abstractmethod
    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[State]:
        """Opens the first phase. Every player at the table has an entry without faults."""

    @abstractmethod
    def phase(self, state: State) -> Phase | None:
        """The present phase, or None once the game is over."""

    @abstractmethod
    def grammar(self, state: State, seat: str) -> Grammar:
        """Holds the verbs that are out of season too, so that `submit` can refuse them with a reason."""

    def read(self, state: State, submission: Submission) -> Sequence[Order]:
        """For a `verbatim` engine: the orders in a submission that has none yet. Give none for mere talk."""
        raise NotImplementedError(f"{self.title} is verbatim, so it needs a read method")

    def restate(self, state: State, submission: Submission) -> Step[State]:
        """A player takes back their standing orders, and gives these in their place. There may be none."""
        cancelled = self.cancel(state, submission.seat)
        step = self.submit(cancelled.state, submission) if submission.orders else Step(cancelled.state)
        return Step(step.state, [*cancelled.events, *step.events])

    def is_overtaken(self, state: State, seat: str, order: Order) -> bool:
        """Whether another player has since replaced this order of the seat's, as in a team that shares it."""
        return False

    def concerns(self, state: State, seat: str, orders: Orders, standing: Orders) -> Sequence[Set[str]]:
        """What each of one message's orders decides, under any names: a unit's task, say, or the turn's plan.

        An order is replaced once later messages decide all of that anew. Name nothing for one that does
        anything else, or whose meaning rests on the seat's `standing` orders. The referee then plays the
        seat's orders again without each one to see what is replaced, which takes many times as long.
        """
        return [set() for _ in orders]

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        """Whether a later message is about something else, so that a doubt about `earlier` still holds.

        It is given no state, since everyone sees whether the deadline is held.
        """
        return False

    def passes(self, state: State, seat: str, order: Order) -> bool:
        """Whether the order is taken even after the phase has closed, while its result is held.

        By default that is a message which belongs to no phase, and says no more than whom it is for.
        """
        for verb in self.grammar(state, seat).verbs:
            if verb.name == order.verb and verb.anytime:
                rest = [slot for slot in verb.slots if slot.takes is not Takes.MESSAGE]
                names = all(
                    slot.takes in (Takes.NAME, Takes.NAMES) and slot.among == PLAYERS for slot in rest
                )
                return names and len(rest) < len(verb.slots)
        return False

    @abstractmethod
    def submit(self, state: State, submission: Submission) -> Step[State]:
        """Takes a message's orders, or raises `Refused`. Events for the sender go into their receipt."""

    @abstractmethod
    def resolve(self, state: State, dice: Dice, rulings: Rulings) -> Step[State]:
        """Closes the phase and opens the next. Raises `Refused` if an answer's effects cannot be applied.

        A doubtful open vote holds the deadline only if it would change the state that this returns, so keep
        no record there of votes that changed nothing.
        """

    @abstractmethod
    def cancel(self, state: State, seat: str) -> Step[State]:
        """The GM strikes out all of a seat's standing orders."""

    def effects(self, state: State) -> Grammar:
        """The effects that a ruling may have."""
        return Grammar(verbs=(), vocabulary={})

    def read_ruling(self, state: State, text: str) -> Ruling | None:
        """Reads what the GM typed, or raises `Refused`. With None, all brackets hold orders of `effects`."""
        return None

    def decree(self, state: State, ruling: Ruling, dice: Dice) -> Step[State]:
        """Applies a ruling that the GM makes unasked, or raises `Refused`."""
        raise Refused("no_decrees")

    @abstractmethod
    def remove(self, state: State, seat: str, dice: Dice) -> Step[State]:
        """The GM takes a player out of the game."""

    @abstractmethod
    def end(self, state: State) -> Step[State]:
        """The GM ends the game as it stands."""

    @abstractmethod
    def view(self, state: State, audience: Audience) -> View:
        """The one place that decides what an audience may know. Plain data, with a seat's standing orders."""

    def upgrade(self, state: Any, version: int) -> Any:
        """Brings a state that an earlier `version` stored up to this one. Both are plain JSON data."""
        return state

    def team_orders(self, state: State) -> Mapping[Team, Collection[str]]:
        """Each team that shares an order, with that order's verbs. It may have a private thread."""
        return {}

    def picture(self, view: View) -> bytes | None:
        """A PNG of the map or board, drawn from a view alone."""
        return None

    @abstractmethod
    def facts(self, state: State) -> Mapping[str, str]:
        """What scenarios can `expect`, `winner` among them. The referee adds `phase` and `reviews`."""
