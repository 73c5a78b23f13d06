"""Mails the review queue to the GM, and takes their answers by mail."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from string import ascii_uppercase

from markupsafe import Markup

from parsers.decisions import Decision, read_decisions
from pbp.problem import Problem
from pbp.referee import Referee, outbox, receipts, reviews, rulings, settling
from pbp.referee.play import Play
from pbp.referee.senders import Sender
from pbp.store.records import Matter, Medium, Message, Progress, Purpose, Review

SHOWN_CHARACTERS = 4000
SETTLED, NOTHING_SETTLED = "settled by the gm", "nothing settled"


def send_reviews(referee: Referee) -> None:
    """Reviews that arrive together share one mail."""
    store, now = referee.store, referee.clock()
    untold = "closed_at IS NULL AND told = 0 AND matter != ?"
    if not store.reviews.count(untold, Matter.CONFIRMATION):
        return
    with store.transaction():
        last = store.recall("told of reviews")
        if last and timedelta() <= now - datetime.fromisoformat(last) < referee.office.gather:
            return
        store.remember("told of reviews", now.isoformat())
        waiting = store.reviews.all(f"{untold} ORDER BY game_id, id", Matter.CONFIRMATION)
        for start in range(0, len(waiting), len(ascii_uppercase)):
            _send_batch(referee, waiting[start : start + len(ascii_uppercase)])


def describe(referee: Referee, review: Review, label: str = "") -> Markup:
    play = Play.load(referee, review.game_id)
    message = referee.store.messages.get(review.message_id) if review.message_id else None
    return referee.say(
        "review",
        label=label,
        game=play.game.name,
        phase=play.phase.name,
        matter=review.matter.value,
        name=referee.store.seats.get(review.seat_id).name if review.seat_id else "",
        at=play.when(message.at) if message else "",
        link=message.link if message and message.medium is not Medium.MAIL else "",
        text=review.text[:SHOWN_CHARACTERS],
        why=Markup(review.why),
        choices=review.choices,
    )


def _send_batch(referee: Referee, batch: Sequence[Review]) -> None:
    labels = ascii_uppercase if len(batch) > 1 else [""]
    ruled = dict.fromkeys(review.game_id for review in batch if review.matter is Matter.RULING)
    plays = [Play.load(referee, game_id) for game_id in ruled]
    words = referee.say(
        "gm_reviews",
        items=[describe(referee, review, label) for label, review in zip(labels, batch, strict=False)],
        effects=[example for play in plays for example in rulings.effect_examples(play)],
        rulings=sum(review.matter is Matter.RULING for review in batch),
        desk_url=referee.office.desk_url,
    )
    picture = rulings.picture_for_rulings(plays[0]) if len(plays) == 1 else None
    outbox.mail_gm(referee, words, review_ids=tuple(review.id for review in batch), picture=picture)
    for review in batch:
        referee.store.reviews.update(review, told=True)


def read(referee: Referee, message: Message, sender: Sender) -> str:
    asked = sender.answered.review_ids if sender.answered and sender.authentic else ()
    decisions = read_decisions(message.text, len(asked))
    if len(asked) > 1 and re.fullmatch(r"(?i)\s*(all )?ok(ay)?\W*", message.text.strip().partition("\n")[0]):
        matters = [referee.store.reviews.get(review_id).matter for review_id in asked]
        agreed = {
            place: Decision(number=1) for place, matter in enumerate(matters) if matter is Matter.RULING
        }
        decisions = agreed | decisions
    results = [_carry_out(referee, asked, place, decision) for place, decision in sorted(decisions.items())]
    still_open = [review.id for review in reviews.waiting_for_gm(referee.store) if review.id in asked]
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
    fruitless = referee.store.messages.count(
        "progress = ? AND at > ? AND outcome = ?", Progress.DONE, today, NOTHING_SETTLED
    )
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
