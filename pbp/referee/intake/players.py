"""Acts on all that a player's message holds, and gives it its one receipt."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from parsers.orders.reading import Kind, Reading
from parsers.requests import Ask, after_greeting, is_for_gm
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import answers, letters, newcomers, requests, responders
from pbp.referee.intake.understanding import Reader, Said, Understood
from pbp.referee.orders import admission, reviews, secrecy
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import allowances, notices, outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Message
from pbp.store.reviews import Holding, Review, ReviewKind
from pbp.store.seats import Seat, Standing
from pbp.texts.plain import plain


def read_ahead(game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader) -> Understood:
    """Changes nothing, so it needs no lock."""
    question = answers.question_for(_unread(game, seat, message, said), said)
    return reader.understand(game, seat, message, said, answers.in_doubt(question, said))


def take(game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader) -> str:
    """Returns the message's outcome."""
    case = _unread(game, seat, message, said)
    question = answers.question_for(case, said)
    verdict = answers.short_answer(case, said, question)
    if verdict is None:
        understood = reader.understand(game, seat, message, said, answers.in_doubt(question, said))
        verdict = _act(case, said, understood, question)
    elif "\n" in after_greeting(said.words.text):
        rest = reader.understand(game, seat, message, said, None)
        verdict = _with_the_rest(_unread(game, seat, message, said), said, rest, verdict)
    if verdict is None:
        return VerdictKind.TALK.value
    if said.authentic and said.answered and said.answered.in_reply_to:
        verdict = replace(verdict, is_repeat=responders.repeats_itself(case))
    if said.attachments:
        unread = game.say("attachments_unread", names=said.attachments)
        verdict = replace(verdict, notes=[*verdict.notes, unread])
    if said.onlookers:
        verdict = replace(verdict, notes=[*verdict.notes, game.say("seen_by_others", names=said.onlookers)])
    receipts.answer(game, seat, message, verdict, verified=said.authentic)
    return verdict.kind.value


def _unread(game: LoadedGame, seat: Seat, message: Message, said: Said) -> Case:
    waiting = game.store.reviews.open_for_seat(game.phase.id, seat.id)
    answered_phase = said.answered.phase_id if said.answered else None
    return Case(game, seat, message, Reading(), said.authentic, answered_phase, waiting)


def _with_the_rest(case: Case, said: Said, rest: Understood, short: Verdict) -> Verdict:
    """More may follow a yes than a signature."""
    rest = replace(rest, is_letter=bool(rest.reading.spans(Kind.LETTER)))
    if rest.reading.is_talk and not (rest.requests or rest.is_letter):
        return short
    more = _act(case, said, rest, None)
    assert more
    if more.kind is VerdictKind.PARKED:
        return short
    if rest.reading.is_talk:
        passed_on = [case.game.say("letter_taken", theirs=True)] if more.is_letter else []
        return replace(short, notes=[*short.notes, *passed_on], private=[*short.private, *more.private])
    return replace(more, words=outbox.paragraphs([short.words, *short.private, *short.notes, more.words]))


def _act(case: Case, said: Said, understood: Understood, question: Review | None) -> Verdict | None:
    """None for a post that is only talk."""
    game, seat, message = case.game, case.seat, case.message
    if said.answered and said.answered.from_gm and said.whole and not understood.requests:
        understood = replace(understood, is_letter=True)
    if understood.text != message.text:
        game.store.messages.update(message, text=understood.text)
    case = _with_reading(case, said, understood.reading)
    verdict = _take_orders(case, question)
    kind = verdict.kind if verdict else None
    asked = [] if kind is VerdictKind.PARKED else understood.requests
    served = requests.serve(case, asked, orders_stand=kind in (None, VerdictKind.COUNTED))
    is_letter = understood.is_letter or served.needs_the_gm or (said.attachments and case.reading.is_talk)
    told = [_take_letter(case, said)] if is_letter else []
    if message.in_thread:
        if not (verdict or told or served.answers) and _may_think_it_counted(case):
            return Verdict(VerdictKind.TALK, game.say("no_order_posted", once=not game.phase.turn_of))
        for words in [*served.answers, *(() if kind is VerdictKind.PARKED else told)]:
            outbox.remark(game, seat.name, game.say("remark", name=seat.name, link=message.link, words=words))
        return verdict
    if verdict is None:
        is_answer = served.answers and not understood.is_letter
        verdict = Verdict(VerdictKind.ANSWERED) if is_answer else _no_order(case, said, bool(told))
    if verdict.is_letter:
        verdict, told = replace(verdict, words=outbox.paragraphs([*told, verdict.words])), []
    return replace(
        verdict,
        private=[*verdict.private, *served.answers],
        notes=[*verdict.notes, *told, *_left_over(case, verdict, bool(is_letter))],
        repeats=any(request.ask in (Ask.HISTORY, Ask.RESEND) for request in asked),
    )


