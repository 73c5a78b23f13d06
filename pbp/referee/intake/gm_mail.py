"""Takes the GM's answers by mail or private message, to reviews and to letters."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from parsers.decisions import (
    Decision,
    has_label,
    read_answers,
    read_decisions,
    says_all_ok,
    says_close,
    says_send,
)
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.intake import letters
from pbp.referee.intake.responders import may_be_out_of_office
from pbp.referee.intake.senders import Sender
from pbp.referee.orders import settling
from pbp.referee.outgoing import allowances, outbox, receipts
from pbp.store.letters import Letter
from pbp.store.messages import Message
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.reviews import Review, ReviewKind
from pbp.texts.plain import plain

SETTLED, NOTHING_SETTLED, UNVERIFIED = "settled by the gm", "nothing settled", "not verified as the gm's"
_AGREED_AT_ONCE = (ReviewKind.RULING, ReviewKind.SIGNUP)


def read(referee: Referee, message: Message, sender: Sender, files: Sequence[str]) -> str:
    """Other GMs are not sent the receipt. Whatever else follows from an answer goes to them all."""
    answered = sender.answered if sender.authentic else None
    alone = replace(referee, settings=replace(referee.settings, gm_address=message.sender, co_gms=()))
    if answered and (carried := referee.store.letters.carried_by(answered.tag)):
        settled, words = _answer_letters(referee, message, answered, carried, files)
        send = partial(letters.write_to_gm_about, alone, carried, answering=message)
    else:
        settled, words = _settle_reviews(referee, message, answered, files, verified=sender.authentic)
        send = partial(
            outbox.write_to_gm, alone, review_ids=answered.review_ids if answered else (), answering=message
        )
    outcome = SETTLED if settled else NOTHING_SETTLED if sender.authentic else UNVERIFIED
    left = 1 if settled else _answers_left(referee, outcome)
    if left >= 0:
        send(outbox.paragraphs([words, "" if left else referee.say("gm_last_answer")]))
    return outcome


def _answers_left(referee: Referee, outcome: str) -> int:
    """The GM's own auto-responder would otherwise be answered for ever."""
    fruitless = referee.store.messages.count_with_outcome(outcome, referee.clock() - allowances.DAY)
    return receipts.DAILY_LIMITS[Purpose.SHRUG] - fruitless - 1


def _settle_reviews(
    referee: Referee, message: Message, answered: Outgoing | None, files: Sequence[str], *, verified: bool
) -> tuple[bool, str]:
    asked = [referee.store.reviews.get(number) for number in (answered.review_ids if answered else ())]
    rulings = [at for at, one in enumerate(asked) if one.kind is ReviewKind.RULING and not one.closed_at]
    decisions, kept = _decisions(message.text, asked), list[int]()
    if says_send(message.text) and any(asked[place].draft for place in rulings):
        decisions = {place: Decision(text=asked[place].draft) for place in rulings if asked[place].draft}
    elif files:
        kept = [place for place in rulings if place in decisions and decisions[place].is_own_words]
    elif (
        answered
        and len(asked) == len(rulings) == len(decisions) == 1
        and decisions[0].is_narration
        and not has_label(message.text)
        and may_be_out_of_office(message, answered)
    ):
        referee.store.reviews.update(asked[0], draft=decisions[0].text)
        return False, referee.say("gm_is_it_you", text=decisions[0].text, label="A")
    for place in kept:
        referee.store.reviews.update(asked[place], draft=decisions.pop(place).text)
    if kept and not decisions:
        return False, referee.say("gm_files", names=files, kept=True, alone=True)
    labels = ascii_uppercase if len(asked) > 1 else [""]
    results = [
        (labels[place], *_tried(partial(_decide, referee, asked[place], decision)))
        for place, decision in sorted(decisions.items())
    ]
    waiting = {review.id for review in referee.store.reviews.waiting_for_gm()}
    left = sum(review.id in waiting for review in asked)
    words = referee.say("gm_receipt", results=results, verified=verified, asked=len(asked), left=left)
    unsent = referee.say("gm_files", names=files, kept=bool(kept), alone=False) if files and asked else ""
    return any(worked for _, worked, _ in results), outbox.paragraphs([words, unsent])


def _decisions(text: str, asked: Sequence[Review]) -> dict[int, Decision]:
    decisions = read_decisions(text, len(asked))
    if len(asked) < 2 or not says_all_ok(text):
        return decisions
    agreed = (at for at, one in enumerate(asked) if one.kind in _AGREED_AT_ONCE and not one.closed_at)
    return dict.fromkeys(agreed, Decision(number=1, agrees=True)) | decisions


def _decide(referee: Referee, review: Review, decision: Decision) -> str:
    """Where words of the GM's wait, "ok" could mean those or the suggested answer."""
    if decision.agrees and review.draft and not review.closed_at:
        raise Problem(plain(referee.say("gm_which_answer")))
    return settling.decide(referee, review.id, decision)


def _answer_letters(
    referee: Referee, message: Message, answered: Outgoing, carried: Sequence[Letter], files: Sequence[str]
) -> tuple[bool, str]:
    by_number, text = {letter.id: letter for letter in carried}, message.text.strip()
    answers = read_answers(message.text, by_number)
    drafted = [letter for letter in carried if letter.draft and not letter.closed_at]
    if drafted and says_send(text):
        answers, files = {letter.id: letter.draft for letter in drafted}, ()
    elif not answers and text and len(carried) == 1:
        (letter,) = carried
        if not (letter.closed_at or says_close(text) or files) and may_be_out_of_office(message, answered):
            referee.store.letters.update(letter, draft=text)
            return False, referee.say("gm_is_it_you", text=text, label=letter.id)
        answers = {letter.id: text}
    if answers.keys() - by_number.keys():  # a slip, or a list inside an answer
        answers = {}
    if files and not all(map(says_close, answers.values())):
        for number, words in answers.items():
            referee.store.letters.update(by_number[number], draft=words)
        return False, referee.say("gm_files", names=files, kept=True, alone=True)
    results = [(n, *_tried(partial(letters.decide, referee, n, words))) for n, words in answers.items()]
    left = [letter.id for letter in carried if referee.store.letters.get(letter.id).closed_at is None]
    return any(worked for _, worked, _ in results), referee.say(
        "gm_letters_receipt", results=results, left=left
    )


def _tried(act: Callable[[], str]) -> tuple[bool, str]:
    """Whether it worked, and what happened."""
    try:
        return True, act()
    except Problem as problem:
        return False, str(problem)
