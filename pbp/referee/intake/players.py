"""Acts on all that a player's message holds, and gives it its one receipt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from parsers.orders.reading import Kind
from parsers.requests import Ask, after_greeting, is_for_gm
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import answers, letters, newcomers, requests
from pbp.referee.intake.understanding import Reader, Said, Understood
from pbp.referee.orders import admission, reviews, secrecy
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import allowances, notices, outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Message
from pbp.store.outbox import Outgoing
from pbp.store.reviews import Review
from pbp.store.seats import Seat, Standing
from pbp.texts.plain import plain

REPLIES_A_DAY, QUICK_REPLIES_A_DAY = 40, 10
"""Two programs that answer each other's relayed messages stop here, since neither says yes."""


def read_ahead(game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader) -> Understood:
    """Changes nothing, so it needs no lock."""
    waiting = game.store.reviews.open_for_seat(game.phase.id, seat.id)
    question = answers.in_doubt(answers.question_for(game, message, said, waiting), said)
    return reader.understand(game, seat, message, said, question)


def take(game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader) -> str:
    """Returns the message's outcome."""
    waiting = game.store.reviews.open_for_seat(game.phase.id, seat.id)
    question = answers.question_for(game, message, said, waiting)
    if question:
        verdict = answers.short_answer(game, seat, message, said, question)
    else:
        verdict = answers.stray_answer(game, message, said, waiting)
    if verdict is None:
        question = answers.in_doubt(question, said)
        understood = reader.understand(game, seat, message, said, question)
        verdict = _act(game, seat, message, said, understood, waiting, question)
    elif "\n" in after_greeting(said.words.text):
        verdict = _with_the_rest(game, seat, message, said, reader, verdict)
    if verdict is None:
        return VerdictKind.TALK.value
    if said.authentic and said.answered and said.answered.in_reply_to:
        verdict = replace(verdict, is_repeat=_repeats_itself(game, message))
    if said.attachments:
        verdict = replace(
            verdict, notes=[*verdict.notes, game.say("attachments_unread", names=said.attachments)]
        )
    receipts.answer(game, seat, message, verdict, verified=said.authentic)
    return verdict.kind.value


def _with_the_rest(
    game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader, short: Verdict
) -> Verdict:
    """More may follow a yes than a signature."""
    rest = reader.understand(game, seat, message, said, None)
    rest = replace(rest, is_letter=bool(rest.reading.spans(Kind.LETTER)))
    if rest.reading.is_talk and not (rest.requests or rest.is_letter):
        return short
    waiting = game.store.reviews.open_for_seat(game.phase.id, seat.id)
    more = _act(game, seat, message, said, rest, waiting, None)
    assert more
    if rest.reading.is_talk or more.kind is VerdictKind.PARKED:
        return replace(short, notes=[*short.notes, *more.notes], private=[*short.private, *more.private])
    return replace(more, words=outbox.paragraphs([short.words, *short.private, *short.notes, more.words]))


