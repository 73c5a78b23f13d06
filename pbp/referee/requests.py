"""Serves what players ask of the assistant: help, status, resend, history, rules, ready and away."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from engines.events import PUBLIC, Note
from engines.table import Table
from parsers.limits import Unreadable
from parsers.requests import Ask, Request
from parsers.times import read_time
from pbp.referee import notices, outbox, queue
from pbp.referee.orders import Case
from pbp.referee.play import Play
from pbp.store.records import Outgoing, Purpose, Seat, Standing


def serve(case: Case, asked: Sequence[Request], *, orders_stand: bool) -> list[Markup]:
    """Whoever asked, the answers go only to the seat's own address."""
    if not case.seat.confirmed:
        return []
    served = []
    for request in asked:
        if request.ask in _CHANGES and not (case.authentic and orders_stand):
            served.append(case.play.say("request_not_taken", ask=request.ask.value, verified=case.authentic))
        elif request.ask in IN_PLAY:
            served.append(_SERVICES[request.ask](case, request))
    return served


def history(play: Play, seat: Seat) -> Markup:
    """All that the seat has been told and has ordered."""
    kinds = (Purpose.NOTICE, Purpose.RELAY, Purpose.NEWS, Purpose.RECEIPT)
    letters = play.store.outbox.all("seat_id = ? AND purpose IN (?, ?, ?, ?) ORDER BY id", seat.id, *kinds)
    return play.say("history", letters=[(play.when(letter.created_at), letter.body) for letter in letters])


def rules(play: Play) -> Markup:
    house_rules = Table(rules=play.game.rules).read_rules(play.engine.rules_type)
    summary = play.tell(Note("rules", rules=house_rules, view=None if play.in_signup else play.view(PUBLIC)))
    return play.say("rules", summary=summary, policy=play.policy)


def _help(case: Case, request: Request) -> Markup:
    play = case.play
    examples = notices.examples_for(play, case.seat) if case.seat.standing is Standing.PLAYING else []
    return play.say("help", examples=examples, thread=play.game.thread, early_end=play.policy.early_end)


def _status(case: Case, request: Request) -> Markup:
    play, name = case.play, case.seat.name
    if case.seat.standing is Standing.WAITING:
        return play.say("on_waiting_list")
    status, standing = play.show("status", name), play.show("standing", name)
    return outbox.paragraphs([status, "" if play.game.over or standing in status else standing])


def _resend(case: Case, request: Request) -> Markup:
    where = "phase_id = ? AND seat_id = ? AND purpose IN (?, ?) ORDER BY id"
    play, kinds = case.play, (Purpose.NOTICE, Purpose.RELAY)
    last = play.store.outbox.first(
        "seat_id = ? AND purpose = ? ORDER BY id DESC", case.seat.id, Purpose.NOTICE
    )
    letters: list[Outgoing] = (
        play.store.outbox.all(where, last.phase_id, case.seat.id, *kinds) if last else []
    )
    return outbox.paragraphs(
        [play.say("resent", bodies=[one.body for one in letters]), _status(case, request)]
    )


def _ready(case: Case, request: Request) -> Markup:
    play, seat = case.play, case.seat
    if not play.policy.early_end or play.in_signup or play.game.over or play.phase.turn_of:
        return play.say("ready_is_off")
    in_time = play.phase.opened_at <= case.message.at and not play.phase.due_since
    if not in_time or case.answered_phase not in (None, play.phase.id):
        return play.say("ready_for_which", phase=play.phase.name)
    ready = request.ask is Ask.READY
    play.store.seats.update(seat, ready_in=play.phase.id if ready else None)
    # Who has a secret order to give is itself a secret, which an early end would give away.
    secret = play.engine.hidden_roles and not (play.present and play.present.thread_orders)
    awaited = [other.name for other in play.seats()] if secret else play.awaited_at_opening()
    if ready and all(other.ready_in == play.phase.id for other in play.seats() if other.name in awaited):
        queue.set_deadline(play, min(play.phase.deadline, case.message.at))
    return play.say("ready", ready=ready, phase=play.phase.name)


def _away(case: Case, request: Request) -> Markup:
    play, seat = case.play, case.seat
    try:
        until = read_time(request.detail, play.now, play.zone) if request.ask is Ask.AWAY else None
    except Unreadable as fault:
        return play.say("away_unreadable", fault=str(fault))
    shown = play.when(until) if until else ""
    if until != seat.away_until:
        play.store.seats.update(seat, away_until=until)
        outbox.mail_gm(play.referee, play.say("gm_away", game=play.game.name, name=seat.name, until=shown))
    return play.say("away", until=shown)


_SERVICES: dict[Ask, Callable[[Case, Request], Markup]] = {
    Ask.HELP: _help,
    Ask.STATUS: _status,
    Ask.RESEND: _resend,
    Ask.HISTORY: lambda case, _: history(case.play, case.seat),
    Ask.RULES: lambda case, _: rules(case.play),
    Ask.READY: _ready,
    Ask.NOT_READY: _ready,
    Ask.AWAY: _away,
    Ask.BACK: _away,
}
_CHANGES = (Ask.READY, Ask.NOT_READY, Ask.AWAY, Ask.BACK)
IN_PLAY = frozenset(_SERVICES)
