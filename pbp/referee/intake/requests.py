"""Serves what players ask of the assistant: help, status, resend, history, rules, ready and away."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from engines.events import Note
from engines.table import Table
from parsers.limits import Unreadable
from parsers.requests import Ask, Request
from parsers.times import read_time
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import notices, outbox
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing


def serve(case: Case, asked: Sequence[Request], *, orders_stand: bool) -> list[Markup]:
    """Whoever asked, the answers go only to the seat's own address."""
    if not case.seat.confirmed:
        return []
    served = []
    for request in asked:
        if request.ask in _CHANGES and not (case.authentic and orders_stand):
            served.append(case.game.say("request_not_taken", ask=request.ask.value, verified=case.authentic))
        elif request.ask in IN_PLAY:
            served.append(_SERVICES[request.ask](case, request))
    return served


def history(game: LoadedGame, seat: Seat) -> Markup:
    """All that the seat has been told and has ordered."""
    kinds = (Purpose.NOTICE, Purpose.RELAY, Purpose.NEWS, Purpose.RECEIPT)
    letters = game.store.outbox.of_seat(seat.id, *kinds)
    return game.say("history", letters=[(game.when(letter.created_at), letter.body) for letter in letters])


def rules(game: LoadedGame) -> Markup:
    house_rules = Table(rules=game.record.rules).read_rules(game.engine.rules_type)
    summary = game.tell(Note("rules", rules=house_rules, view=game.rulebook.view_for_rules(game.state)))
    return game.say("rules", summary=summary, policy=game.policy)


def _help(case: Case, request: Request) -> Markup:
    game = case.game
    examples = notices.examples_for(game, case.seat) if case.seat.standing is Standing.PLAYING else []
    return game.say("help", examples=examples, thread=game.thread, early_end=game.policy.early_end)


def _status(case: Case, request: Request) -> Markup:
    game, name = case.game, case.seat.name
    if case.seat.standing is Standing.WAITING:
        return game.say("on_waiting_list")
    status, standing = game.show("status", name), game.show("standing", name)
    return outbox.paragraphs([status, "" if game.over or standing in status else standing])


def _resend(case: Case, request: Request) -> Markup:
    game = case.game
    told = game.store.outbox.of_seat(case.seat.id, Purpose.NOTICE, Purpose.RELAY)
    last = [letter.phase_id for letter in told if letter.purpose is Purpose.NOTICE][-1:]
    letters = [letter for letter in told if letter.phase_id in last]
    return outbox.paragraphs(
        [game.say("resent", bodies=[one.body for one in letters]), _status(case, request)]
    )


def _ready(case: Case, request: Request) -> Markup:
    game, seat = case.game, case.seat
    if not game.policy.early_end or game.over or not game.is_simultaneous:
        return game.say("ready_is_off")
    in_time = game.phase.opened_at <= case.message.at and not game.phase.due_since
    if not in_time or case.answered_phase not in (None, game.phase.id):
        return game.say("ready_for_which", phase=game.phase.name)
    ready = request.ask is Ask.READY
    game.store.seats.update(seat, ready_in=game.phase.id if ready else None)
    # Who has a secret order to give is itself a secret, which an early end would give away.
    secret = game.engine.hidden_roles and not (game.present and game.present.thread_orders)
    awaited = [other.name for other in game.seats()] if secret else game.awaited_at_opening()
    if ready and all(other.ready_in == game.phase.id for other in game.seats() if other.name in awaited):
        queue.set_deadline(game, min(game.phase.deadline, case.message.at))
    return game.say("ready", ready=ready, phase=game.phase.name)


def _away(case: Case, request: Request) -> Markup:
    game, seat = case.game, case.seat
    try:
        until = read_time(request.detail, game.now, game.zone) if request.ask is Ask.AWAY else None
    except Unreadable as fault:
        return game.say("away_unreadable", fault=str(fault))
    shown = game.when(until) if until else ""
    if until != seat.away_until:
        game.store.seats.update(seat, away_until=until)
        outbox.mail_gm(game.referee, game.say("gm_away", game=game.name, name=seat.name, until=shown))
    return game.say("away", until=shown)


_SERVICES: dict[Ask, Callable[[Case, Request], Markup]] = {
    Ask.HELP: _help,
    Ask.STATUS: _status,
    Ask.RESEND: _resend,
    Ask.HISTORY: lambda case, _: history(case.game, case.seat),
    Ask.RULES: lambda case, _: rules(case.game),
    Ask.READY: _ready,
    Ask.NOT_READY: _ready,
    Ask.AWAY: _away,
    Ask.BACK: _away,
}
_CHANGES = (Ask.READY, Ask.NOT_READY, Ask.AWAY, Ask.BACK)
IN_PLAY = frozenset(_SERVICES)
