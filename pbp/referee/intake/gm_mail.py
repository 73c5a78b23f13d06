"""Takes the GM's answers by mail or private message, to reviews and to letters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from parsers.decisions import (
    Decision,
    has_label,
    read_answers,
    read_decisions,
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
from pbp.store.reviews import ReviewKind

SETTLED, NOTHING_SETTLED, UNVERIFIED = "settled by the gm", "nothing settled", "not verified as the gm's"


def read(referee: Referee, message: Message, sender: Sender) -> str:
    """Other GMs are not sent the receipt. Whatever else follows from an answer goes to them all."""
    answered = sender.answered if sender.authentic else None
    alone = replace(referee, settings=replace(referee.settings, gm_address=message.sender, co_gms=()))
    if answered and (carried := referee.store.letters.carried_by(answered.tag)):
        settled, words = _answer_letters(referee, message, answered, carried)
        send = partial(letters.write_to_gm_about, alone, carried, answering=message)
    else:
        settled, words = _settle_reviews(referee, message, answered, verified=sender.authentic)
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
    referee: Referee, message: Message, answered: Outgoing | None, *, verified: bool
) -> tuple[bool, str]:
    asked = [referee.store.reviews.get(number) for number in (answered.review_ids if answered else ())]
    decisions = read_decisions(message.text, len(asked))
    rulings = [place for place, review in enumerate(asked) if review.kind is ReviewKind.RULING]
    if len(asked) > 1 and re.fullmatch(r"(?i)\s*(all )?ok(ay)?\W*", message.text.strip().partition("\n")[0]):
        decisions = dict.fromkeys(rulings, Decision(number=1)) | decisions
    elif answered and len(asked) == len(rulings) == len(decisions) == 1 and not asked[0].closed_at:
        if asked[0].draft and says_send(message.text):
            decisions = {0: Decision(text=asked[0].draft)}
        elif (
            decisions[0].is_narration
            and not has_label(message.text)
            and may_be_out_of_office(message, answered)
        ):
            referee.store.reviews.update(asked[0], draft=decisions[0].text)
            return False, referee.say("gm_is_it_you", text=decisions[0].text, label="A")
    labels = ascii_uppercase if len(asked) > 1 else [""]
    results = [
        (labels[place], *_tried(partial(settling.decide, referee, asked[place].id, decision)))
        for place, decision in sorted(decisions.items())
    ]
    waiting = {review.id for review in referee.store.reviews.waiting_for_gm()}
    left = sum(review.id in waiting for review in asked)
    words = referee.say("gm_receipt", results=results, verified=verified, asked=len(asked), left=left)
    return any(worked for _, worked, _ in results), words


def _answer_letters(
    referee: Referee, message: Message, answered: Outgoing, carried: Sequence[Letter]
) -> tuple[bool, str]:
    text, answers = message.text.strip(), read_answers(message.text, [letter.id for letter in carried])
    if not answers and text and len(carried) == 1:
        (letter,) = carried
        if letter.draft and says_send(text):
            text = letter.draft
        elif not (letter.closed_at or says_close(text)) and may_be_out_of_office(message, answered):
            referee.store.letters.update(letter, draft=text)
            return False, referee.say("gm_is_it_you", text=text, label=letter.id)
        answers = {letter.id: text}
    if answers.keys() - {letter.id for letter in carried}:  # a slip, or a list inside an answer
        answers = {}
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
