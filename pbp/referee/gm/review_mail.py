"""Mails the review queue to the GM."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from string import ascii_uppercase

from markupsafe import Markup

from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm import letter_mail
from pbp.referee.orders import reviews, rulings
from pbp.referee.outgoing import outbox
from pbp.store.reviews import Review, ReviewKind

SHOWN_CHARACTERS = 4000


def send_reviews(referee: Referee) -> None:
    """Reviews that arrive together share one mail. Letters have their own."""
    letter_mail.send_letters(referee)
    store, now = referee.store, referee.clock()
    if not store.reviews.untold():
        return
    with store.transaction():
        last = store.memos.recall("told of reviews")
        if last and timedelta() <= now - datetime.fromisoformat(last) < referee.settings.gather:
            return
        store.memos.remember("told of reviews", now.isoformat())
        waiting = store.reviews.untold()
        for start in range(0, len(waiting), len(ascii_uppercase)):
            _send_batch(referee, waiting[start : start + len(ascii_uppercase)])


def describe(referee: Referee, review: Review, label: str = "") -> Markup:
    game = LoadedGame.load(referee, review.game_id)
    message = referee.store.messages.get(review.message_id) if review.message_id else None
    item = referee.say(
        "review",
        label=label,
        game=game.name,
        phase=game.phase.name,
        matter=review.kind.value,
        name=referee.store.seats.get(review.seat_id).name if review.seat_id else "",
        at=game.when(message.at) if message else "",
        link=message.link if message and message.in_thread else "",
        text=review.text[:SHOWN_CHARACTERS],
        why=Markup(review.why),
        choices=review.choices,
    )
    return Markup("\n").join([item, reviews.who_reads_reason(game, review)]) if review.seat_id else item


def _send_batch(referee: Referee, batch: Sequence[Review]) -> None:
    labels = ascii_uppercase if len(batch) > 1 else [""]
    ruled = list(dict.fromkeys(review.game_id for review in batch if review.kind is ReviewKind.RULING))
    effects, picture = list[str](), None
    for game_id in ruled:
        with suppress(Exception):  # The rulings can be asked for without these.
            game = LoadedGame.load(referee, game_id)
            effects += rulings.effect_examples(game)
            picture = rulings.picture_for_rulings(game) if len(ruled) == 1 else None
    words = referee.say(
        "gm_reviews",
        items=[_item(referee, review, label) for label, review in zip(labels, batch, strict=False)],
        effects=effects,
        rulings=sum(review.kind is ReviewKind.RULING for review in batch),
        desk_url=referee.settings.desk_url,
    )
    if len(batch) > 1 and any(review.kind is ReviewKind.SIGNUP for review in batch):
        words = outbox.paragraphs([words, referee.say("gm_admit_all")])
    outbox.write_to_gm(referee, words, review_ids=tuple(review.id for review in batch), picture=picture)
    for review in batch:
        referee.store.reviews.update(review, told=True)


def _item(referee: Referee, review: Review, label: str) -> Markup:
    """A game that can't be loaded must not keep the others' reviews from the GM."""
    try:
        return describe(referee, review, label)
    except Exception as fault:
        log_fault(f"review {review.id} could not be shown", fault)
        return referee.say("not_shown", label=label, command="review", number=review.id)
