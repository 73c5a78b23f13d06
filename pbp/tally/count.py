"""Counts one day's votes, by the same reader and the same ballot as a game that the daemon runs."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engines.voting import CANDIDATES, VOTE, Ballot, candidates, vote_verbs
from parsers.names import Name
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.reading import Doubt
from parsers.words import OwnWords


@dataclass(frozen=True)
class Post:
    number: int
    author: str
    words: OwnWords
    link: str = ""
    edited: bool = False
    fault: str = ""
    """Why it could not be read."""


@dataclass(frozen=True)
class Cast:
    post: Post
    voter: str
    target: str | None
    """None for an unvote."""


@dataclass(frozen=True)
class Unsure:
    post: Post
    voter: str
    doubt: Doubt | None
    """None if the post could not be read at all."""


@dataclass
class Count:
    living: list[str]
    ballot: Ballot = field(default_factory=Ballot)
    history: list[Cast] = field(default_factory=list)
    unsure: list[Unsure] = field(default_factory=list)
    outsiders: list[Post] = field(default_factory=list)
    """Votes by somebody who is not on the list of players, and may be a replacement that it lacks."""
    hammer: Cast | None = None


def count_day(players: Sequence[Name], posts: Iterable[Post]) -> Count:
    """Counts up to the hammer. A player's aliases are their other accounts."""
    count = Count([player.value for player in players])
    seats = seats_by_account(players)
    vocabulary = {CANDIDATES: candidates(players)}
    for post in posts:
        voter = seats.get(account_key(post.author), "")
        verbs = vote_verbs(usually_marked=count.ballot.marks_by_custom(voter, count.living))
        reading = read_orders(post.words, Grammar(verbs, vocabulary, me=voter), in_thread=True)
        if not voter:
            count.outsiders += [post] if reading.orders else []
        elif reading.doubt or post.fault:
            count.unsure.append(Unsure(post, voter, reading.doubt))
        elif reading.orders:
            for order in reading.orders:
                count.ballot.cast(voter, order, post.link)
                count.history.append(Cast(post, voter, target_of(order)))
            if count.ballot.majority(count.living):
                count.hammer = count.history[-1]
                break
    return count


def seats_by_account(players: Sequence[Name]) -> dict[str, str]:
    """Whose vote each account casts. Somebody who was replaced and came back votes for their present seat."""
    former = {account_key(account): player.value for player in players for account in player.aliases}
    return former | {account_key(player.value): player.value for player in players}


def account_key(account: str) -> str:
    return unicodedata.normalize("NFKC", account).strip().casefold()


def target_of(order: Order) -> str | None:
    return order.text("target") if order.verb == VOTE.name else None
