"""What a player's words amount to, whichever way they came. Nothing here changes anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from engines.relay import MESSAGE
from parsers.limits import Unreadable
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order, Orders
from parsers.orders.reader import read_orders
from parsers.orders.reading import Doubt, Kind, Reading, Stretch, Why
from parsers.requests import Ask, Request, calls_on_gm, is_for_gm, read_requests
from parsers.subject_orders import read_with_subject
from parsers.verbatim import asides, may_be_for_gm, speaks_of_orders
from parsers.words import OwnWords
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.signup import LEAVE
from pbp.referee.orders import standing
from pbp.referee.orders.admission import readings_of
from pbp.store.messages import Message
from pbp.store.moves import Written
from pbp.store.outbox import Outgoing
from pbp.store.reviews import Review
from pbp.store.seats import Seat, Standing

T = TypeVar("T")

NO_VERBS = Grammar((), {})


@dataclass(frozen=True)
class Said:
    """A message, with its channel taken off."""

    words: OwnWords
    authentic: bool
    subject: str = ""
    answered: Outgoing | None = None
    """Our message that it replies to."""
    attachments: Sequence[str] = ()
    """The names of those that could not be read."""
    onlookers: Sequence[str] = ()
    """Who else can read it, though it was sent in private."""

    @property
    def whole(self) -> str:
        return f"{self.subject}\n{self.words.text}".strip()

    @property
    def relay(self) -> Order | None:
        """What a reply to a relayed message would be, if this is one."""
        return self.answered.answer if self.answered and self.words.text.strip() else None

    @property
    def is_plainly_no_order(self) -> bool:
        """Told without the seat's grammar, which may be a secret."""
        rest = self.whole
        for request in read_requests(self.whole):
            if request.ask not in (Ask.JOIN, Ask.LEAVE):
                rest = rest.replace(self.whole[slice(*request.span)], "", 1)
        return is_for_gm(self.words.text) or not rest.strip()


@dataclass(frozen=True)
class Understood:
    text: str
    """What the reading's spans point into."""
    reading: Reading
    requests: Sequence[Request] = ()
    is_letter: bool = False


@dataclass
class Reader:
    """Keeps its last result while that stays true, so a long message can be read before the lock is taken."""

    _basis: object = None
    _result: Any = None

    def understand(
        self, game: LoadedGame, seat: Seat, message: Message, said: Said, question: Review | None
    ) -> Understood:
        work = partial(understand, game, seat, message, said, question)
        return self.kept(work, game, seat, message, said, question, message.attachments)

    def kept(self, work: Callable[[], T], game: LoadedGame, seat: Seat, message: Message, *more: object) -> T:
        """What `work` gives. It must depend on nothing but the other arguments."""
        basis = message.id, seat.id, game.phase.id, game.phase.state, more
        if basis != self._basis:
            try:
                self._result = work()
            except Unreadable as fault:
                self._result = fault
            self._basis = basis
        if isinstance(self._result, Unreadable):
            raise self._result
        return cast(T, self._result)


def understand(
    game: LoadedGame, seat: Seat, message: Message, said: Said, question: Review | None = None
) -> Understood:
    """`question` is ours to the seat, which the words may be answering."""
    words, in_thread = said.words, message.in_thread
    if takes_verbatim(game, seat) and not (said.relay and is_for_gm(words.text)):
        return _as_written(game, seat, message, said)
    if not in_thread and is_for_gm(words.text):
        whole = Stretch(Kind.LETTER, (0, len(words.text)))
        return Understood(words.text, Reading(stretches=(whole,)), is_letter=True)
    if game.over or seat.standing is Standing.WAITING or game.rulebook.engine.verbatim:
        return _with_no_orders(said, in_thread)
    if said.relay:
        reply = _reply_to_relay(game, seat, said.relay, words)
        return Understood(words.text, reply, is_letter=calls_on_gm(words.text))
    if own := game.rulebook.own_reading(game.state, words.text, said.subject):
        return (
            _with_no_orders(said, in_thread)
            if own.is_talk
            else _of_a_signup(game, seat, said, own, in_thread)
        )
    # A bare "help" is a request even where it is a verb, and a forged request must read alike for every seat.
    if not in_thread and (words.text.isalpha() or not said.authentic) and said.is_plainly_no_order:
        return _with_no_orders(said, in_thread)
    context = standing.context_for(game, seat, message, question.readings if question else ())
    if in_thread:
        return _sorted(words.text, game.read(seat, words, in_thread=True, context=context), in_thread)
    text, reading = read_with_subject(said.subject, words, game.grammar(seat), context)
    return _with_its_subject(said, _sorted(text, reading, in_thread))


def takes_verbatim(game: LoadedGame, seat: Seat) -> bool:
    if not game.rulebook.engine.verbatim:
        return False
    return not (game.over or seat.standing is Standing.WAITING or game.is_out(seat))


