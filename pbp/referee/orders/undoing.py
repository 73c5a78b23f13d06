"""Notes what settling a review changes, and puts it back. What was said stays said, and is corrected."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue, reviews
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.inputs import Input
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.reviews import Review
from pbp.store.settlements import Settlement, Traces
from pbp.texts.plain import plain

TIME_TO_UNDO = timedelta(minutes=1)


def traces(game: LoadedGame, review: Review) -> Traces:
    store = game.store
    found = Traces(
        inputs=game.inputs(),
        open_reviews=[other.id for other in game.open_reviews()],
        last_outgoing=store.outbox.last_id(),
        paused_at=game.record.paused_at,
    )
    if review.seat_id:
        seat = store.seats.get(review.seat_id)
        found.nicknames = [nickname.id for nickname in store.nicknames.known_to(game.id, seat.id)]
        found.orders = store.messages.get(review.message_id).orders
        found.standing, found.taken_over_by = seat.standing, seat.taken_over_by
    return found


def note(game: LoadedGame, review: Review, before: Traces) -> None:
    after = traces(game, review)
    was, now = _without(before, after), _without(after, before)
    game.store.settlements.add(Settlement(review_id=review.id, phase_id=game.phase.id, before=was, after=now))


def obstacle(game: LoadedGame, review: Review) -> str:
    """Why it can't be undone, in words. Empty if it can."""
    settlement = game.store.settlements.of_review(review.id)
    if settlement is None:
        why = "not_by_the_gm" if review.closed_at else "open"
    elif game.over or settlement.phase_id != game.phase.id:
        why = "resolved" if game.store.phases.get(settlement.phase_id).number else "begun"
    elif _changed_since(game, review, settlement):
        why = "changed"
    else:
        return ""
    return plain(game.say("cannot_undo", why=why, phase=game.store.phases.get(review.phase_id).name))


def allow_time(game: LoadedGame) -> None:
    """A tap is easily wrong, and a phase that waited only for it would resolve before it could be undone."""
    game.store.memos.remember(_last_tap(game), game.now.isoformat())


def time_allowed(game: LoadedGame) -> datetime | None:
    """When it runs out, unless it has."""
    noted = game.store.memos.recall(_last_tap(game))
    if noted and (tapped := datetime.fromisoformat(noted)) <= game.now < tapped + TIME_TO_UNDO:
        return tapped + TIME_TO_UNDO
    return None


def forgo_time(game: LoadedGame) -> None:
    game.store.memos.forget(_last_tap(game))
    game.wake()


def put_back(game: LoadedGame, review: Review) -> list[str]:
    """Returns who else had been told of the order."""
    store, settlement = game.store, game.store.settlements.of_review(review.id)
    assert settlement
    before, after = settlement.before, settlement.after
    store.settlements.delete(settlement)
    for entry in after.inputs:
        store.inputs.delete(entry)
    for entry in before.inputs:
        store.inputs.add(entry)
    for nickname in filter(None, map(store.nicknames.find, after.nicknames)):
        store.nicknames.delete(nickname)
    if before.paused_at != after.paused_at:
        store.games.update(game.record, paused_at=before.paused_at)
    store.phases.update(game.phase, approved=False)
    others = _correct_others(game, review, settlement)
    queue.refold(game)
    for review_id in before.open_reviews:
        _reopen(game, store.reviews.get(review_id))
    if review.seat_id:
        _restore_sender(game, review, before)
    return others


def _last_tap(game: LoadedGame) -> str:
    return f"game {game.id} last tap"


def _without(these: Traces, those: Traces) -> Traces:
    return replace(
        these,
        inputs=_missing(these.inputs, those.inputs),
        open_reviews=sorted({*these.open_reviews} - {*those.open_reviews}),
        nicknames=sorted({*these.nicknames} - {*those.nicknames}),
    )


def _missing(inputs: Sequence[Input], among: Sequence[Input]) -> list[Input]:
    """An id alone won't do, since SQLite gives that of a deleted row to the next one."""
    known = {entry.id: (entry.at, entry.move) for entry in among}
    return [entry for entry in inputs if known.get(entry.id) != (entry.at, entry.move)]


def _changed_since(game: LoadedGame, review: Review, settlement: Settlement) -> bool:
    before, after, now = settlement.before, settlement.after, traces(game, review)
    asked_again = any(
        other.id > review.id and (other.message_id, other.key) == (review.message_id, review.key)
        for other in (*game.open_reviews(), *game.store.reviews.closed_in(game.phase.id))
    )
    return (
        asked_again
        or bool(_missing(after.inputs, now.inputs))
        or (now.standing, now.taken_over_by) != (after.standing, after.taken_over_by)
        or (before.paused_at != after.paused_at and now.paused_at != after.paused_at)
        or (before.standing != after.standing and _applied_again(game, review))
    )


def _applied_again(game: LoadedGame, review: Review) -> bool:
    seat = game.store.seats.get(review.seat_id)
    return any(
        (seat.address and other.address == seat.address)
        or (seat.forum_id and other.forum_id == seat.forum_id)
        for other in game.seats()
    )


def _reopen(game: LoadedGame, review: Review) -> None:
    """A turn's clock has been given back the time up to the settling, and must not get it twice."""
    since = review.closed_at if reviews.stops_the_clock(game, review) else review.opened_at
    game.store.reviews.update(review, opened_at=since, closed_at=None, outcome="")


def _restore_sender(game: LoadedGame, review: Review, before: Traces) -> None:
    seat, message = game.store.seats.get(review.seat_id), game.store.messages.get(review.message_id)
    game.store.seats.update(seat, standing=before.standing)
    game.store.messages.update(message, orders=before.orders)
    reviews.close_overtaken(game, seat)
    overtaken = game.store.reviews.get(review.id).closed_at is not None
    words = game.say("taken_back", kind=review.kind.value, sent=game.when(message.at), overtaken=overtaken)
    receipts.answer(game, seat, message, Verdict(VerdictKind.REFUSED, words))


def _correct_others(game: LoadedGame, review: Review, settlement: Settlement) -> list[str]:
    """An order that acts at once was passed on. The correction names neither it nor its sender."""
    told: dict[int | None, Outgoing] = {}
    for letter in game.store.outbox.after(settlement.before.last_outgoing):
        passed_on = letter.purpose in (Purpose.RELAY, Purpose.NEWS) and not letter.withdrawn
        if passed_on and letter.id <= settlement.after.last_outgoing:
            if letter.sent_at or letter.parts_sent or letter.tried_after or not letter.recipient:
                told[letter.seat_id] = letter
            else:
                game.store.outbox.update(letter, withdrawn=True)
    names = []
    for seat_id, letter in told.items():
        words = outbox.news(game, game.say("disregard", sent=game.when(letter.created_at)))
        if seat_id is None:
            outbox.post(game, Purpose.NEWS, words)
            names.append(plain(game.say("the_thread")))
        else:
            seat = game.store.seats.get(seat_id)
            outbox.write_to(game, seat, Purpose.RELAY, words)
            names += [seat.name] if seat_id != review.seat_id else []
    return names
