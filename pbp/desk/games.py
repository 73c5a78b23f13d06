"""A game's own pages: how it stands, its history, its log, its map and the preview of its next result."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from engines.events import GM, Audience
from pbp.chronicle.export import export_game
from pbp.desk.context import download, game_of, png, referee
from pbp.desk.seats import flags_of
from pbp.desk.secrecy import asked_for
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.overview import status_of
from pbp.referee.gm.powers import phases
from pbp.referee.orders import rulings, stakes
from pbp.referee.outgoing import notices, outbox
from pbp.store.moves import Answer, Decree, Move, Orders
from pbp.store.reviews import ReviewKind

pages = Blueprint("games", __name__, url_prefix="/games/<int:game_id>")


@pages.get("", endpoint="game")
def standing(game_id: int) -> str:
    game = game_of(game_id)
    seats = game.seats() if game.rulebook.has_secrets and not game.over else []
    return render_template(
        "game.html",
        game=game,
        status=status_of(game.referee, game.record),
        bulletin=notices.bulletin(game),
        last=next(reversed(game.past_phases()), None),
        standing={seat.name: game.show("standing", seat.name) for seat in seats},
        flags=flags_of(game),
        holding=stakes.pressing_reviews(game) if game.phase.hold == "reviews" else [],
        overview=game.show("overview", GM),
        unsent=sum(letter.game_id == game_id for letter in game.store.outbox.failed()),
        winner=game.engine.facts(game.state)["winner"] if game.over and not game.signup else "none",
    )


@pages.get("/history")
def history(game_id: int) -> str:
    game = game_of(game_id)
    resolved = game.store.phases.resolved(game_id)[::-1]
    return render_template("history.html", game=game, phases=resolved)


@pages.get("/history/<int:phase_id>")
def phase(game_id: int, phase_id: int) -> str:
    game, then = game_of(game_id), game_of(game_id)
    record = game.store.phases.find(phase_id)
    if record is None or record.game_id != game_id:
        abort(404)
    then.phase = game.upgraded(record)
    replayable = record.resolved_at and not record.ended_by_gm and record.version == game.engine.version
    inputs = sorted(then.inputs(), key=lambda entry: entry.at)
    # An answer to a ruling is shown with its question, among the reviews.
    entered = [entry for entry in inputs if not isinstance(entry.move, Answer)]
    return render_template(
        "phase.html",
        game=game,
        phase=then.phase,
        moves=[(entry, type(entry.move).__name__.lower(), _in_words(then, entry.move)) for entry in entered],
        reviews=game.store.reviews.closed_in(phase_id),
        replayable=replayable,
        told=_told_in_private(then) if replayable and (asked_for("account") or asked_for("results")) else {},
        GM=GM,
    )


@pages.get("/log")
def log(game_id: int) -> str:
    game = game_of(game_id)
    acts = game.store.acts.of_game(game_id)[::-1]
    return render_template("log.html", game=game, acts=acts)


@pages.get("/preview")
def preview(game_id: int) -> str:
    # Loaded under the lock, so that the approval that is offered is for the result that is shown.
    with referee().store.transaction():
        game = game_of(game_id)
        approvals = [review for review in game.open_reviews() if review.kind is ReviewKind.APPROVAL]
        try:
            trial = phases.preview(game)
        except Problem as problem:
            return render_template("preview.html", game=game, obstacle=str(problem))
    return render_template("preview.html", game=game, preview=trial, approvals=approvals)


@pages.post("/chronicle")
def chronicle(game_id: int) -> Response:
    with TemporaryDirectory() as folder:
        written = export_game(referee(), game_of(game_id).name, Path(folder))
        path = written.json if "record" in request.form else written.page
        return download(path.read_bytes(), path.name)


@pages.get("/map.png")
def whole_map(game_id: int) -> Response:
    return png(rulings.picture_for_rulings(game_of(game_id)))


@pages.app_template_test()
def closed(game: LoadedGame) -> bool:
    """Whether its phase takes no more orders."""
    return game.closes_at is not None and game.closes_at <= game.now


def _told_in_private(then: LoadedGame) -> dict[Audience, str]:
    """It is not stored by itself, but under the same rules a phase resolves the same way again."""
    events = then.outcome().events
    readers: list[Audience] = [GM, *(seat.name for seat in then.store.seats.by_name(then.id))]
    told = {one: outbox.paragraphs(then.tell(e.note) for e in events if e.to == one) for one in readers}
    return {reader: words for reader, words in told.items() if words}


def _in_words(game: LoadedGame, move: Move) -> str:
    if isinstance(move, Orders):
        return game.in_words(game.seat(move.seat), move.orders)
    return rulings.in_words(move.ruling, rulings.effects_grammar(game)) if isinstance(move, Decree) else ""
