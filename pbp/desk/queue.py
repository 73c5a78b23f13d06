"""The review queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request, url_for

from pbp.desk.context import REFUSALS, Page, referee, tell, typed
from pbp.files import as_text
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import reviews, rulings, settling
from pbp.store.messages import Medium, Message
from pbp.store.reviews import Review, ReviewKind

SHOWN_BYTES = 200_000

pages = Blueprint("queue", __name__)


@dataclass(frozen=True)
class Card:
    review: Review
    game: LoadedGame
    name: str
    message: Message | None
    effects: Sequence[str]
    """Examples of what a ruling can bring about."""

    @property
    def rewritable(self) -> bool:
        return self.review.kind in (ReviewKind.RULING, *reviews.ABOUT_AN_ORDER)

    @property
    def post_link(self) -> str:
        """A mail's link is its Message-ID, which its sender chose."""
        return self.message.link if self.message and self.message.medium is not Medium.MAIL else ""


@pages.get("/reviews")
def queue() -> str:
    store = referee().store
    unconfirmed = store.reviews.waiting_for_senders()
    return render_template(
        "queue.html", cards=_cards(store.reviews.waiting_for_gm()), unconfirmed=_cards(unconfirmed)
    )


@pages.get("/reviews/<int:review_id>")
def review(review_id: int) -> str:
    return _alone(review_id)


@pages.post("/reviews/<int:review_id>")
def settle(review_id: int) -> Page:
    try:
        if "pick" in request.form:
            outcome = _pick(review_id, request.form.get("pick", 0, type=int))
        elif "reject" in request.form:
            outcome = settling.reject(referee(), review_id, typed("reason"))
        else:
            with referee().store.transaction():
                reading = settling.try_rewrite(referee(), review_id, typed("text"))
                if not _was_shown(reading):
                    return _alone(review_id, reading=reading)
                outcome = settling.rewrite(referee(), review_id, typed("text"))
    except settling.AlreadySettled as late:
        return tell(str(late), url_for(".queue"), "refused")
    except REFUSALS as refusal:
        return _alone(review_id, refusal=str(refusal)), 422
    return tell(outcome, url_for(".queue"), "settled")


@pages.get("/messages/<int:message_id>")
def message(message_id: int) -> str:
    stored = referee().store.messages.find(message_id) or abort(404)
    cut = stored.oversize or len(stored.raw) > SHOWN_BYTES
    return render_template("message.html", message=stored, text=as_text(stored.raw[:SHOWN_BYTES]), cut=cut)


def _pick(review_id: int, number: int) -> str:
    with referee().store.transaction():
        outcome = settling.pick(referee(), review_id, number)
        if _find(review_id).kind is ReviewKind.RULING and not _was_shown(outcome):
            raise Problem("the suggested answer has changed since this page was loaded. Look at it again.")
        return outcome


def _was_shown(outcome: str) -> bool:
    """Nothing is saved that the GM has not seen."""
    return "shown" in request.form and typed("shown").split() == outcome.split()


def _find(review_id: int) -> Review:
    return referee().store.reviews.find(review_id) or abort(404)


def _alone(review_id: int, *, reading: str | None = None, refusal: str = "") -> str:
    (card,) = _cards([_find(review_id)])
    return render_template("review.html", card=card, reading=reading, refusal=refusal)


def _cards(waiting: Sequence[Review]) -> list[Card]:
    store = referee().store
    games = {
        game_id: LoadedGame.load(referee(), game_id) for game_id in {review.game_id for review in waiting}
    }
    ruled = {
        review.game_id for review in waiting if review.kind is ReviewKind.RULING and not review.closed_at
    }
    effects = {game_id: rulings.effect_examples(games[game_id]) for game_id in ruled}
    return [
        Card(
            review,
            games[review.game_id],
            name=store.seats.get(review.seat_id).name if review.seat_id else "",
            message=store.messages.get(review.message_id) if review.message_id else None,
            effects=effects.get(review.game_id, ()),
        )
        for review in waiting
    ]
