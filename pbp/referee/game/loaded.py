"""One game, loaded for one operation."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from markupsafe import Markup

from engines.contract import Phase, View
from engines.events import Audience, Note, Team
from parsers.names import Name
from parsers.orders.context import Context
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.orders.wording import wording
from parsers.settings import unknown
from parsers.words import OwnWords
from pbp.catalog import find_engine
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.addresses import Account
from pbp.referee.game.house_rules import RefereeRules
from pbp.referee.game.replay import Fold, Outcome, Rulebook
from pbp.referee.game.schedule import after_a_stop, deadline_of
from pbp.referee.game.signup import SignUp
from pbp.referee.game.signup_rulebook import rulebook_for
from pbp.store.games import Game
from pbp.store.inputs import Input
from pbp.store.messages import Medium
from pbp.store.moves import Orders, Written
from pbp.store.nicknames import Nickname
from pbp.store.phases import PhaseRecord
from pbp.store.reviews import Review
from pbp.store.seats import Seat, Standing
from pbp.texts.moments import when


class LoadedGame:
    """Raises `Problem` if its engine is gone, or is older than the game."""

    def __init__(self, referee: Referee, record: Game) -> None:
        self.referee, self.store = referee, referee.store
        self.engine = find_engine(record.engine)
        self.policy = msgspec.convert(record.policy, RefereeRules)
        self.zone = ZoneInfo(record.time_zone)
        self._rulebooks: dict[int, Rulebook] = {}
        self._decoded: tuple[bytes, Any] = (b"", None)
        self._grammars: dict[tuple[bytes, str], Grammar] = {}
        self._pictures: dict[tuple[bytes, Audience], bytes | None] = {}
        self._take_up(record)

    def reload(self) -> None:
        """What was worked out is kept, since it is known by the state that it came from."""
        self._take_up(self.store.games.get(self.id))

    def _take_up(self, record: Game) -> None:
        self.record, self.now = record, self.referee.clock()
        self.phase = self.store.phases.get(record.phase_id)
        if self.phase.version != self.engine.version:
            with self.store.transaction():
                self.phase = phase = self.upgraded(self.store.phases.get(record.phase_id))
                states = {"opening": phase.opening, "state": phase.state, "version": phase.version}
                self.store.phases.update(phase, **states, replay_due=True)
                self.wake()

    def upgraded(self, phase: PhaseRecord) -> PhaseRecord:
        """A copy, with its states as the installed rules have them."""
        if phase.version > self.engine.version:
            raise Problem(
                f"{self.name} is played under version {phase.version} of the rules of {self.engine.title}, "
                f"and version {self.engine.version} is installed. Install the newer one again."
            )
        rulebook = self._rulebook_of(phase.number)
        opening, state = (rulebook.upgraded(one, phase.version) for one in (phase.opening, phase.state))
        return msgspec.structs.replace(phase, opening=opening, state=state, version=self.engine.version)

    @classmethod
    def load(cls, referee: Referee, game_id: int | None) -> "LoadedGame":
        return cls(referee, referee.store.games.get(game_id))

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def thread(self) -> str:
        return self.record.thread

    @property
    def over(self) -> bool:
        return self.record.over

    @property
    def signup(self) -> SignUp | None:
        """For what is about the sign-up itself. All else asks the rulebook."""
        return self.state if isinstance(self.state, SignUp) else None

    @property
    def takes_newcomers(self) -> bool:
        return not self.over and self.rulebook.takes_newcomers(self.state)

    @property
    def opened_complete(self) -> bool:
        """It takes no orders, like the sign-up of a full roster that needs no sheets."""
        return self.phase.completed_at == self.phase.opened_at and self.opening().completed_at is not None

    @property
    def is_simultaneous(self) -> bool:
        return self.rulebook.simultaneous and not self.phase.turn_of

    @property
    def rulebook(self) -> Rulebook:
        return self._rulebook_of(self.phase.number)

    def _rulebook_of(self, number: int) -> Rulebook:
        if number not in self._rulebooks:
            self._rulebooks[number] = rulebook_for(self.engine, self.referee.dice(self.record.seed), number)
        return self._rulebooks[number]

    @property
    def state(self) -> Any:
        """For reading only."""
        if self._decoded[0] is not self.phase.state:
            self._decoded = (self.phase.state, self.rulebook.read(self.phase.state))
        return self._decoded[1]

    def adopt(self, fold: Fold) -> None:
        self.store.phases.update(self.phase, state=fold.state, completed_at=fold.completed_at)
        if fold.decoded is not None:
            self._decoded = (fold.state, fold.decoded)

    @property
    def present(self) -> Phase | None:
        return None if self.record.over else self.rulebook.engine.phase(self.state)

    @property
    def waiting_for(self) -> Sequence[str]:
        return present.waiting_for if (present := self.present) else ()

    @property
    def closes_at(self) -> datetime | None:
        """None while a pause keeps the clock from running out."""
        paused_in_time = self.record.paused_at and self.record.paused_at < self.phase.deadline
        return self.phase.completed_at or (None if paused_in_time else self.phase.deadline)

    def deadline_for(self, phase: Phase, opened_at: datetime, *, in_full: bool) -> datetime:
        return deadline_of(phase, opened_at, self.zone, self.policy.deadline_at, in_full=in_full)

    def deadline_if_stopped(self, since: datetime) -> datetime:
        return after_a_stop(self.phase.deadline, since, self.now, self.zone, self.policy.deadline_at)

    def opening(self) -> Fold:
        return self.rulebook.opening(self.phase.opening, self.phase.opened_at)

    def awaited_at_opening(self) -> Sequence[str]:
        """Those who have something to order in this phase."""
        opened = self.rulebook.engine.phase(self.rulebook.read(self.phase.opening))
        return opened.waiting_for if opened else ()

    def inputs(self) -> list[Input]:
        return self.store.inputs.of_phase(self.phase.id)

    def outcome(self) -> Outcome:
        """What resolving now would give."""
        return self.rulebook.resolve(self.phase.state, self.inputs())

    def open_reviews(self) -> list[Review]:
        return self.store.reviews.open_in(self.phase.id)

    def past_phases(self) -> list[PhaseRecord]:
        return self.store.phases.past(self.record.id)

    def continues(self, old: PhaseRecord) -> bool:
        """Whether the present phase is, to the players, that one still: rolled back to, or resumed."""
        resumes = self.present is not None and self.present.resumes
        return old.name == self.phase.name and (old.number == self.phase.number or resumes)

    def waiting_list(self) -> list[Seat]:
        """Once the game has begun. First those whom the GM had admitted, in that order."""
        seats = self.store.seats.of_game(self.id, Standing.WAITING)
        signup = self._rulebook_of(0).read(self.store.phases.of_game(self.id)[0].state)
        places = {name: place for place, name in enumerate(signup.table.players + signup.applicants)}
        return sorted(seats, key=lambda seat: places.get(seat.name, len(places)))

    def seats(self) -> list[Seat]:
        """Those in the game, or in its sign-up, in alphabetical order."""
        seats = self.store.seats.of_game(self.record.id, Standing.PLAYING, Standing.JOINING)
        return sorted(seats, key=lambda seat: seat.name.casefold())

    def seat(self, name: str) -> Seat:
        seats = {seat.name: seat for seat in self.store.seats.of_game(self.record.id)}
        for seat in seats.values():
            if seat.name.casefold() == name.strip().casefold():
                return seat
        raise Problem(unknown("player", name, sorted(seats)))

    def player(self, typed: str) -> Seat:
        """As the GM may call a seat: by its own name, or by that of whoever took it over."""
        seats = self.seats()
        called = {seat.taken_over_by.casefold(): seat for seat in seats if seat.taken_over_by}
        called |= {seat.name.casefold(): seat for seat in seats}
        return called.get(typed.strip().casefold()) or self.seat(typed)

    def is_out(self, seat: Seat) -> bool:
        """Dead or eliminated, though still a reader."""
        return (present := self.present) is not None and seat.name in present.out

    def address_of(self, seat: Seat, by: Medium | None = None) -> str:
        """Where its private words go: by that way if it is open, else as the player chose. May be empty."""
        mailbox = seat.address if self.referee.settings.address else ""
        if not (self.record.board and seat.forum_id and seat.confirmed) or seat.account_guessed:
            return mailbox
        if mailbox and (by if by in (Medium.MAIL, Medium.PM) else seat.channel) is Medium.MAIL:
            return mailbox
        return Account(seat.forum_id, self.record.board).address

    def can_reach(self, seat: Seat) -> bool:
        """In private."""
        return bool(self.address_of(seat))

    def unreached(self) -> list[Seat]:
        return [seat for seat in self.seats() if not self.can_reach(seat)]

    def team_orders(self) -> Mapping[Team, Collection[str]]:
        return {} if self.over else self.rulebook.engine.team_orders(self.state)

    def view(self, audience: Audience) -> View:
        return self.rulebook.engine.view(self.state, audience)

    def declared(self, seat: str) -> Grammar:
        """The engine's grammar, without the nicknames."""
        if (key := (self.phase.state, seat)) not in self._grammars:
            self._grammars[key] = self.rulebook.engine.grammar(self.state, seat)
        return self._grammars[key]

    def grammar(self, seat: Seat) -> Grammar:
        return with_nicknames(
            self.declared(seat.name), self.store.nicknames.known_to(self.record.id, seat.id)
        )

    def read(
        self, seat: Seat, words: OwnWords, *, in_thread: bool = False, context: Context | None = None
    ) -> Reading:
        if self.rulebook.engine.verbatim:
            return Reading(self.read_verbatim(seat, Written(words.text, in_thread=in_thread)))
        own = self.rulebook.own_reading(self.state, words.text)
        return own or read_orders(words, self.grammar(seat), in_thread=in_thread, context=context)

    def read_verbatim(self, seat: Seat, written: Written) -> tuple[Order, ...]:
        nicknames = {one.typed: one.value for one in self.store.nicknames.known_to(self.id, seat.id)}
        return self.rulebook.read_verbatim(self.state, seat.name, written, nicknames)

    def in_words(self, seat: Seat, orders: Sequence[Order]) -> str:
        return "; ".join(wording(order, self.declared(seat.name)) for order in orders)

    def is_anytime(self, seat: str, orders: Sequence[Order]) -> bool:
        verbs = self.declared(seat).verbs
        return bool(orders) and {order.verb for order in orders} <= {v.name for v in verbs if v.anytime}

    def passes(self, seat: str, order: Order) -> bool:
        """Whether it is taken even while the phase is held."""
        return self.rulebook.passes(self.state, Orders(seat, (order,)))

    def tell(self, note: Note) -> Markup:
        """The game's words for one of its notes."""
        return self.referee.texts.game(self.engine).say(note)

    def show(self, macro: str, audience: Audience) -> Markup:
        return self.tell(self.rulebook.shown(macro, self.state, audience))

    def picture(self, audience: Audience, state: bytes | None = None) -> bytes | None:
        """Of the present state, or of one that the phase leads to."""
        if not self.referee.draws:
            return None
        rulebook = self._rulebook_of(self.phase.number + 1) if state else self.rulebook
        if (key := (state or self.phase.state, audience)) not in self._pictures:
            decoded = rulebook.read(state) if state else self.state
            self._pictures[key] = rulebook.engine.picture(rulebook.engine.view(decoded, audience))
        return self._pictures[key]

    def phase_after(self, state: bytes) -> Phase | None:
        """The one that a resolution with this result opens."""
        return self.engine.phase(self._rulebook_of(self.phase.number + 1).read(state))

    def say(self, macro: str, /, **facts: object) -> Markup:
        """The referee's words."""
        return self.referee.say(macro, **facts)

    def when(self, moment: datetime) -> str:
        return when(moment, self.zone)

    def wake(self) -> None:
        """Something has changed, so the referee should look at this game."""
        if self.record.wake_at is None or self.record.wake_at > self.now:
            self.store.games.update(self.record, wake_at=self.now)


def with_nicknames(grammar: Grammar, nicknames: Sequence[Nickname]) -> Grammar:
    if not nicknames:
        return grammar

    def known_as(name: Name) -> Name:
        return replace(name, aliases=(*name.aliases, *(n.typed for n in nicknames if n.value == name.value)))

    vocabulary = {kind: [known_as(name) for name in names] for kind, names in grammar.vocabulary.items()}
    return replace(grammar, vocabulary=vocabulary)


def find_game(referee: Referee, name: str) -> Game:
    game = referee.store.games.named(name.strip())
    if game is None:
        raise Problem(unknown("game called", name, referee.store.games.names()))
    return game


@contextmanager
def locked_game(referee: Referee, name: str) -> Iterator[LoadedGame]:
    """The named game, in a transaction."""
    with referee.store.transaction():
        yield LoadedGame(referee, find_game(referee, name))
