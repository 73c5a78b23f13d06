"""The verbs that a game declares. The parser, the help text and the receipts all come from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from parsers.names import Name

PLAYERS = "player"
ALLIES = "partner"
"""The vocabulary of other players whom the writer may name as a doer, and is unlikely to act against."""


def listed(words: str) -> tuple[str, ...]:
    """A short way to write a verb's words: "kill, take out"."""
    return tuple(filter(None, words.split(", ")))


class Takes(Enum):
    """What fills a slot, and the type of its value in an `Order`."""

    NAME = auto()  # one entry of a vocabulary: str
    NAMES = auto()  # "Ada, Bo and Cy": list[str]
    NUMBER = auto()  # "3", "three", "-2": int
    AMOUNTS = auto()  # "20 warriors, both clerics and all my wizards": dict of entry to int, ALL or HALF
    PATTERN = auto()  # a match of `Slot.pattern`, such as a square's name: str
    PHRASE = auto()  # free words, up to the next slot or the next order: str
    MESSAGE = auto()  # verbatim, to its closing quote or the end of the text, and never read for orders: str


@dataclass(frozen=True)
class Slot:
    """One argument of a verb."""

    name: str
    takes: Takes = Takes.NAME
    among: str = PLAYERS
    """The vocabulary that its names come from."""
    after: tuple[str, ...] = ()
    """Words that lead into it, such as "from". The first is used in receipts."""
    required: bool = True
    subject: bool = False
    """It stands before the verb, and carries on to the next verbs: "Bors rides north and patrols"."""
    each: bool = False
    """A list of names makes one order for each: "scan Ada and Bo"."""
    pattern: str = ""
    exceptions: bool = False
    """In "everything except the clerics", the clerics get the amount 0. Otherwise that is asked about."""
    counted: bool = False
    """A name with no amount is asked about. Otherwise it means all."""
    individuals: tuple[str, ...] = ()
    """Groups whose members differ, so that "one of my lieutenants" is asked about."""
    says_all: bool = True
    """A receipt puts "all" before a name with no amount. That suits troops, and not walls."""


@dataclass(frozen=True)
class Verb:
    name: str
    words: tuple[str, ...]
    """What players call it, in the base form, slang included. The first is used in receipts."""
    slots: tuple[Slot, ...] = ()
    nouns: tuple[str, ...] = ()
    """Names for its object: "victim" reads "my victim is Ada"."""
    cues: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Words anywhere in the clause that colour the order, by the cue that they set."""
    examples: tuple[str, ...] = ()
    """For help, with `{player}` or any vocabulary's key filled in. Give none while it is not allowed."""
    in_thread: bool = True
    """False for a secret order: in the thread, its words are talk."""
    must_stand_out: bool = False
    """In the thread it counts only when marked (bold, a tag, `##`), or as a plain order on its own."""
    must_be_marked: bool = False
    """In the thread it counts only when marked."""
    usually_marked: bool = False
    """The writer and their table mark it by custom, so unmarked it is unsure: it may be a plea or a bluff."""
    everyday: bool = False
    """Its words have other uses, so it is this verb only if its first slot plainly follows: "make bows"."""
    anytime: bool = False
    """It belongs to no one phase, so it is never too late for one."""
    fates: tuple[str, ...] = ()
    """What then befalls its object: "die" reads "Ada dies tonight"."""
    implied: bool = False
    """It is meant where its slots are filled and no verb is said: "walls at the Gate"."""
    idle: bool = False
    """It orders nothing, so beside other orders it only says that there are no more."""
    for_team: bool = False
    """It is no act of the writer's own, so an idle verb beside it still counts."""


@dataclass(frozen=True)
class Grammar:
    """All that one player may say at one moment. It must hold nothing that they may not know."""

    verbs: Sequence[Verb]
    vocabulary: Mapping[str, Sequence[Name]]
    me: str = ""
    """What "me", "myself" and a subject "I" stand for, in any vocabulary that has this value."""
    fallback: Verb | None = None
    """Takes a clause that commands something which no verb covers, into its PHRASE slot."""
    props: tuple[str, ...] = ()
    """Words for what orders use up, which change nothing: the "stone" of "spend a stone to scan Ada"."""
    room: int = 0
    """The most orders that one message can give, if there is a limit. Story before that many hides none."""
