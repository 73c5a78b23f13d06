"""What a closed phase waits for before it resolves."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from engines.events import PUBLIC, Refused
from pbp.referee import sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import reviews, rulings, stakes, undoing
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Medium
from pbp.store.moves import Orders
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.phases import READING
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat
from pbp.store.sources import Source

GRACE, NOTICES, REVIEWS = "grace", "notices", "reviews"
SLOW_READ = timedelta(minutes=10)


@dataclass(frozen=True)
class Hold:
    kind: str
    text: str
    look_again: datetime | None = None
    """None if only an action of somebody's can end it."""
    news: bool = True
    """False where the GM hears of it through the review queue."""
    late_after: timedelta | None = timedelta()
    """When the players hear that the result is late. None if they know already, or can't be reached."""


def first_hold(game: LoadedGame) -> Hold | None:
    rules: list[Callable[[LoadedGame], Hold | None]] = [_paused, _unread_messages]
    if not game.phase.waived:
        rules += [_unsent_notices, _unread_sources, _doubtful_orders, _owed_orders]
    rules += [_open_questions, _time_to_undo]
    return next(filter(None, (rule(game) for rule in rules)), None)


def read_after(game: LoadedGame) -> datetime | None:
    """A read that begins at this time or later has seen everything that was sent before the close."""
    closes_at = game.closes_at
    if closes_at is None or (game.phase.completed_at and not game.is_simultaneous):
        return closes_at
    return closes_at + game.referee.settings.clock_slack + _roughness_of_hammer(game)


def end_of_doubt(game: LoadedGame) -> datetime:
    """When what is still unsettled counts as not given."""
    assert game.phase.due_since
    return game.phase.due_since + timedelta(hours=game.policy.hold_hours)


def stale_sources(game: LoadedGame) -> list[Source]:
    after, present = read_after(game), game.present
    if after is None or present is None or game.opened_complete:
        return []
    store, record = game.store, game.record
    editable = [sources.thread_of(record)] if game.thread and present.thread_orders else []
    editable += [sources.team_thread_of(record, one.team) for one in store.team_threads.of_game(game.id)]
    editable += [sources.inbox_at(record.board)] if record.board else []
    reads = [(inbox := store.sources.named(sources.INBOX), inbox.read_from)] if _takes_mail(game) else []
    reads += [(source, source.reread_from) for source in map(store.sources.named, editable)]
    return [source for source, began in reads if began is None or not after <= began <= game.now]


def notices_owed(game: LoadedGame) -> list[Outgoing]:
    """The notices of those who had an order to give at the opening, or everyone's if that is secret."""
    awaited, present = game.awaited_at_opening(), game.present
    if present and game.engine.hidden_roles and not present.owed_openly:
        awaited = [seat.name for seat in game.seats() if seat.name not in present.out]
    seats = [seat for seat in game.seats() if seat.name in awaited]
    told = {seat.id for seat in seats if game.can_reach(seat) and not _follows_the_thread(game, seat)}
    return [
        notice
        for notice in game.store.outbox.of_phase(game.phase.id, Purpose.NOTICE)
        if notice.seat_id in told or (notice.medium is Medium.POST and len(told) < len(seats))
    ]


def _takes_mail(game: LoadedGame) -> bool:
    has_mailbox = bool(game.referee.settings.address)
    return has_mailbox and (game.takes_newcomers or game.store.seats.any_with_address(game.id))


def _follows_the_thread(game: LoadedGame, seat: Seat) -> bool:
    """Where there are no roles to be dealt, a player may keep their private messages switched off."""
    return seat.bouncing and not (seat.address or game.engine.hidden_roles)


def _roughness_of_hammer(game: LoadedGame) -> timedelta:
    """A forum that gives only the minute dates the closing post too early."""
    at = game.phase.completed_at
    return timedelta(seconds=game.store.messages.slack_of_inputs_at(game.phase.id, at) if at else 0)


def _reading(game: LoadedGame) -> Hold:
    return Hold(READING, game.say("hold_reading"), game.now, news=False, late_after=None)


def _paused(game: LoadedGame) -> Hold | None:
    return (
        Hold("paused", game.say("hold_paused"), news=False, late_after=None)
        if game.record.paused_at
        else None
    )


def _unread_messages(game: LoadedGame) -> Hold | None:
    if not game.opened_complete and game.store.messages.any_pending_by(read_after(game)):
        return _reading(game)
    return None


