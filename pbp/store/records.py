"""What is stored. All times are in UTC."""

from datetime import datetime
from enum import StrEnum, auto

from msgspec import field

from parsers.orders.order import Order
from parsers.settings import Setting
from pbp.store.moves import Move
from pbp.store.rows import Record


class Game(Record, kw_only=True):
    name: str
    engine: str
    version: int
    time_zone: str
    thread: str = ""
    can_post: bool = False
    """False where the GM pastes our posts into the thread."""
    rules: dict[str, Setting]
    """The engine's house rules."""
    policy: dict[str, Setting]
    """The referee's house rules."""
    seed: bytes
    secret: bytes
    """Keys come from this. Unlike the seed, it is never revealed."""
    created_at: datetime
    phase_id: int | None = None
    over: bool = False
    paused_at: datetime | None = None
    wake_at: datetime | None = None
    """When the referee next has something to do here."""
    bulletin: str = ""
    bulletin_at: datetime | None = None


class Standing(StrEnum):
    JOINING = auto()
    PLAYING = auto()
    WAITING = auto()
    REMOVED = auto()


class Seat(Record, kw_only=True):
    game_id: int
    name: str
    taken_over_by: str = ""
    address: str = ""
    forum_account: str = ""
    forum_id: str = ""
    key: str
    standing: Standing = Standing.JOINING
    confirmed: bool = True
    """Whether the address is known to be the player's."""
    mails: int = 0
    """How many mails the seat has been sent. It numbers them, and counts nobody else's."""
    away_until: datetime | None = None
    ready_in: int | None = None
    bouncing: bool = False
    missed: list[str] = field(default_factory=list)


class PhaseRecord(Record, kw_only=True):
    """Phase 0 is the sign-up. A finished game has a last one that holds its final state."""

    game_id: int
    number: int
    name: str
    turn_of: str | None = None
    opened_at: datetime
    deadline: datetime
    opening: bytes
    state: bytes
    """The opening with the inputs so far applied."""
    completed_at: datetime | None = None
    bookmark: str = ""
    """Where the thread stood at the opening."""
    notified: bool = False
    reminded: bool = False
    due_since: datetime | None = None
    """When the referee first found it closed."""
    hold: str = ""
    hold_text: str = ""
    waived: bool = False
    """The GM has said to go on without what it waits for."""
    approved: bool = False
    ended_by_gm: bool = False
    resolved_at: datetime | None = None
    rolled_back_at: datetime | None = None
    report: str = ""
    """The public report of its resolution, in our markup."""


class Medium(StrEnum):
    MAIL = auto()
    POST = auto()
    EDIT = auto()
    PASTE = auto()


class Progress(StrEnum):
    PENDING = auto()
    PARKED = auto()  # came after the close, and waits for the phase to resolve or reopen
    DONE = auto()


class Message(Record, kw_only=True):
    """A mail or a post, stored raw before anything reads it."""

    uid: str
    medium: Medium
    at: datetime
    slack: float = 0
    """The true time lies up to this many seconds after `at`."""
    raw: bytes
    oversize: bool = False
    progress: Progress = Progress.PENDING
    outcome: str = ""
    game_id: int | None = None
    seat_id: int | None = None
    phase_id: int | None = None
    sender: str = ""
    text: str = ""
    link: str = ""
    """A post's address, or a mail's Message-ID."""
    orders: tuple[Order, ...] = ()
    vouched: bool = False
    """Its sender or the GM has confirmed it."""
    told_of_wait: bool = False


class Input(Record, kw_only=True):
    phase_id: int
    at: datetime
    move: Move
    message_id: int | None = None
    """None for what the GM enters."""
    announced: bool = False
    refused: bool = False


class Matter(StrEnum):
    ORDER = auto()
    EDIT = auto()
    TIME = auto()
    TIE = auto()
    CONFIRMATION = auto()
    SIGNUP = auto()
    RULING = auto()
    APPROVAL = auto()
    UNREADABLE = auto()


class Review(Record, kw_only=True):
    matter: Matter
    game_id: int | None = None
    phase_id: int | None = None
    seat_id: int | None = None
    message_id: int | None = None
    opened_at: datetime
    why: str
    """Why it needs the GM, in our markup."""
    text: str = ""
    span: tuple[int, int] = (0, 0)
    nickname: str = ""
    """The typed name that fitted nobody."""
    readings: tuple[tuple[Order, ...], ...] = ()
    choices: tuple[str, ...] = ()
    """What the GM can pick, in words, likeliest first."""
    key: str = ""
    """Tells a ruling or a tie from the phase's others."""
    told: bool = False
    closed_at: datetime | None = None
    outcome: str = ""


class Purpose(StrEnum):
    """In the order of sending."""

    NOTICE = auto()
    RELAY = auto()
    GM = auto()
    NEWS = auto()
    BULLETIN = auto()
    RECEIPT = auto()
    LOOKUP = auto()  # an answer that repeats what the seat knows, and so is no part of its history
    SHRUG = auto()  # an answer to a mail that held no order


class Outgoing(Record, kw_only=True):
    medium: Medium
    purpose: Purpose
    rank: int
    game_id: int | None = None
    seat_id: int | None = None
    phase_id: int | None = None
    recipient: str
    """A mail address, or the thread."""
    tag: str = ""
    """The recipient's key and the mail's number. The Message-ID is made from it."""
    title: str
    body: str
    """Plain text for a mail, our markup for a post."""
    picture: bytes | None = None
    in_reply_to: str = ""
    answer: Order | None = None
    review_ids: tuple[int, ...] = ()
    created_at: datetime
    parts_sent: int = 0
    tried_after: str = ""
    """The thread's bookmark before a try at posting whose outcome isn't known."""
    held: bool = False
    """The post waits for a moderator."""
    attempts: int = 0
    retry_at: datetime | None = None
    error: str = ""
    sent_at: datetime | None = None
    link: str = ""


class Remark(Record, kw_only=True):
    """An answer to a post, kept for the bot's next one."""

    game_id: int
    seat: str
    text: str
    routine: bool = False
    message_id: int | None = None


class Source(Record, kw_only=True):
    """The inbox, a game's thread, or the SMTP server."""

    name: str
    cursor: str = ""
    read_from: datetime | None = None
    """When the last complete read began."""
    reread_from: datetime | None = None
    """When the last complete read of all the phase's pages began."""
    error: str = ""
    failing_since: datetime | None = None
    told: bool = False


class SeenPost(Record, kw_only=True):
    game_id: int
    post_id: str
    position: int
    post: bytes


class Nickname(Record, kw_only=True):
    game_id: int
    seat_id: int | None
    """Set if it was learnt from a secret order, and so is known for that seat alone."""
    typed: str
    value: str


class Act(Record, kw_only=True):
    """One use of the GM's powers."""

    game_id: int
    at: datetime
    power: str
    detail: str = ""


class Memo(Record, kw_only=True):
    name: str
    value: str
