"""What a page can reach while it is being served."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import abort, current_app, flash, redirect, request
from werkzeug import Response

from parsers.limits import Unreadable
from pbp.config import Config
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.play import Play
from pbp.store.records import Seat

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
    return this_desk().referee


def play_of(game_id: int) -> Play:
    return Play(referee(), referee().store.games.first("id = ?", game_id) or abort(404))


def seat_of(play: Play, seat_id: int) -> Seat:
    return play.store.seats.first("id = ? AND game_id = ?", seat_id, play.game.id) or abort(404)


def typed(field: str) -> str:
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def tell(outcome: str, address: str, kind: str = "done") -> Response:
    """Says the outcome on the next page, so that reloading it does nothing twice."""
    flash(outcome if len(outcome) <= LONGEST_OUTCOME else f"{outcome[:LONGEST_OUTCOME]}…", kind)
    return redirect(address, 303)


def png(picture: bytes | None) -> Response:
    return Response(picture or abort(404), mimetype="image/png")