def _unsent_notices(game: LoadedGame) -> Hold | None:
    if game.phase.notified or game.phase.completed_at:
        return None
    unsent = [notice for notice in notices_owed(game) if notice.sent_at is None]
    names = [game.store.seats.get(n.seat_id).name for n in unsent if n.seat_id]
    return Hold(NOTICES, game.say("hold_notices", names=names), late_after=None) if unsent else None


def _unread_sources(game: LoadedGame) -> Hold | None:
    stale = stale_sources(game)
    if not stale:
        return None
    assert game.phase.due_since
    if any(source.error for source in stale) or game.now - game.phase.due_since > SLOW_READ:
        return Hold("source", game.say("hold_source", sources=stale), game.now)
    return _reading(game)


def _doubtful_orders(game: LoadedGame) -> Hold | None:
    until, pressing = end_of_doubt(game), stakes.pressing_reviews(game)
    if game.now >= until:
        for review in pressing:
            if reviews.stops_the_clock(game, review):
                reviews.close(game, review, "lapsed")
                seat, message = (
                    game.store.seats.get(review.seat_id),
                    game.store.messages.get(review.message_id),
                )
                verdict = Verdict(VerdictKind.REFUSED, receipts.lapsed(game, review))
                receipts.answer(game, seat, message, verdict)
                return _reading(game)
        return None
    if pressing:
        names = sorted({game.store.seats.get(review.seat_id).name for review in pressing})
        return Hold(REVIEWS, game.say("hold_reviews", names=names, until=game.when(until)), until)
    return Hold("tie", game.say("hold_tie", until=game.when(until)), until) if _has_open_tie(game) else None


def _has_open_tie(game: LoadedGame) -> bool:
    known = {review.key: review for review in game.store.reviews.ties_in(game.phase.id)}
    for first, second in stakes.near_ties(game):
        key = f"{first.message_id} {second.message_id}"
        settled = known.get(key) or known.get(f"{second.message_id} {first.message_id}")
        if settled is None:
            pair = [_tied(game, entry.move) for entry in (first, second) if isinstance(entry.move, Orders)]
            seconds = round((second.at - first.at).total_seconds())
            why = game.say("why_tie", first=pair[0], second=pair[1], seconds=seconds)
            reviews.ask_gm(
                game, ReviewKind.TIE, why, [game.say("came_first", order=o).unescape() for o in pair], key
            )
        if settled is None or settled.closed_at is None:
            return True
    return False


def _tied(game: LoadedGame, move: Orders) -> dict[str, str]:
    return {"name": move.seat, "orders": game.in_words(game.seat(move.seat), move.orders), "link": move.link}


def _owed_orders(game: LoadedGame) -> Hold | None:
    """Only where everyone knows that an order is owed, since the wait would give a secret role away."""
    phase, present = game.phase, game.present
    ran_out = not phase.completed_at and phase.deadline == phase.told_deadline
    if not (game.policy.grace_hours and present and present.waiting_for and ran_out) or phase.graced:
        return None
    return Hold(GRACE, "", late_after=None) if present.owed_openly or not game.engine.hidden_roles else None


def _time_to_rule(game: LoadedGame) -> timedelta:
    """A wait for the GM is part of the game's pace, and no news until it is half as long as a phase."""
    present = game.present
    return timedelta(hours=present.hours / 2 if present else 0)


def _open_questions(game: LoadedGame) -> Hold | None:
    try:
        outcome = game.outcome()
    except Refused as refusal:
        return Hold("refused", game.tell(refusal.note))
    rulings.ask(game, outcome)
    if outcome.questions:
        return Hold(
            "rulings",
            game.say("hold_rulings", count=len(outcome.questions)),
            news=False,
            late_after=_time_to_rule(game),
        )
    if not game.policy.approve_results or game.phase.approved:
        return None
    if all(review.kind is not ReviewKind.APPROVAL for review in game.open_reviews()):
        report = outbox.paragraphs(game.tell(event.note) for event in outcome.events if event.to is PUBLIC)
        why = game.say("why_approval", phase=game.phase.name, report=report)
        reviews.ask_gm(game, ReviewKind.APPROVAL, why, [game.say("send_it")])
    return Hold("approval", game.say("hold_approval"), news=False, late_after=_time_to_rule(game))


def _time_to_undo(game: LoadedGame) -> Hold | None:
    until = None if game.phase.approved else undoing.time_allowed(game)
    return Hold("undo", game.say("hold_undo"), until, news=False, late_after=None) if until else None
