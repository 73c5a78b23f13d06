"""What becomes of an order whose message is edited or deleted: its first text stands until the GM rules."""

from markupsafe import Markup

from parsers.orders.order import Orders
from parsers.orders.reading import Reading
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import reviews
from pbp.referee.orders.admission import readings_of
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.sources import threads
from pbp.store.messages import Message, Progress
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat


def judge(
    game: LoadedGame, seat: Seat, edit: Message, first: Message | None, was: Reading, now: Reading
) -> VerdictKind:
    was, now = (_keeping_rolls(game, seat, one, ()) for one in (was, now))
    if readings_of(now) == readings_of(was) and now.is_talk == was.is_talk:
        return VerdictKind.TALK
    revision = threads.revision_of(edit)
    if first is None or first.phase_id != game.phase.id or first.progress is not Progress.DONE:
        if not now.is_talk:
            _tell(game, seat, edit, first, with_the_gm=False)
        return VerdictKind.REFUSED

    now = _keeping_rolls(game, seat, now, first.orders)
    # The GM gets one item about a post, so this one takes the place of any that is open.
    asked = [r for r in game.open_reviews() if r.message_id == first.id]
    unclear = next((review for review in asked if review.kind is ReviewKind.ORDER), None)
    for review in asked:
        if review.kind in (ReviewKind.EDIT, ReviewKind.ORDER):
            reviews.close(game, review, "the post was changed")
    if not unclear and not now.doubt and now.orders == first.orders:
        return VerdictKind.TALK  # It now says what stands.
    readings = [first.orders]
    for orders in [*readings_of(now), *(unclear.readings if unclear else ())]:
        if orders not in readings:
            readings.append(orders)
    if now.doubt and not now.doubt.readings and first.orders:
        readings.append(())
    why = game.say("why_edit", deleted=revision.deleted, text=revision.whole_text)
    if unclear:
        why = outbox.paragraphs([Markup(unclear.why.partition("\n\n")[0]), why])
    reviews.open_review(game, ReviewKind.ORDER if unclear else ReviewKind.EDIT, seat, first, why, readings)
    reviews.close_overtaken(game, seat)
    if any(review.message_id == first.id for review in game.open_reviews()):
        _tell(game, seat, edit, first, with_the_gm=True)
    return VerdictKind.UNSURE


def _keeping_rolls(game: LoadedGame, seat: Seat, reading: Reading, done: Orders) -> Reading:
    """In a verbatim game, an edit neither makes nor unmakes what is carried out at once, such as a roll."""
    if not game.rulebook.engine.verbatim:
        return reading
    lasting = (order for order in reading.orders if not game.passes(seat.name, order))
    return Reading((*lasting, *(order for order in done if game.passes(seat.name, order))))


def _tell(game: LoadedGame, seat: Seat, edit: Message, first: Message | None, *, with_the_gm: bool) -> None:
    deleted = threads.revision_of(edit).deleted
    if not edit.in_thread:
        words = game.say("private_edit", deleted=deleted, with_the_gm=with_the_gm)
        receipts.answer(game, seat, first, Verdict(VerdictKind.TALK, words))
        return
    words = game.say("edit_with_the_gm", deleted=deleted) if with_the_gm else game.say("edit_too_late")
    remark = game.say("remark", name=seat.name, link=edit.link, words=words)
    outbox.remark(game, seat.name, remark, about=first if with_the_gm else None)
