"""Who sits at a game, and each seat's orders, map and mail."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from pbp.desk.context import REFUSALS, Page, game_of, png, seat_of, typed
from pbp.referee.game.activity import Activity, activity_in, talkers
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake.trial import try_text
from pbp.store.flags import Flag, FlagKind
from pbp.store.messages import Message
from pbp.store.seats import Seat, Standing

LETTERS_A_PAGE = 30

pages = Blueprint("seats", __name__, url_prefix="/games/<int:game_id>/seats")


@pages.get("")
def seats(game_id: int) -> str:
    game = game_of(game_id)
    return render_template("seats.html", game=game, groups=_by_standing(game), activity=_activity(game))


@pages.get("/<int:seat_id>")
def seat(game_id: int, seat_id: int) -> str:
    game = game_of(game_id)
    found = seat_of(game, seat_id)
    in_play = found in game.seats()
    status = game.show("status", found.name) if in_play else ""
    standing = game.show("standing", found.name) if in_play and not game.over else ""
    return render_template(
        "seat.html",
        game=game,
        seat=found,
        in_play=in_play,
        status=status,
        standing=standing,
        activity=_activity(game).get(seat_id),
    )


@pages.get("/<int:seat_id>/mail")
@pages.get("/<int:seat_id>/mail/<int(min=1, max=100000):page>")
def mail(game_id: int, seat_id: int, page: int = 1) -> str:
    """Both directions as one conversation, newest first."""
    game, end = game_of(game_id), page * LETTERS_A_PAGE
    found = seat_of(game, seat_id)
    sent = game.store.outbox.latest_to_seat(seat_id, end + 1)
    received = game.store.messages.latest_from(seat_id, end + 1)
    dated = [(one.created_at, one) for one in sent] + [(one.at, one) for one in received]
    dated.sort(key=lambda pair: pair[0], reverse=True)
    letters = [(at, isinstance(one, Message), one) for at, one in dated[end - LETTERS_A_PAGE : end]]
    return render_template(
        "mail.html", game=game, seat=found, letters=letters, page=page, more=len(dated) > end
    )


@pages.route("/<int:seat_id>/try", methods=["GET", "POST"])
def trial(game_id: int, seat_id: int) -> Page:
    game = game_of(game_id)
    found = seat_of(game, seat_id)
    if request.method != "POST":
        return render_template("trial.html", game=game, seat=found)
    try:
        tried = try_text(game_of(game_id), found.name, typed("text"), in_thread="in_thread" in request.form)
    except REFUSALS as refusal:
        return render_template("trial.html", game=game, seat=found, refusal=str(refusal)), 422
    return render_template("trial.html", game=game, seat=found, trial=tried)


@pages.get("/<int:seat_id>/map.png")
def own_map(game_id: int, seat_id: int) -> Response:
    game = game_of(game_id)
    found = seat_of(game, seat_id)
    return png(game.picture(found.name) if found.standing is Standing.PLAYING else None)


def flags_of(game: LoadedGame) -> list[tuple[Flag, Seat]]:
    """This phase's, and the latest of each player who is still in play and still flagged as inactive."""
    lasting = {seat.id for seat in talkers(game) if seat.prods}
    found: dict[tuple[int, FlagKind], Flag] = {}
    for flag in game.store.flags.of_game(game.id):
        inactive = flag.kind is FlagKind.INACTIVE
        if flag.seat_id in lasting if inactive else flag.phase_id == game.phase.id:
            found.setdefault((flag.seat_id, flag.kind), flag)
    return [(flag, game.store.seats.get(flag.seat_id)) for flag in found.values()]


def _activity(game: LoadedGame) -> dict[int, Activity]:
    return {one.seat.id: one for one in activity_in(game)}


def _by_standing(game: LoadedGame) -> dict[Standing, list[Seat]]:
    """During the sign-up, `JOINING` is kept for those whom the GM has yet to admit."""
    everyone = game.store.seats.by_name(game.id)
    groups = {standing: [seat for seat in everyone if seat.standing is standing] for standing in Standing}
    groups[Standing.WAITING] = game.waiting_list()
    joining = {seat.name: seat for seat in groups[Standing.JOINING]}
    for standing, names in game.rulebook.places(game.state).items():
        groups[standing] = [joining.pop(name) for name in names if name in joining]
    groups[Standing.JOINING] = list(joining.values())
    return groups
