"""What a page can reach while it is being served."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO

from flask import abort, current_app, flash, redirect, request, send_file, session
from werkzeug import Response

from parsers.limits import Unreadable
from pbp.config import Config
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.store.seats import Seat

REFUSALS = (Problem, Unreadable)
LONGEST_OUTCOME = 300
"""It travels in the session's cookie."""

Page = str | tuple[str, int] | Response


@dataclass(frozen=True)
class Desk:
    config: Config
    referee: Referee
    troubles: Callable[[], list[str]]


def this_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


def referee() -> Referee:
    """It logs what is done under the name of whoever has signed in."""
    shared = this_desk().referee
    return shared.acting_as(session.get("co_gm") or shared.settings.gm_address)


def game_of(game_id: int) -> LoadedGame:
    return LoadedGame(referee(), referee().store.games.find(game_id) or abort(404))


def seat_of(game: LoadedGame, seat_id: int) -> Seat:
    seat = game.store.seats.find(seat_id)
    return seat if seat and seat.game_id == game.id else abort(404)


def typed(field: str) -> str:
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def was_shown(reading: str) -> bool:
    """Nothing is saved that the GM has not seen."""
    return "shown" in request.form and typed("shown").split() == reading.split()


def tell(outcome: str, address: str, kind: str = "done") -> Response:
    """Says the outcome on the next page, so that reloading it does nothing twice."""
    if len(outcome) > LONGEST_OUTCOME:
        start = outcome[:LONGEST_OUTCOME]
        outcome = (start.rpartition("\n")[0] or start) + " …"
    flash(outcome, kind)
    return redirect(address, 303)


def download(content: bytes, name: str, picture_type: str | None = None) -> Response:
    """A player may have chosen the bytes and the name, so a browser is told to save all but a picture."""
    answer = send_file(BytesIO(content), picture_type or "application/octet-stream", not picture_type, name)
    answer.headers["Cache-Control"] = "no-store"
    return answer


def png(picture: bytes | None) -> Response:
    return Response(picture or abort(404), mimetype="image/png")
