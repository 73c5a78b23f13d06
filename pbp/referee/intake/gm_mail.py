"""Takes the GM's answers by mail."""

import re
from collections.abc import Sequence
from datetime import timedelta
from string import ascii_uppercase

from parsers.decisions import Decision, read_decisions
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.intake.senders import Sender
from pbp.referee.orders import settling
from pbp.referee.outgoing import outbox, receipts
from pbp.store.messages import Message
from pbp.store.outbox import Purpose
from pbp.store.reviews import ReviewKind

SETTLED, NOTHING_SETTLED = "settled by the gm", "nothing settled"


def read(referee: Referee, message: Message, sender: Sender) -> str:
    asked = sender.answered.review_ids if sender.answered and sender.authentic else ()
    decisions = read_decisions(message.text, len(asked))
    if len(asked) > 1 and re.fullmatch(r"(?i)\s*(all )?ok(ay)?\W*", message.text.strip().partition("\n")[0]):
        kinds = [referee.store.reviews.get(review_id).kind for review_id in asked]
        agreed = {place: Decision(number=1) for place, kind in enumerate(kinds) if kind is ReviewKind.RULING}
        decisions = agreed | decisions
    results = [_carry_out(referee, asked, place, decision) for place, decision in sorted(decisions.items())]
    still_open = [review.id for review in referee.store.reviews.waiting_for_gm() if review.id in asked]
    settled = any(done for _, done, _ in results)
    if settled or not _is_flooded(referee):
        words = referee.say(
            "gm_receipt", results=results, verified=sender.authentic, asked=len(asked), left=len(still_open)
        )
        outbox.mail_gm(referee, words, review_ids=asked)
    return SETTLED if settled else NOTHING_SETTLED


def _is_flooded(referee: Referee) -> bool:
    """The GM's own auto-responder would otherwise be answered for ever."""
    today = referee.clock() - timedelta(days=1)
    fruitless = referee.store.messages.count_with_outcome(NOTHING_SETTLED, today)
    return fruitless >= receipts.DAILY_LIMITS[Purpose.SHRUG]


def _carry_out(
    referee: Referee, asked: Sequence[int], place: int, decision: Decision
) -> tuple[str, bool, str]:
    """Returns the item's letter, whether it worked, and what happened."""
    label = ascii_uppercase[place] if len(asked) > 1 else ""
    try:
        return label, True, settling.decide(referee, asked[place], decision)
    except Problem as problem:
        return label, False, str(problem)
