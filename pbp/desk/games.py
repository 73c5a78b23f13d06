"""A game's own pages: how it stands, its history, its log, its map and the preview of its next result."""

from flask import Blueprint, abort, render_template
from werkzeug import Response

from engines.events import GM
from pbp.desk.context import play_of, png, referee
from pbp.problem import Problem
from pbp.referee import delivery, notices, rulings
from pbp.referee.overview import status_of
from pbp.referee.play import Play
from pbp.referee.powers import phases
from pbp.store.moves import Answer, Decree, Move, Orders
from pbp.store.records import Matter

pages = Blueprint("games", __name__, url_prefix="/games/<int:game_id>")


@pages.get("")
def game(game_id: int) -> str:
    play = play_of(game_id)
    seats = [] if play.game.over or play.in_signup else play.seats()
    return render_template(
        "game.html",
        play=play,
        status=status_of(play.referee, play.game),
        bulletin=notices.bulletin(play),
        last=next(reversed(play.past_phases()), None),
        standing={seat.name: play.show("standing", seat.name) for seat in seats},
        overview=play.show("overview", GM),
        failed=[letter for letter in delivery.failed(play.referee) if letter.game_id == game_id],
    )


@pages.get("/history")
def history(game_id: int) -> str:
    play = play_of(game_id)
    resolved = play.store.phases.all("game_id = ? AND resolved_at NOT NULL ORDER BY id DESC", game_id)
    return render_template("history.html", play=play, phases=resolved)


@pages.get("/history/<int:phase_id>")
def phase(game_id: int, phase_id: int) -> str:
    play, then = play_of(game_id), play_of(game_id)
    then.phase = play.store.phases.first("id = ? AND game_id = ?", phase_id, game_id) or abort(404)
    inputs = play.store.inputs.all("phase_id = ? ORDER BY at, id", phase_id)
    # An answer to a ruling is shown with its question, among the reviews.
    entered = [entry for entry in inputs if not isinstance(entry.move, Answer)]
    return render_template(
        "phase.html",
        play=play,
        phase=then.phase,
        moves=[(entry, type(entry.move).__name__.lower(), _in_words(then, entry.move)) for entry in entered],
        reviews=play.store.reviews.all("phase_id = ? AND +closed_at NOT NULL ORDER BY id", phase_id),
    )


@pages.get("/log")
def log(game_id: int) -> str:
    play = play_of(game_id)
    acts = play.store.acts.all("game_id = ? ORDER BY id DESC", game_id)
    return render_template("log.html", play=play, acts=acts)


@pages.get("/preview")
def preview(game_id: int) -> str:
    # Loaded under the lock, so that the approval that is offered is for the result that is shown.
    with referee().store.transaction():
        play = play_of(game_id)
        approvals = [review for review in play.open_reviews() if review.matter is Matter.APPROVAL]
        try:
            trial = phases.preview(play)
        except Problem as problem:
            return render_template("preview.html", play=play, obstacle=str(problem))
    return render_template("preview.html", play=play, preview=trial, approvals=approvals)


@pages.get("/map.png")
def whole_map(game_id: int) -> Response:
    return png(rulings.picture_for_rulings(play_of(game_id)))


def _in_words(play: Play, move: Move) -> str:
    if isinstance(move, Orders):
        return play.in_words(play.seat(move.seat), move.orders)
    return rulings.in_words(move.ruling, rulings.effects_grammar(play)) if isinstance(move, Decree) else ""
