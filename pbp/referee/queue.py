"""A phase's inputs. Each takes its place by the server's time, however late it is read or settled."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from engines.events import Note, Refused
from parsers.orders.order import Order
from pbp.referee import outbox, receipts
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.replay import Fold
from pbp.store.moves import Answer, Move, Orders
from pbp.store.records import Input, Medium, Message, Progress, Seat


def input_of(play: Play, seat: Seat, message: Message, orders: Sequence[Order]) -> Input:
    """Not yet stored. An order sent ahead from an earlier phase stands at this one's opening."""
    link = "" if message.medium is Medium.MAIL else message.link
    move = Orders(seat.name, tuple(orders), link)
    at = max(message.at, play.phase.opened_at)
    return Input(id=-message.id, phase_id=play.phase.id, at=at, move=move, message_id=message.id)


def gm_input(play: Play, move: Move) -> Input:
    """Once the phase has closed, what the GM enters counts as made at the close."""
    at = max(play.phase.opened_at, min(play.now, play.closes_at or play.now))
    return Input(phase_id=play.phase.id, at=at, move=move)


def with_inputs(inputs: Sequence[Input], *entries: Input) -> list[Input]:
    """Each new one replaces whatever its message stood for until now."""
    replaced = {entry.message_id for entry in entries} - {None}
    kept = [entry for entry in inputs if entry.message_id not in replaced]
    return kept + [e for e in entries if not (isinstance(e.move, Orders) and not e.move.orders)]


def refusal_of(play: Play, entry: Input) -> Note | None:
    return _fold_with(play, entry)[0].refusals.get(entry.id)


def enter(play: Play, entry: Input) -> list[Markup]:
    """Stores an input and sends its events, or raises `Refused`. Returns what its own seat is to be told."""
    entry = play.store.inputs.add(entry)
    fold, earlier = _fold_with(play, entry)
    if note := fold.refusals.get(entry.id):
        play.store.inputs.delete("id = ?", entry.id)
        raise Refused(note.macro, **note.facts)
    if earlier and entry.message_id:
        play.store.inputs.delete("message_id = ? AND phase_id = ? AND id != ?", *_identity(entry))
    _adopt(play, fold, earlier)
    if play.phase.approved and not isinstance(entry.move, Answer):
        play.store.phases.update(play.phase, approved=False)
    return _announce(play, fold, entry)


def refold(play: Play) -> None:
    """After inputs were struck out or moved."""
    inputs = play.inputs()
    _adopt(play, play.rulebook.fold(play.opening(), inputs), inputs)


def unpark(play: Play) -> None:
    """The close has moved, so messages that came after it are read again."""
    where = "progress = ? AND game_id = ?"
    play.store.messages.update_all(where, Progress.PARKED, play.game.id, progress=Progress.PENDING)


def set_deadline(play: Play, deadline: datetime) -> None:
    play.store.phases.update(play.phase, deadline=deadline, reminded=False)
    unpark(play)
    play.wake()


def _identity(entry: Input) -> tuple[int | None, int, int]:
    return entry.message_id, entry.phase_id, entry.id


def _fold_with(play: Play, entry: Input) -> tuple[Fold, list[Input]]:
    """Also returns the other inputs that were played again: none, where the new one is simply the latest."""
    # Mail is stamped by the second, so many an order shares its time with the one before.
    later = "at > ?3 OR (at = ?3 AND coalesce(message_id > ?4, 1))"
    in_the_way = f"phase_id = ?1 AND id != ?2 AND ({later} OR message_id = ?4)"
    if not play.store.inputs.count(in_the_way, play.phase.id, entry.id, entry.at, entry.message_id):
        return play.rulebook.fold(Fold(play.phase.state, play.phase.completed_at), [entry]), []
    others = [other for other in play.inputs() if other.id != entry.id]
    inputs = with_inputs(others, entry)
    return play.rulebook.fold(play.opening(), inputs), others


def _adopt(play: Play, fold: Fold, replayed: Sequence[Input]) -> None:
    if fold.completed_at != play.phase.completed_at:
        unpark(play)
    play.adopt(fold)
    play.wake()
    for entry in replayed:
        if verdict := _changed_verdict(play, fold, entry):
            assert isinstance(entry.move, Orders)
            message = play.store.messages.get(entry.message_id) if entry.message_id else None
            receipts.answer(play, play.seat(entry.move.seat), message, verdict)


def _changed_verdict(play: Play, fold: Fold, entry: Input) -> Verdict | None:
    """An order put in earlier can undo a later one, or let it count after all."""
    if not isinstance(entry.move, Orders):
        return None
    refusal = fold.refusals.get(entry.id)
    now_refused = refusal is not None and not entry.refused
    now_counts = entry.id in fold.events and (entry.refused or not entry.announced)
    if not (now_refused or now_counts):
        return None
    play.store.inputs.update(entry, refused=now_refused)
    orders = play.in_words(play.seat(entry.move.seat), entry.move.orders)
    if refusal:
        return Verdict(Fate.REFUSED, play.say("undone", orders=orders, reason=play.tell(refusal)))
    return Verdict(Fate.COUNTED, play.say("counts_after_all", orders=orders), _announce(play, fold, entry))


def _announce(play: Play, fold: Fold, entry: Input) -> list[Markup]:
    if entry.announced or entry.id not in fold.events:
        return []
    play.store.inputs.update(entry, announced=True)
    sender = entry.move.seat if isinstance(entry.move, Orders) else None
    events = fold.events[entry.id]
    outbox.publish(play, [event for event in events if event.to != sender or event.answer])
    return [play.tell(event.note) for event in events if event.to == sender and not event.answer]
