"""A phase's inputs. Each takes its place by the server's time, however late it is read or settled."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup
from msgspec import UNSET

from engines.events import Event, Note, Refused
from parsers.orders.order import Order
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Fold
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.inputs import Input
from pbp.store.messages import Message
from pbp.store.moves import Answer, Move, Orders, Written
from pbp.store.seats import Seat


def input_of(game: LoadedGame, seat: Seat, message: Message, orders: Sequence[Order]) -> Input:
    """Not yet stored. An order sent ahead from an earlier phase stands at this one's opening."""
    link = message.link if message.in_thread else ""
    written = Written(message.text, message.attachments, message.in_thread)
    move = Orders(seat.name, tuple(orders), link, written if game.rulebook.engine.verbatim else UNSET)
    at = max(message.at, game.phase.opened_at)
    return Input(id=-message.id, phase_id=game.phase.id, at=at, move=move, message_id=message.id)


def gm_input(game: LoadedGame, move: Move) -> Input:
    """Once the phase has closed, what the GM enters counts as made at the close."""
    at = max(game.phase.opened_at, min(game.now, game.closes_at or game.now))
    return Input(phase_id=game.phase.id, at=at, move=move)


def with_inputs(inputs: Sequence[Input], *entries: Input) -> list[Input]:
    """Each new one replaces whatever its message stood for until now."""
    replaced = {entry.message_id for entry in entries} - {None}
    kept = [entry for entry in inputs if entry.message_id not in replaced]
    return kept + [e for e in entries if not (isinstance(e.move, Orders) and not e.move.orders)]


def refusal_of(game: LoadedGame, entry: Input) -> Note | None:
    return _fold_with(game, entry)[0].refusals.get(entry.id)


def would_count(game: LoadedGame, entry: Input) -> bool:
    return entry.id in _fold_with(game, entry)[0].events


def enter(game: LoadedGame, entry: Input) -> list[Markup]:
    """Stores an input and sends its events, or raises `Refused`. Returns what its own seat is to be told."""
    entry = game.store.inputs.add(entry)
    fold, earlier = _fold_with(game, entry)
    if note := fold.refusals.get(entry.id):
        game.store.inputs.delete(entry)
        raise Refused(note.macro, **note.facts)
    if earlier and entry.message_id:
        game.store.inputs.delete_of_message(entry.phase_id, entry.message_id, but=entry.id)
    _adopt(game, fold, earlier)
    if game.phase.approved and not (
        isinstance(entry.move, Answer) or game.rulebook.passes(game.state, entry.move)
    ):
        game.store.phases.update(game.phase, approved=False)
    return _announce(game, fold, entry, _sent_already(game, entry, earlier))


def _sent_already(game: LoadedGame, entry: Input, earlier: Sequence[Input]) -> Sequence[Event]:
    """By the input of the same message that this one replaces, such as the part that passed during a hold."""
    for old in earlier if entry.message_id else ():
        if old.message_id == entry.message_id and old.announced:
            return game.rulebook.fold(game.opening(), earlier).events.get(old.id, ())
    return ()


def refold(game: LoadedGame) -> None:
    """After inputs were struck out or moved."""
    inputs = game.inputs()
    _adopt(game, game.rulebook.fold(game.opening(), inputs), inputs)


def set_deadline(game: LoadedGame, deadline: datetime) -> None:
    game.store.phases.update(game.phase, deadline=deadline, reminded=False)
    game.store.messages.unpark(game.id)
    game.wake()


def _fold_with(game: LoadedGame, entry: Input) -> tuple[Fold, list[Input]]:
    """Also returns the other inputs that were played again: none, where the new one is simply the latest."""
    if game.store.inputs.is_latest(entry):
        return game.rulebook.fold(Fold(game.phase.state, game.phase.completed_at), [entry]), []
    others = [other for other in game.inputs() if other.id != entry.id]
    inputs = with_inputs(others, entry)
    return game.rulebook.fold(game.opening(), inputs), others


def _adopt(game: LoadedGame, fold: Fold, replayed: Sequence[Input]) -> None:
    if fold.completed_at != game.phase.completed_at:
        game.store.messages.unpark(game.id)
    game.adopt(fold)
    game.wake()
    for entry in replayed:
        if verdict := _changed_verdict(game, fold, entry):
            assert isinstance(entry.move, Orders)
            message = game.store.messages.get(entry.message_id) if entry.message_id else None
            receipts.answer(game, game.seat(entry.move.seat), message, verdict)


def _changed_verdict(game: LoadedGame, fold: Fold, entry: Input) -> Verdict | None:
    """An order put in earlier can undo a later one, or let it count after all."""
    if not isinstance(entry.move, Orders):
        return None
    refusal = fold.refusals.get(entry.id)
    now_refused = refusal is not None and not entry.refused
    now_counts = entry.id in fold.events and (entry.refused or not entry.announced)
    if not (now_refused or now_counts):
        return None
    game.store.inputs.update(entry, refused=now_refused)
    orders = game.in_words(game.seat(entry.move.seat), entry.move.orders)
    if refusal:
        return Verdict(VerdictKind.REFUSED, game.say("undone", orders=orders, reason=game.tell(refusal)))
    return Verdict(
        VerdictKind.COUNTED, game.say("counts_after_all", orders=orders), _announce(game, fold, entry)
    )


def _announce(game: LoadedGame, fold: Fold, entry: Input, sent: Sequence[Event] = ()) -> list[Markup]:
    if entry.announced or entry.id not in fold.events:
        return []
    game.store.inputs.update(entry, announced=True)
    sender = entry.move.seat if isinstance(entry.move, Orders) else None
    later = list(fold.events.values())[list(fold.events).index(entry.id) + 1 :]
    outdated = {event.topic for events in later for event in events if event.topic}
    events = [event for event in fold.events[entry.id] if event.topic not in outdated]
    outbox.publish(
        game, [e for e in events if (e.to != sender or e.answer) and e not in sent], by_gm=sender is None
    )
    return [game.tell(event.note) for event in events if event.to == sender and not event.answer]
