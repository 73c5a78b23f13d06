"""Serves what players ask of the assistant: help, status, resend, history, rules, ready, away, a channel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from engines.events import Note
from engines.table import Table
from parsers.limits import Unreadable
from parsers.requests import Ask, Request
from parsers.times import read_return
from pbp.referee.game.addresses import medium_of
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import allowances, notices, outbox
from pbp.store.messages import Medium
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing

ABSENCES_TOLD_A_DAY = 3


@dataclass
class Served:
    answers: list[Markup] = field(default_factory=list)
    needs_the_gm: bool = False
    """Something was asked that could not be done, so the GM should read it."""


def serve(case: Case, asked: Sequence[Request], *, orders_stand: bool) -> Served:
    """Whoever asked, a private answer goes only to the seat's own address."""
    game, served = case.game, Served()
    for request in asked if case.seat.confirmed else ():
        is_ready = request.ask in (Ask.READY, Ask.NOT_READY)
        stands = case.authentic and (orders_stand or not is_ready)
        if request.ask not in _SERVICES or (
            case.message.in_thread and not (stands and _is_heeded(case, request))
        ):
            continue
        if request.ask in _CHANGES and not stands:
            served.answers.append(
                game.say("request_not_taken", ask=request.ask.value, verified=case.authentic)
            )
            continue
        try:
            served.answers.append(_SERVICES[request.ask](case, request))
            served.needs_the_gm |= request.ask in _CHANNELS and not _is_open(case, request)
        except Unreadable as fault:
            served.answers.append(game.say("away_unreadable", fault=str(fault)))
            served.needs_the_gm = True
    return served


def _is_heeded(case: Case, request: Request) -> bool:
    """In the thread, most of these words are talk."""
    if request.ask in (Ask.READY, Ask.NOT_READY):
        return bool(case.game.policy.early_end)
    return request.ask is Ask.AWAY or (request.ask is Ask.BACK and case.seat.away_until is not None)


def history(game: LoadedGame, seat: Seat) -> Markup:
    """All that the seat has been told and has ordered."""
    kinds = (Purpose.NOTICE, Purpose.RELAY, Purpose.NEWS, Purpose.RECEIPT)
    mails = game.store.outbox.of_seat(seat.id, *kinds)
    return game.say("history", letters=[(game.when(mail.created_at), mail.body) for mail in mails])


def rules(game: LoadedGame) -> Markup:
    house_rules = Table(rules=game.record.rules).read_rules(game.engine.rules_type)
    summary = game.tell(Note("rules", rules=house_rules, view=game.rulebook.view_for_rules(game.state)))
    return game.say("rules", summary=summary, policy=game.policy)


def _help(case: Case, request: Request) -> Markup:
    game = case.game
    examples = notices.examples_for(game, case.seat) if case.seat.standing is Standing.PLAYING else []
    words = game.say(
        "help",
        examples=examples,
        thread=game.thread,
        early_end=game.policy.early_end and not game.phase.turn_of,
    )
    mailbox = game.referee.settings.address
    return outbox.paragraphs(
        [words, game.say("two_ways", address=mailbox) if mailbox and game.record.board else ""]
    )


def _status(case: Case, request: Request) -> Markup:
    game, name = case.game, case.seat.name
    if case.seat.standing is Standing.WAITING:
        return game.say("on_waiting_list")
    status, standing = game.show("status", name), game.show("standing", name)
    return outbox.paragraphs(
        [status, "" if game.over or standing in status else standing, notices.bulletin(game)]
    )


def _resend(case: Case, request: Request) -> Markup:
    game = case.game
    numbers = game.store.phases.numbers_standing(game.id)
    told = game.store.outbox.of_seat(case.seat.id, Purpose.NOTICE, Purpose.RELAY)
    standing = [(numbers[mail.phase_id], mail) for mail in told if mail.phase_id in numbers]
    last = [number for number, mail in standing if mail.purpose is Purpose.NOTICE][-1:]
    bodies = [mail.body for number, mail in standing if number in last]
    return outbox.paragraphs([game.say("resent", bodies=bodies), _status(case, request)])


def _ready(case: Case, request: Request) -> Markup:
    game, seat = case.game, case.seat
    if not game.policy.early_end or game.over or not game.is_simultaneous:
        return game.say("ready_is_off")
    answered = game.store.phases.get(case.answered_phase) if case.answered_phase else game.phase
    in_time = game.phase.opened_at <= case.message.at and not game.phase.due_since
    if not (in_time and game.continues(answered)):
        return game.say("ready_for_which", phase=game.phase.name)
    ready = request.ask is Ask.READY
    game.store.seats.update(seat, ready_in=game.phase.id if ready else None)
    # Who has a secret order to give is itself a secret, which an early end would give away.
    secret = game.engine.hidden_roles and not (game.present and game.present.thread_orders)
    living = [other for other in game.seats() if not game.is_out(other)]
    awaited = [other.name for other in living] if secret else game.awaited_at_opening()
    if ready and all(other.ready_in == game.phase.id for other in living if other.name in awaited):
        if game.record.paused_at:  # or the time since the pause began would be given back
            game.store.games.update(game.record, paused_at=case.message.at)
        queue.set_deadline(game, min(game.phase.deadline, case.message.at))
    return game.say("ready", ready=ready, phase=game.phase.name)


def _away(case: Case, request: Request) -> Markup:
    game, seat, until = case.game, case.seat, None
    if request.ask is Ask.AWAY:
        said = case.message.text[slice(*request.span)]
        until = read_return(request.detail, said, game.now, game.zone)
    shown, left = game.when(until) if until else "", 1
    if until != seat.away_until:
        game.store.seats.update(seat, away_until=until)
        left = allowances.spend(game, seat, "absences", ABSENCES_TOLD_A_DAY)
        if left >= 0:
            words = game.say("gm_away", game=game.name, name=seat.name, until=shown)
            last = game.say("gm_last_absence", name=seat.name) if left == 0 else ""
            outbox.write_to_gm(game.referee, outbox.paragraphs([words, last]))
    return game.say("away_untold" if left < 0 and until else "away", until=shown)


def _channel(case: Case, request: Request) -> Markup:
    game, seat, wanted = case.game, case.seat, _CHANNELS[request.ask]
    if not _is_open(case, request):
        return game.say("channel_closed", by_mail=wanted is Medium.MAIL)
    game.store.seats.update(seat, channel=wanted)
    return game.say("channel_chosen", by_mail=wanted is Medium.MAIL)


def _is_open(case: Case, request: Request) -> bool:
    address = case.game.address_of(case.seat, _CHANNELS[request.ask])
    return bool(address) and medium_of(address) is _CHANNELS[request.ask]


_CHANNELS = {Ask.BY_MAIL: Medium.MAIL, Ask.BY_PM: Medium.PM}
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
    Ask.BY_MAIL: _channel,
    Ask.BY_PM: _channel,
}
_CHANGES = (Ask.READY, Ask.NOT_READY, Ask.AWAY, Ask.BACK, *_CHANNELS)
