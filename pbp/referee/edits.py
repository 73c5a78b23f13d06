"""What becomes of an order whose post is edited or deleted: the text first seen stands until the GM rules."""

from markupsafe import Markup

from parsers.orders.reading import Reading
from pbp.referee import outbox, reviews, threads
from pbp.referee.orders import readings_of
from pbp.referee.play import Play
from pbp.referee.receipts import Fate
from pbp.store.records import Matter, Message, Progress, Seat


def judge(play: Play, seat: Seat, edit: Message, was: Reading, now: Reading) -> Fate:
    if readings_of(now) == readings_of(was) and now.is_talk == was.is_talk:
        return Fate.TALK
    revision = threads.revision_of(edit)
    first = threads.first_seen(play.store, play.game, revision.now)
    if first is None or first.phase_id != play.phase.id or first.progress is not Progress.DONE:
        if not now.is_talk:
            _tell(play, seat, edit, play.say("edit_too_late"))
        return Fate.REFUSED

    # The GM gets one item about a post, so this one takes the place of any that is open.
    asked = [r for r in play.open_reviews() if r.message_id == first.id]
    unclear = next((review for review in asked if review.matter is Matter.ORDER), None)
    for review in asked:
        if review.matter in (Matter.EDIT, Matter.ORDER):
            reviews.close(play, review, "the post was changed")
    if not unclear and not now.doubt and now.orders == first.orders:
        return Fate.TALK  # It now says what stands.
    readings = [first.orders]
    for orders in [*readings_of(now), *(unclear.readings if unclear else ())]:
        if orders not in readings:
            readings.append(orders)
    if now.doubt and not now.doubt.readings and first.orders:
        readings.append(())
    why = play.say("why_edit", deleted=revision.deleted, text=revision.whole_text)
    if unclear:
        why = outbox.paragraphs([Markup(unclear.why.partition("\n\n")[0]), why])
    reviews.open_review(play, Matter.ORDER if unclear else Matter.EDIT, seat, first, why, readings)
    reviews.close_overtaken(play, seat)
    if any(review.message_id == first.id for review in play.open_reviews()):
        _tell(play, seat, edit, play.say("edit_with_the_gm", deleted=revision.deleted), about=first)
    return Fate.UNSURE


def _tell(play: Play, seat: Seat, edit: Message, words: str, about: Message | None = None) -> None:
    remark = play.say("remark", name=seat.name, link=edit.link, words=words)
    outbox.remark(play, seat.name, remark, about=about)
