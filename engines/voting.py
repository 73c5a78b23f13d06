"""The public day vote of Mafia-like games. `pbp tally` counts by these same rules."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from parsers.names import Name
from parsers.orders.grammar import Slot, Verb, listed
from parsers.orders.order import Order

NO_LYNCH = "No Lynch"
NOBODY = ("no one", "nobody", "no elimination", "no elim", "sleep")
CANDIDATES = "candidate"

VOTE = Verb(
    "vote",
    listed(
        "vote, lynch, eliminate, vtl, hammer, put me down for, put me on, "
        "count me on, count me for, count me as, switch me to, switch me over to"
    ),
    (Slot("target", among=CANDIDATES),),
    nouns=("vote",),
    examples=("vote {player}", "vote no lynch"),
    must_stand_out=True,
)
UNVOTE = Verb(
    "unvote",
    (
        "unvote",
        *(f"{word} my vote" for word in ("withdraw", "retract", "remove", "cancel")),
        "take my vote off",
        "take mine off",
        "take my vote back",
        "take back my vote",
    ),
    examples=("unvote",),
    must_stand_out=True,
)


def vote_concerns(orders: Iterable[Order]) -> list[set[str]]:
    """For `Engine.concerns`: a vote or an unvote decides the seat's vote. Nothing is said of other orders."""
    return [{VOTE.name} if order.verb in (VOTE.name, UNVOTE.name) else set() for order in orders]


@cache
def vote_verbs(*, marked_only: bool = False, usually_marked: bool = False) -> tuple[Verb, ...]:
    return tuple(
        replace(verb, must_be_marked=marked_only, usually_marked=usually_marked) for verb in (VOTE, UNVOTE)
    )


def candidates(players: Iterable[Name]) -> list[Name]:
    """The vocabulary that `VOTE` takes its target from."""
    names = list(players)
    # Where a player is called Nobody Much, "vote Nobody" must not be a sure vote for no lynch.
    aliases = (word for word in NOBODY if not any(name.value.casefold().startswith(word) for name in names))
    return [*names, Name(NO_LYNCH, tuple(aliases))]


@dataclass(frozen=True)
class Vote:
    target: str
    link: str = ""
    marked: bool = False


@dataclass
class Ballot:
    votes: dict[str, Vote] = field(default_factory=dict)
    """By voter, oldest first."""

    def cast(self, voter: str, order: Order, link: str = "") -> None:
        self.votes.pop(voter, None)
        if order.verb == VOTE.name:
            self.votes[voter] = Vote(order.text("target"), link, order.marked)

    def marks_by_custom(self, voter: str, living: Collection[str]) -> bool:
        """Most of the living have a marked vote standing, and this voter is one of them."""
        markers = [name for name, vote in self.votes.items() if vote.marked]
        return voter in markers and len(markers) >= to_lynch(living)

    def wagons(self) -> dict[str, list[str]]:
        """The voters on each target, the largest wagon first."""
        voters: dict[str, list[str]] = {}
        for voter, vote in self.votes.items():
            voters.setdefault(vote.target, []).append(voter)
        return dict(sorted(voters.items(), key=lambda wagon: (-len(wagon[1]), wagon[0].casefold())))

    def majority(self, living: Collection[str]) -> str | None:
        return next((target for target, on in self.wagons().items() if len(on) >= to_lynch(living)), None)

    def plurality(self) -> str | None:
        """The target with more votes than any other."""
        wagons = self.wagons()
        most = max(map(len, wagons.values()), default=0)
        leaders = [target for target, on in wagons.items() if len(on) == most]
        return leaders[0] if len(leaders) == 1 else None


def to_lynch(living: Collection[str]) -> int:
    return len(living) // 2 + 1
