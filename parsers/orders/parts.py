"""The parts that a word can play. `english` says which words play them."""

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

T = TypeVar("T")


class _Named(str):
    """Like a `StrEnum`, whose members take ten times as long to look up before Python 3.12."""

    members: ClassVar[dict[str, Any]]
    tags: frozenset[str]
    """Itself alone, so that a rule can ask about it as about a token."""

    def __init_subclass__(cls) -> None:
        cls.members = {name: member for name, member in vars(cls).items() if name.isupper()}


class auto:  # noqa: N801 - as in `enum`
    """Gives way to a member of its class, whose text is its name."""

    def __set_name__(self, owner: type[_Named], name: str) -> None:
        member = owner(name)
        member.tags = frozenset({name})
        setattr(owner, name, member)

    if TYPE_CHECKING:

        def __get__(self, instance: None, owner: type[T]) -> T: ...


class W(_Named):
    """The name is short because every rule is written in these."""

    # What parts and joins clauses.
    EDGE = auto()  # of the text
    BARE = auto()  # nothing joins it to the clause before, which governs it
    STOP = auto()
    BREAK = auto()  # a line break
    PAUSE = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    REASON = auto()
    RELATIVE = auto()
    PURPOSE = auto()  # the "to" of "rides north to forage"
    IF = auto()
    CONTRAST = auto()

    # Who is spoken of.
    WE = auto()  # the writer, as subject
    ME = auto()
    HE = auto()
    HIM = auto()
    OTHERS = auto()
    THAT = auto()  # points back, perhaps at an order
    CLEFT = auto()  # singles somebody out: "Ada is the one I scan"
    MY = auto()
    ARTICLE = auto()
    POSSESSIVE = auto()
    PREPOSITION = auto()
    TOWARDS = auto()
    ROUTE = auto()
    BESIDE = auto()  # the name after it is not the one meant
    SOURCE = auto()
    EXCEPT = auto()

    # How a verb is meant.
    BE = auto()
    AUXILIARY = auto()
    WILL = auto()
    MAY = auto()
    WANT = auto()
    INTENT = auto()  # leads up to what the writer means to do
    USING = auto()  # its object is only the means: "use a stone to"
    NOT = auto()
    NOBODY = auto()
    HEDGE = auto()
    AGO = auto()
    NOW = auto()
    NEXT = auto()  # may be the phase in hand
    LATER = auto()
    MUSING = auto()  # says that what follows is no order
    PRETENCE = auto()  # makes a marked vote no vote
    ASKING = auto()  # opens a question
    VAGUE = auto()

    # What is said about orders.
    MEANT = auto()  # puts right what came just before
    UNDO = auto()  # takes back what came before
    SLIP = auto()  # may do either
    INSTEAD = auto()
    CHANGE = auto()
    CANCEL = auto()
    KEEP = auto()
    ADD = auto()
    REMAINDER = auto()
    REPEAT = auto()
    LIKEWISE = auto()
    ORDERS = auto()  # names for orders as such
    MAIL = auto()
    ALL = auto()
    WAVER = auto()
    TELLING = auto()  # introduces words to pass on

    # What changes nothing.
    FILLER = auto()  # may stand anywhere in an order
    COURTESY = auto()
    PRAISE = auto()
    FLOURISH = auto()  # an exclamation that stands by an order
    SIGN_OFF = auto()  # what follows it is a signature
    LEGAL = auto()  # two in a paragraph make it a disclaimer
    LIFE = auto()  # of the players' lives, or the running of the game
    FIELD = auto()  # labels a part of an order in a form
    LEDGER = auto()  # labels a line that holds no order
    MEASURE = auto()  # what a number counts, when it is no part of an order
    OWNED = auto()  # to act on a player's is to act on the player
    COMMON = auto()  # any other everyday word, which is therefore no name misspelt

    # Verbs that are not the game's own.
    LIGHT = auto()  # so common that it is the game's verb only with a plain object
    MOTION = auto()  # going somewhere to do a thing is doing both
    ESCORT = auto()  # its object goes along with its subject
    STATE = auto()  # of thought, feeling or gesture: it commands nothing
    REPORT = auto()
    DEED = auto()  # it commands something, which may be for the GM to rule on

    # A verb, and its form.
    VERB = auto()
    BASE = auto()  # ride
    PRESENT = auto()  # rides
    ONGOING = auto()  # riding
    PAST = auto()  # rode, ridden
    NOUN = auto()  # "my kill", "victim"
    FATE = auto()  # "dies", for kill

    # Known by their shape.
    NUMBER = auto()
    QUOTE = auto()  # a whole quotation
    TITLE = auto()  # it has a capital that its place does not explain
    UNKNOWN = auto()

    # Known from the game's grammar.
    ORDER = auto()  # one of its verbs
    NAME = auto()
    SELF = auto()  # the writer's own name, or their character's
    PLAYER = auto()
    ALLY = auto()
    UNIT = auto()  # takes the writer's orders
    COUNTED = auto()
    OWNER = auto()  # of what is counted next: "half of Eyrie's men"
    GUESSED = auto()  # it is only like a name or a verb, and may be a word that we don't know
    PROP = auto()
    CUE = auto()


class Doer(_Named):
    UNSAID = auto()
    ME = auto()
    MINE = auto()  # one of the writer's units
    OTHER = auto()
    UNKNOWN = auto()  # "the smiths", who may be the writer's


class Stance(_Named):
    ORDER = auto()
    UNSURE = auto()  # it is the writer's own, but hedged or not all understood
    FAINT = auto()  # it may be no order at all
    REFUSAL = auto()
    QUESTION = auto()
    TALK = auto()


PART_NAMES = {*W.members, *Doer.members, *Stance.members}
Tags = frozenset[str]
"""A token's own word, and the parts that it can play."""

VERBS = frozenset({W.LIGHT, W.MOTION, W.ESCORT, W.STATE, W.REPORT, W.DEED})
FORMS = frozenset({W.BASE, W.PRESENT, W.ONGOING, W.PAST})
_OF_SUBSTANCE = {W.VERB, W.LIFE, W.LEDGER, W.OWNED, W.TELLING, W.MAIL, W.LEGAL, W.PRAISE, W.COMMON, W.ROUTE}
_NOT_LISTED = {W.NOUN, W.FATE, W.TITLE, W.UNKNOWN, W.ORDER, W.GUESSED}
GRAMMATICAL = frozenset(W.members.values()) - VERBS - FORMS - _OF_SUBSTANCE - _NOT_LISTED
"""A word with none of these is a word of substance."""