def _may_think_it_counted(case: Case) -> bool:
    """Where orders are posted in plain prose, silence would pass for a yes. Off their turn, once will do."""
    game, seat = case.game, case.seat
    is_moot = case.waiting or admission.is_late(game, case.message)
    if game.rulebook.engine.verbatim or is_moot or not case.reading.spans(Kind.TALK):
        return False
    if game.phase.turn_of:
        return game.phase.turn_of == seat.name
    takes_prose = any(v.examples and v.in_thread and not v.must_stand_out for v in game.grammar(seat).verbs)
    is_awaited = takes_prose and seat.name in game.waiting_for
    return is_awaited and allowances.spend(game, seat, "posts with no order", 1) >= 0


def _with_reading(case: Case, said: Said, reading: Reading) -> Case:
    game, case = case.game, replace(case, reading=reading)
    if said.relay and reading.doubt:
        case = replace(case, answered_phase=None, why_unsure=game.say("why_relay"))
    elif said.answered and said.relay and responders.needs_a_yes_to_relay(case, said.answered):
        case = replace(case, why_confirm=game.say("why_many_replies"))
    if not (said.authentic or case.message.in_thread or said.is_plainly_no_order):
        case = replace(case, may_hide_an_order=secrecy.is_in_play(game, case.seat))
    return case


def _take_orders(case: Case, question: Review | None) -> Verdict | None:
    if verdict := answers.answer_in_words(case, question):
        return verdict
    if case.reading.is_talk and not case.may_hide_an_order:
        return None
    if case.waiting and case.authentic and not admission.is_late(case.game, case.message):
        reviews.stop_holding(case.game, case.seat, case.waiting, case.reading.orders)
    verdict = admission.judge(case)
    if verdict.kind is VerdictKind.COUNTED:
        newcomers.follow_up(case.game, case.seat, case.message)
    return verdict


def _take_letter(case: Case, said: Said) -> Markup:
    attached = plain(case.game.say("attached", names=said.attachments)) if said.attachments else ""
    text = f"{said.whole}\n\n{attached}".strip()
    return letters.take(case.game, case.seat, case.message, text, verified=said.authentic)


def _no_order(case: Case, said: Said, is_letter: bool) -> Verdict:
    game, seat, reading = case.game, case.seat, case.reading
    if is_for_gm(said.words.text):
        words = game.say("passed_to_gm")
    elif reading.spans(Kind.WITHDRAWAL):
        words = game.say("nothing_to_cancel")
    elif reading.spans(Kind.KEEPING) and not (is_letter or reading.spans(Kind.TALK)):
        words = game.say("kept_as_it_is")
    elif seat.standing is Standing.PLAYING and not game.over and not _may_want_examples(case):
        words = game.say("no_order_meant")
    else:
        words = game.say(
            "not_understood",
            examples=notices.examples_for(game, seat) if seat.standing is Standing.PLAYING else [],
            over=game.over,
            waiting=seat.standing is Standing.WAITING,
        )
    return Verdict(VerdictKind.TALK, words, is_letter=is_letter)


def _may_want_examples(case: Case) -> bool:
    """Not for a question or a thank-you, unless an order is still owed."""
    is_understood = case.reading.stretches and not case.reading.spans(Kind.TALK)
    return not is_understood or case.seat.name in case.game.waiting_for


def _left_over(case: Case, verdict: Verdict, is_letter: bool) -> Iterator[Markup]:
    game, text = case.game, case.message.text
    talk = [text[slice(*span)].strip() for span in case.reading.spans(Kind.TALK)]
    if talk and verdict.kind is VerdictKind.COUNTED and not is_letter:
        yield game.say("taken_as_talk", parts=talk)
    for review in case.waiting if case.authentic else ():
        if review.is_unconfirmed and review.choices:
            yield game.say("still_unconfirmed", orders=review.choices[0])
        elif _is_left_in_doubt(review, verdict):
            yield game.say("still_unclear", text=review.text, holds=review.hold is not Holding.NEVER)


def _is_left_in_doubt(review: Review, verdict: Verdict) -> bool:
    is_open = review.kind is ReviewKind.ORDER and review.put_to_sender and review.closed_at is None
    return is_open and verdict.kind in (VerdictKind.COUNTED, VerdictKind.REFUSED)
