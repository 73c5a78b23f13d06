"""Reads a player's mail, and gives it its one receipt."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.mail import Mail
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import Ask, Request, is_for_gm, read_requests
from parsers.subject_orders import read_with_subject
from parsers.words import OwnWords
from pbp.referee import notices, outbox, receipts, replies, requests, signup
from pbp.referee.keys import own_subject
from pbp.referee.orders import Case, judge, readings_of
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.senders import Sender
from pbp.store.records import Message, Seat, Standing


def read(play: Play, seat: Seat, message: Message, mail: Mail, sender: Sender) -> str:
    if sender.authentic and (seat.bouncing or not seat.confirmed):
        play.store.seats.update(seat, bouncing=False, confirmed=True)
    verdict = (
        _for_the_gm(play, seat, message, sender)
        or replies.answer_to_our_question(play, seat, message, sender)
        or _orders_and_requests(play, seat, message, mail, sender)
    )
    play.store.messages.update(message, game_id=play.game.id, seat_id=seat.id, phase_id=play.phase.id)
    receipts.answer(play, seat, message, verdict)
    return verdict.fate.value


def _for_the_gm(play: Play, seat: Seat, message: Message, sender: Sender) -> Verdict | None:
    if not is_for_gm(message.text):
        return None
    if not receipts.is_flooded(play, seat):
        words = play.say("gm_note", game=play.game.name, seat=seat, text=message.text, sure=sender.authentic)
        outbox.mail_gm(play.referee, words)
    return Verdict(Fate.TALK, play.say("passed_to_gm"))


def _orders_and_requests(play: Play, seat: Seat, message: Message, mail: Mail, sender: Sender) -> Verdict:
    asked, reading = _read(play, seat, message, mail, sender)
    answered_phase = sender.answered.phase_id if sender.answered else None
    case = Case(play, seat, message, reading, sender.authentic, answered_phase)
    verdict = None if reading.is_talk else judge(case)
    if verdict and verdict.fate is Fate.PARKED:
        return verdict
    if verdict and verdict.fate is Fate.COUNTED and play.in_signup:
        signup.follow_up(play, seat, message)
    served = requests.serve(case, asked, orders_stand=verdict is None or verdict.fate is Fate.COUNTED)
    if verdict:
        repeats = any(request.ask in (Ask.HISTORY, Ask.RESEND) for request in asked)
        return replace(verdict, private=[*verdict.private, *served], repeats=repeats)
    if served:
        return Verdict(Fate.ANSWERED, private=served)
    words = play.say(
        "not_understood",
        examples=notices.examples_for(play, seat) if seat.standing is Standing.PLAYING else [],
        over=play.game.over,
        waiting=seat.standing is Standing.WAITING,
    )
    return Verdict(Fate.TALK, words)


def _read(
    play: Play, seat: Seat, message: Message, mail: Mail, sender: Sender
) -> tuple[Sequence[Request], Reading]:
    subject, words = own_subject(mail.envelope.subject), mail.words
    if play.game.over or seat.standing is Standing.WAITING:
        return read_requests(words.text) or read_requests(subject), Reading()
    if sender.answered and sender.answered.answer and words.text.strip():
        return [], replies.reply_to_relay(play, seat, sender.answered.answer, words)
    if play.in_signup:
        return read_requests(words.text), signup.read_application(play, words.text, subject)
    grammar = play.grammar(seat)
    asked = read_requests(words.text)
    if asked:
        # What a ping says is never a request either.
        passed_on = _texts_in(read_orders(words, grammar))
        asked = [r for r in asked if not any(_is_part_of(words, r, text) for text in passed_on)]
        words = _without(words, [request for request in asked if request.ask in requests.IN_PLAY])
    text, reading = read_with_subject(subject, words, grammar)
    if text != words.text:
        play.store.messages.update(message, text=text)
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
