"""The review queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request, session, url_for

from engines.events import Audience
from pbp.desk.context import REFUSALS, Page, referee, tell, typed, was_shown
from pbp.desk.games import closed
from pbp.desk.loading import load_games
from pbp.desk.turn import adjudicated
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import narration, reviews, rulings, settling, stakes, undoing
from pbp.store.messages import Message
from pbp.store.reviews import Review, ReviewKind
from pbp.texts.plain import plain

SETTLED_SHOWN = 30

pages = Blueprint("queue", __name__)


@dataclass(frozen=True)
class Card:
    """What is slow to work out is a property, since most cards are never opened."""

    review: Review
    game: LoadedGame
    name: str
    message: Message | None

    @property
    def rewritable(self) -> bool:
        return self.review.kind in (ReviewKind.RULING, *reviews.ABOUT_AN_ORDER)

    @property
    def on_turn_page(self) -> bool:
        """Then it is not settled alone, since a turn is sent only from its preview."""
        return self.review.kind is ReviewKind.RULING and adjudicated(self.game)

    @property
    def posted(self) -> bool:
        return self.message is not None and self.message.in_thread

    @property
    def public(self) -> bool:
        """Whether all that it shows can be read in the thread."""
        return self.posted and self.review.kind in reviews.ABOUT_AN_ORDER

    @property
    def post_link(self) -> str:
        """A mail's link is its Message-ID, which its sender chose."""
        return self.message.link if self.message and self.posted else ""

    @property
    def effects(self) -> Sequence[str]:
        """Examples of what a ruling can bring about."""
        return rulings.effect_examples(self.game)

    @property
    def stretches(self) -> list[tuple[str, str]]:
        """What each part of the text was read as, in words, and the part."""
        parts = reviews.stretches_of(self.review)
        return [
            (plain(self.game.say("stretch_label", kind=kind.value)), text.strip())
            for kind, text in parts
            if kind
        ]

    @property
    def who_reads_reason(self) -> str:
        return reviews.who_reads_reason(self.game, self.review)

    @property
    def summary(self) -> str:
        return settling.summary(self.game.referee, self.review.id)

    @property
    def undo_obstacle(self) -> str:
        return undoing.obstacle(self.game, self.review)

    @property
    def about_to_resolve(self) -> bool:
        """Whether its phase now waits only for the time to undo it."""
        game = self.game
        if not closed(game) or game.record.paused_at or game.policy.approve_results or game.phase.approved:
            return False
        asked = any(review.kind is ReviewKind.RULING for review in game.open_reviews())
        return bool(undoing.time_allowed(game)) and not (asked or stakes.pressing_reviews(game))

    def readers(self, text: str | None = None) -> list[Audience] | None:
        return narration.readers_of_answer(self.game, self.review, text)


@pages.get("/reviews")
def queue() -> str:
    store, settled = referee().store, session.pop("settled", None)
    lately = [store.reviews.get(one.review_id) for one in store.settlements.in_open_phases()[:SETTLED_SHOWN]]
    waiting = store.reviews.waiting_for_gm()
    cards = _cards(waiting)
    return render_template(
        "queue.html",
        cards=[card for card in cards if not card.on_turn_page],
        turns={card.game.id: card.game for card in cards if card.on_turn_page}.values(),
        stranded=len(waiting) - len(cards),
        unconfirmed=_cards(store.reviews.waiting_for_senders()),
        just_settled=next(iter(_cards([_find(settled)])), None) if settled else None,
        lately=_cards(lately),
    )


@pages.get("/reviews/<int:review_id>")
def review(review_id: int) -> Page:
    return _to_turn_page(review_id) or _alone(review_id)


@pages.post("/reviews/<int:review_id>")
def settle(review_id: int) -> Page:
    if elsewhere := _to_turn_page(review_id):
        return elsewhere
    try:
        with referee().store.transaction():
            if "pick" in request.form:
                _pick(review_id, request.form.get("pick", 0, type=int))
            elif "reject" in request.form:
                settling.reject(referee(), review_id, typed("reason"))
            elif was_shown(reading := settling.try_rewrite(referee(), review_id, typed("text"))):
                settling.rewrite(referee(), review_id, typed("text"))
            else:
                return _alone(review_id, reading=reading)
            _follow_up(_card_of(review_id))
    except settling.AlreadySettled as late:
        return tell(str(late), url_for(".queue"), "refused")
    except REFUSALS as refusal:
        return _alone(review_id, refusal=str(refusal)), 422
    session["settled"] = review_id
    return redirect(url_for(".queue"), 303)


@pages.post("/reviews/<int:review_id>/undo")
def undo(review_id: int) -> Page:
    try:
        return tell(settling.undo(referee(), review_id), url_for(".review", review_id=review_id))
    except REFUSALS as refusal:
        return _alone(review_id, refusal=str(refusal)), 422


@pages.post("/reviews/<int:review_id>/keep")
def keep(review_id: int) -> Page:
    with referee().store.transaction():
        game = _card_of(review_id).game
        undoing.forgo_time(game)
    return redirect(url_for("games.game", game_id=game.id), 303)


def _pick(review_id: int, number: int) -> None:
    outcome = settling.pick(referee(), review_id, number)
    if _find(review_id).kind is ReviewKind.RULING and not was_shown(outcome):
        raise Problem("the suggested answer has changed since this page was loaded. Look at it again.")


def _follow_up(settled: Card) -> None:
    """One ruling can raise another, and the next page must not call the queue clear."""
    game = settled.game
    if settled.review.kind is ReviewKind.RULING and game.phase.hold == "rulings":
        rulings.ask(game, game.outcome())
    if settled.review.kind is not ReviewKind.APPROVAL:
        undoing.allow_time(game)


def _to_turn_page(review_id: int) -> Page | None:
    card = _card_of(review_id)
    if card.review.closed_at or not card.on_turn_page:
        return None
    return redirect(url_for("turn.turn", game_id=card.game.id), 303)


def _find(review_id: int) -> Review:
    return referee().store.reviews.find(review_id) or abort(404)


def _alone(review_id: int, *, reading: str | None = None, refusal: str = "") -> str:
    return render_template("review.html", card=_card_of(review_id), reading=reading, refusal=refusal)


def _card_of(review_id: int) -> Card:
    review = _find(review_id)
    return _card(review, LoadedGame.load(referee(), review.game_id))


def _cards(listed: Sequence[Review]) -> list[Card]:
    """Less those of games that can't be loaded."""
    games = load_games(referee(), {review.game_id or 0 for review in listed}).games
    return [_card(review, games[review.game_id]) for review in listed if review.game_id in games]


def _card(review: Review, game: LoadedGame) -> Card:
    name = game.store.seats.get(review.seat_id).name if review.seat_id else ""
    return Card(review, game, name, game.store.messages.get(review.message_id) if review.message_id else None)