def _act(
    game: LoadedGame,
    seat: Seat,
    message: Message,
    said: Said,
    understood: Understood,
    waiting: Sequence[Review],
    question: Review | None,
) -> Verdict | None:
    """None for a post that is only talk."""
    if understood.text != message.text:
        game.store.messages.update(message, text=understood.text)
    case = _case(game, seat, message, said, understood, waiting)
    if said.authentic and not (message.in_thread and case.reading.is_talk):
        reviews.stop_holding(game, waiting)
    verdict = answers.answer_in_words(case, question) if question else None
    if verdict is None and (case.may_hide_an_order or not case.reading.is_talk):
        verdict = admission.judge(case)
    kind = verdict.kind if verdict else None
    if kind is VerdictKind.COUNTED:
        newcomers.follow_up(game, seat, message)
    asked = [] if kind is VerdictKind.PARKED else understood.requests
    served = requests.serve(case, asked, orders_stand=kind in (None, VerdictKind.COUNTED))
    told = []
    if understood.is_letter or served.needs_the_gm or (said.attachments and case.reading.is_talk):
        attached = plain(game.say("attached", names=said.attachments)) if said.attachments else ""
        text = f"{said.whole}\n\n{attached}".strip()
        told.append(letters.take(game, seat, message, text, verified=said.authentic))
    if message.in_thread:
        for words in [*served.answers, *(() if kind is VerdictKind.PARKED else told)]:
            outbox.remark(game, seat.name, game.say("remark", name=seat.name, link=message.link, words=words))
        return verdict
    if verdict is None:
        is_answer = served.answers and not understood.is_letter
        verdict = Verdict(VerdictKind.ANSWERED) if is_answer else _no_order(case, said, bool(told))
    if verdict.is_letter:
        return replace(verdict, words=outbox.paragraphs([*told, verdict.words]), private=served.answers)
    return replace(
        verdict,
        private=[*verdict.private, *served.answers],
        notes=[*verdict.notes, *told, *_left_over(case, verdict, bool(told))],
        repeats=any(request.ask in (Ask.HISTORY, Ask.RESEND) for request in asked),
    )


def _case(
    game: LoadedGame,
    seat: Seat,
    message: Message,
    said: Said,
    understood: Understood,
    waiting: Sequence[Review],
) -> Case:
    answered_phase = said.answered.phase_id if said.answered else None
    case = Case(game, seat, message, understood.reading, said.authentic, answered_phase, waiting)
    if said.relay and case.reading.doubt:
        case = replace(case, answered_phase=None, why_unsure=game.say("why_relay"))
    elif said.answered and said.relay and _may_be_a_program(game, seat, message, said.answered):
        case = replace(case, why_confirm=game.say("why_many_replies"))
    if not (said.authentic or message.in_thread or said.is_plainly_no_order):
        case = replace(case, may_hide_an_order=secrecy.is_in_play(game, seat))
    return case


def _may_be_a_program(game: LoadedGame, seat: Seat, message: Message, answered: Outgoing) -> bool:
    repeats = _repeats_itself(game, message)
    if allowances.is_quick(message, answered):
        repeats |= allowances.spend(game, seat, "quick replies", QUICK_REPLIES_A_DAY) < 0
    return repeats or allowances.spend(game, seat, "replies", REPLIES_A_DAY) < 0


def _repeats_itself(game: LoadedGame, message: Message) -> bool:
    """The same sentence three times running. A person may well repeat a yes or a short order."""
    if len(message.text.split()) < 4:
        return False
    return game.store.messages.words_before(message, game.now - allowances.DAY, 2) == [message.text] * 2


def _no_order(case: Case, said: Said, is_letter: bool) -> Verdict:
    game, seat, reading = case.game, case.seat, case.reading
    if is_for_gm(said.words.text):
        words = game.say("no_order_for_gm")
    elif reading.spans(Kind.WITHDRAWAL):
        words = game.say("nothing_to_cancel")
    elif reading.spans(Kind.KEEPING):
        words = game.say("kept_as_it_is")
    elif reading.spans(Kind.LETTER) and is_letter and not game.over:
        words = game.say("no_order_in_letter")
    else:
        words = game.say(
            "not_understood",
            examples=notices.examples_for(game, seat) if seat.standing is Standing.PLAYING else [],
            over=game.over,
            waiting=seat.standing is Standing.WAITING,
        )
    return Verdict(VerdictKind.TALK, words, is_letter=is_letter)


def _left_over(case: Case, verdict: Verdict, is_letter: bool) -> Iterator[Markup]:
    game, text = case.game, case.message.text
    talk = [text[slice(*span)].strip() for span in case.reading.spans(Kind.TALK)]
    if talk and verdict.kind is VerdictKind.COUNTED and not is_letter:
        yield game.say("taken_as_talk", parts=talk)
    for review in case.waiting if case.authentic else ():
        if review.is_unconfirmed and review.choices:
            yield game.say("still_unconfirmed", orders=review.choices[0])
