"""Reads a player's mail, and gives it its one receipt."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.mail import Mail
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import Ask, Request, is_for_gm, read_requests
from parsers.subject_orders import read_with_subject
from parsers.words import OwnWords
from pbp.referee.game.keys import own_subject
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import newcomers, replies, requests
from pbp.referee.intake.senders import Sender
from pbp.referee.orders.admission import Case, judge, readings_of
from pbp.referee.outgoing import notices, outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Message
from pbp.store.seats import Seat, Standing


def read(game: LoadedGame, seat: Seat, message: Message, mail: Mail, sender: Sender) -> str:
    if sender.authentic and (seat.bouncing or not seat.confirmed):
        game.store.seats.update(seat, bouncing=False, confirmed=True)
    verdict = (
        _for_the_gm(game, seat, message, sender)
        or replies.answer_to_our_question(game, seat, message, sender)
        or _orders_and_requests(game, seat, message, mail, sender)
    )
    game.store.messages.update(message, game_id=game.id, seat_id=seat.id, phase_id=game.phase.id)
    receipts.answer(game, seat, message, verdict)
    return verdict.kind.value


def _for_the_gm(game: LoadedGame, seat: Seat, message: Message, sender: Sender) -> Verdict | None:
    if not is_for_gm(message.text):
        return None
    if not receipts.is_flooded(game, seat):
        words = game.say("gm_note", game=game.name, seat=seat, text=message.text, sure=sender.authentic)
        outbox.mail_gm(game.referee, words)
    return Verdict(VerdictKind.TALK, game.say("passed_to_gm"))


def _orders_and_requests(
    game: LoadedGame, seat: Seat, message: Message, mail: Mail, sender: Sender
) -> Verdict:
    asked, reading = _read(game, seat, message, mail, sender)
    answered_phase = sender.answered.phase_id if sender.answered else None
    case = Case(game, seat, message, reading, sender.authentic, answered_phase)
    verdict = None if reading.is_talk else judge(case)
    if verdict and verdict.kind is VerdictKind.PARKED:
        return verdict
    if verdict and verdict.kind is VerdictKind.COUNTED:
        newcomers.follow_up(game, seat, message)
    served = requests.serve(case, asked, orders_stand=verdict is None or verdict.kind is VerdictKind.COUNTED)
    if verdict:
        repeats = any(request.ask in (Ask.HISTORY, Ask.RESEND) for request in asked)
        return replace(verdict, private=[*verdict.private, *served], repeats=repeats)
    if served:
        return Verdict(VerdictKind.ANSWERED, private=served)
    words = game.say(
        "not_understood",
        examples=notices.examples_for(game, seat) if seat.standing is Standing.PLAYING else [],
        over=game.over,
        waiting=seat.standing is Standing.WAITING,
    )
    return Verdict(VerdictKind.TALK, words)


def _read(
    game: LoadedGame, seat: Seat, message: Message, mail: Mail, sender: Sender
) -> tuple[Sequence[Request], Reading]:
    subject, words = own_subject(mail.envelope.subject), mail.words
    if game.over or seat.standing is Standing.WAITING:
        return read_requests(words.text) or read_requests(subject), Reading()
    if sender.answered and sender.answered.answer and words.text.strip():
        return [], replies.reply_to_relay(game, seat, sender.answered.answer, words)
    if own := game.rulebook.own_reading(game.state, words.text, subject):
        return read_requests(words.text), own
    grammar = game.grammar(seat)
    asked = read_requests(words.text)
    if asked:
        # What a ping says is never a request either.
        passed_on = _texts_in(read_orders(words, grammar))
        asked = [r for r in asked if not any(_is_part_of(words, r, text) for text in passed_on)]
        words = _without(words, [request for request in asked if request.ask in requests.IN_PLAY])
    text, reading = read_with_subject(subject, words, grammar)
    if text != words.text:
        game.store.messages.update(message, text=text)
    return asked or (read_requests(subject) if reading.is_talk else []), reading


def _texts_in(reading: Reading) -> list[str]:
    return [order.text("message") for orders in readings_of(reading) for order in orders]


def _is_part_of(words: OwnWords, request: Request, passed_on: str) -> bool:
    start = words.text.find(passed_on)
    return bool(passed_on) and (
        start < 0 or (start < request.span[1] and request.span[0] < start + len(passed_on))
    )


def _without(words: OwnWords, asked: Sequence[Request]) -> OwnWords:
    text = words.text
    for start, end in (request.span for request in asked):
        text = text[:start] + " " * (end - start) + text[end:]
    return replace(words, text=text)