def _as_written(game: LoadedGame, seat: Seat, message: Message, said: Said) -> Understood:
    """A subject is the first line, unless the body only asks for something to be done at once."""

    def read(text: str) -> Orders:
        return game.read_verbatim(seat, Written(text, message.attachments, message.in_thread))

    text, orders = said.words.text, read(said.words.text)
    if said.relay and (reply := _verbatim_reply(game, seat, said.relay, text, orders)):
        return Understood(text, reply)
    if said.subject and not (text.strip() and all(game.passes(seat.name, order) for order in orders)):
        text = f"{said.subject}\n\n{text}".strip()
        orders = read(text)
    reading = Reading(orders, stretches=tuple(asides(text)))
    # A letter carries the whole message, and one to another player is not for the GM to see.
    is_plain = not message.in_thread and not any(game.passes(seat.name, order) for order in orders)
    is_letter = bool(reading.spans(Kind.LETTER)) or (is_plain and may_be_for_gm(text))
    return Understood(text, reading, reading.requests, is_letter)


def _verbatim_reply(game: LoadedGame, seat: Seat, answer: Order, text: str, orders: Orders) -> Reading | None:
    """None if it asks for a thing of its own. Orders may say anything, so only their name gives them away."""
    fallback = game.grammar(seat).fallback
    if not orders or any(order.verb != getattr(fallback, "name", "") for order in orders):
        return None
    reply = (replace(answer, args=answer.args | {"message": text.strip()}),)
    if speaks_of_orders(text):
        return Reading((), Doubt(Why.UNCLEAR, (0, len(text)), (orders, reply)))
    return Reading(reply)


def _sorted(text: str, reading: Reading, in_thread: bool) -> Understood:
    is_chat = reading.is_talk and not in_thread and reading.spans(Kind.TALK)
    leaves = not in_thread and any(request.ask is Ask.LEAVE for request in reading.requests)
    relayed = (order.args.get(MESSAGE.name) for order in reading.orders)
    calls = any(isinstance(words, str) and calls_on_gm(words) for words in relayed)
    return Understood(
        text, reading, reading.requests, bool(is_chat or leaves or calls or reading.spans(Kind.LETTER))
    )


def _with_no_orders(said: Said, in_thread: bool) -> Understood:
    return _with_its_subject(said, _without_verbs(said.words, in_thread))


def _of_a_signup(game: LoadedGame, seat: Seat, said: Said, own: Reading, in_thread: bool) -> Understood:
    """A sheet may say anything. Beside a bare "join", there may be a question."""
    text = said.words.text
    if any(order.args for order in own.orders):
        return Understood(text, own, read_requests(text))
    rest = _without_verbs(said.words, in_thread)
    asks = bool(rest.reading.spans(Kind.LETTER)) and "?" in text
    gives_up_a_seat = Order(LEAVE.name) in own.orders and seat.name in game.state.table.players
    return Understood(text, own, rest.requests, asks or gives_up_a_seat)


def _without_verbs(words: OwnWords, in_thread: bool) -> Understood:
    """With no orders to be had, what was not understood is talk."""
    found = read_orders(words, NO_VERBS, in_thread=in_thread).stretches
    stretches = tuple(replace(s, kind=Kind.TALK) if s.kind is Kind.UNREAD else s for s in found)
    return _sorted(words.text, Reading(stretches=stretches), in_thread)


def _with_its_subject(said: Said, body: Understood) -> Understood:
    """A subject is mostly a heading, and speaks only where the body has nothing to say."""
    if not said.subject or not body.reading.is_talk or body.requests or body.text != said.words.text:
        return body
    subject = _without_verbs(OwnWords(said.subject), in_thread=False)
    return replace(body, requests=subject.requests, is_letter=body.is_letter or subject.is_letter)


def _reply_to_relay(game: LoadedGame, seat: Seat, answer: Order, words: OwnWords) -> Reading:
    """All of it is the reply, less a leading "reply:". If it holds an order, it may not be meant for them."""
    grammar = replace(game.grammar(seat), fallback=None)  # or most sentences would be an order
    text, reading = words.text.strip(), read_orders(words, grammar)
    head, colon, _ = text.partition(":")
    if colon and len(head.split()) <= 4 and [order.verb for order in reading.orders] == [answer.verb]:
        return Reading((replace(answer, args=answer.args | reading.orders[0].args),))
    reply = (replace(answer, args=answer.args | {"message": text}),)
    own = [orders for orders in readings_of(reading) if any(order.verb != answer.verb for order in orders)]
    if not own or not answer.args:  # With no one addressee, it is a team's chat, where plans belong.
        return Reading(reply)
    return Reading((), Doubt(Why.UNCLEAR, (0, len(words.text)), (*own[:3], reply)), reading.stretches)
