"""What a closed phase waits for before it resolves."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from engines.events import PUBLIC, Refused
from pbp.referee import doubts, outbox, receipts, reviews, rulings, sources
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.resolution import outcome_of
from pbp.store.moves import Orders
from pbp.store.records import Matter, Medium, Outgoing, Progress, Purpose, Source

READING = "reading"
"""The hold that every phase passes through. It is no news to the GM."""
SLOW_READ = timedelta(minutes=10)


@dataclass(frozen=True)
class Hold:
    kind: str
    text: str
    look_again: datetime | None = None
    """None if only an action of somebody's can end it."""
    news: bool = True
    """False where the GM hears of it through the review queue."""


def first_hold(play: Play) -> Hold | None:
    rules: list[Callable[[Play], Hold | None]] = [_paused, _unread_messages]
    if not play.phase.waived:
        rules += [_unsent_notices, _unread_sources, _doubtful_orders]
    rules += [_open_questions]
    return next(filter(None, (rule(play) for rule in rules)), None)


def read_after(play: Play) -> datetime | None:
    """A read that begins at this time or later has seen everything that was sent before the close."""
    closes_at = play.closes_at
    if closes_at is None or (play.phase.completed_at and (play.phase.turn_of or play.in_signup)):
        return closes_at
    return closes_at + play.referee.office.clock_slack + _roughness_of_hammer(play)


def stale_sources(play: Play) -> list[Source]:
    after, present = read_after(play), play.present
    if after is None or present is None or play.starts_at_once:
        return []
    inbox = sources.source(play.store, sources.INBOX)
    reads = [(inbox, inbox.read_from)]
    if play.game.thread and present.thread_orders:
        thread = sources.source(play.store, sources.thread_of(play.game))
        reads.append((thread, thread.reread_from))
    return [source for source, began in reads if began is None or not after <= began <= play.now]


def notices_owed(play: Play) -> list[Outgoing]:
    """The notices of those who had an order to give when the phase opened."""
    awaited = play.awaited_at_opening()
    seats = [seat for seat in play.seats() if seat.name in awaited]
    mailed = {seat.id for seat in seats if seat.address}
    return [
        notice
        for notice in play.store.outbox.all("phase_id = ? AND purpose = ?", play.phase.id, Purpose.NOTICE)
        if notice.seat_id in mailed or (notice.medium is Medium.POST and len(mailed) < len(seats))
    ]


def _roughness_of_hammer(play: Play) -> timedelta:
    """A forum that gives only the minute dates the closing post too early."""
    closing = "id IN (SELECT message_id FROM inputs WHERE phase_id = ? AND at = ?) ORDER BY slack DESC"
    at = play.phase.completed_at
    message = play.store.messages.first(closing, play.phase.id, at) if at else None
    return timedelta(seconds=message.slack if message else 0)


def _paused(play: Play) -> Hold | None:
    return Hold("paused", play.say("hold_paused"), news=False) if play.game.paused_at else None


def _unread_messages(play: Play) -> Hold | None:
    if not play.starts_at_once and play.store.messages.count(
        "progress = ? AND at <= ?", Progress.PENDING, read_after(play)
    ):
        return Hold(READING, play.say("hold_reading"), play.now, news=False)
    return None


def _unsent_notices(play: Play) -> Hold | None:
    if play.phase.notified or play.phase.completed_at:
        return None
    unsent = [notice for notice in notices_owed(play) if notice.sent_at is None]
    names = [play.store.seats.get(n.seat_id).name for n in unsent if n.seat_id]
    return Hold("notices", play.say("hold_notices", names=names)) if unsent else None


def _unread_sources(play: Play) -> Hold | None:
    stale = stale_sources(play)
    if not stale:
        return None
    assert play.phase.due_since
    if any(source.error for source in stale) or play.now - play.phase.due_since > SLOW_READ:
        return Hold("source", play.say("hold_source", sources=stale), play.now)
    return Hold(READING, play.say("hold_reading"), play.now, news=False)


def _doubtful_orders(play: Play) -> Hold | None:
    assert play.phase.due_since
    until = play.phase.due_since + timedelta(hours=play.policy.hold_hours)
    pressing = doubts.pressing_reviews(play)
    if play.now >= until:
        for review in pressing:
            if reviews.stops_the_clock(play, review):
                reviews.close(play, review, "lapsed")
                seat, message = (
                    play.store.seats.get(review.seat_id),
                    play.store.messages.get(review.message_id),
                )
                verdict = Verdict(Fate.REFUSED, play.say("lapsed", phase=play.phase.name))
                receipts.answer(play, seat, message, verdict)
                return Hold(READING, play.say("hold_reading"), play.now, news=False)
        return None
    if pressing:
        names = sorted({play.store.seats.get(review.seat_id).name for review in pressing})
        return Hold("reviews", play.say("hold_reviews", names=names, until=play.when(until)), until)
    return Hold("tie", play.say("hold_tie", until=play.when(until)), until) if _has_open_tie(play) else None


def _has_open_tie(play: Play) -> bool:
    known = {
        r.key: r for r in play.store.reviews.all("phase_id = ? AND matter = ?", play.phase.id, Matter.TIE)
    }
    for first, second in doubts.near_ties(play):
        key = f"{first.message_id} {second.message_id}"
        settled = known.get(key) or known.get(f"{second.message_id} {first.message_id}")
        if settled is None:
            pair = [_tied(play, entry.move) for entry in (first, second) if isinstance(entry.move, Orders)]
            seconds = round((second.at - first.at).total_seconds())
            why = play.say("why_tie", first=pair[0], second=pair[1], seconds=seconds)
            reviews.ask_gm(
                play, Matter.TIE, why, [play.say("came_first", order=o).unescape() for o in pair], key
            )
        if settled is None or settled.closed_at is None:
            return True
    return False


def _tied(play: Play, move: Orders) -> dict[str, str]:
    return {"name": move.seat, "orders": play.in_words(play.seat(move.seat), move.orders), "link": move.link}


def _open_questions(play: Play) -> Hold | None:
    try:
        outcome = outcome_of(play)
    except Refused as refusal:
        return Hold("refused", play.tell(refusal.note))
    rulings.ask(play, outcome)
    if outcome.questions:
        return Hold("rulings", play.say("hold_rulings", count=len(outcome.questions)), news=False)
    if not play.policy.approve_results or play.phase.approved:
        return None
    if all(review.matter is not Matter.APPROVAL for review in play.open_reviews()):
        report = outbox.paragraphs(play.tell(event.note) for event in outcome.events if event.to is PUBLIC)
        why = play.say("why_approval", phase=play.phase.name, report=report)
        reviews.ask_gm(play, Matter.APPROVAL, why, [play.say("send_it")])
    return Hold("approval", play.say("hold_approval"), news=False)
