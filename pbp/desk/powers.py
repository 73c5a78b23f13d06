"""The GM's powers. Each has a page that says what it will do, and a form that does it."""

from collections.abc import Callable

from flask import Blueprint, abort, render_template, request, url_for

from parsers.orders.wording import examples
from parsers.times import read_time
from pbp import boards
from pbp.desk.context import REFUSALS, Page, play_of, referee, seat_of, tell, this_desk, typed
from pbp.referee import notices, rulings
from pbp.referee.play import Play, playing
from pbp.referee.powers import orders, phases, require_running, seats, timing
from pbp.store.records import Seat, Standing

pages = Blueprint("powers", __name__, url_prefix="/games/<int:game_id>")

OVER_A_GAME: dict[str, Callable[[Play], str]] = {
    "extend": lambda play: timing.extend(play, typed("until")),
    "pause": timing.pause,
    "resume": timing.resume,
    "resolve": lambda play: timing.resolve_now(play, typed("phase")),
    "go-on": lambda play: timing.resolve_now(play, typed("phase"), go_on=True),
    "rollback": lambda play: phases.roll_back(play, typed("phase"), typed("text")),
    "end": phases.end_game,
    "announce": lambda play: orders.announce(play, typed("text")),
    "rule": lambda play: orders.decree(play, typed("text")),
    "prod": orders.prod,
}
# Each takes the game, the seat's name, and the id of the forum account in the form, if there is one.
OVER_A_SEAT: dict[str, Callable[[Play, str, str], str]] = {
    "order": lambda play, name, _: orders.enter_order(play, name, typed("text")),
    "cancel": lambda play, name, _: orders.cancel_orders(play, name),
    "paste": lambda play, name, _: _paste(play, name),
    "prod": lambda play, name, _: orders.prod(play, name),
    "remove": lambda play, name, _: seats.remove_player(play, name),
    "replace": lambda play, name, account_id: seats.replace_player(
        play, name, typed("newcomer"), typed("address"), typed("account"), account_id
    ),
    "address": lambda play, name, _: seats.change_address(play, name, typed("address")),
    "account": lambda play, name, account_id: seats.change_account(play, name, typed("account"), account_id),
    "renew-key": lambda play, name, _: seats.renew_key(play, name),
}
IN_ANY_PHASE = ("announce", "pause", "resume", "address", "account", "renew-key", "rollback")
"""The rest act only in the phase that their form names. A rollback names the one before, and checks it."""


@pages.get("/do/<power>")
@pages.get("/seats/<int:seat_id>/do/<power>")
def ask(game_id: int, power: str, seat_id: int | None = None) -> str:
    play, seat = _find(game_id, power, seat_id)
    return _form(play, power, seat)


@pages.post("/do/<power>")
@pages.post("/seats/<int:seat_id>/do/<power>")
def use(game_id: int, power: str, seat_id: int | None = None) -> Page:
    before, seat = _find(game_id, power, seat_id)
    try:
        # Before the transaction, so that a slow forum can't hold the database.
        account_id = boards.account_id(referee(), this_desk().config, before.game.thread, typed("account"))
        with playing(referee(), before.game.name) as play:
            if power not in IN_ANY_PHASE:
                require_running(play, typed("phase"))
            outcome = OVER_A_SEAT[power](play, seat.name, account_id) if seat else OVER_A_GAME[power](play)
    except REFUSALS as refusal:
        return _form(play_of(game_id), power, seat, str(refusal)), 422
    return tell(outcome, url_for("seats.seat" if seat else "games.game", game_id=game_id, seat_id=seat_id))


def _find(game_id: int, power: str, seat_id: int | None) -> tuple[Play, Seat | None]:
    if power not in (OVER_A_GAME if seat_id is None else OVER_A_SEAT):
        abort(404)
    play = play_of(game_id)
    return play, None if seat_id is None else seat_of(play, seat_id)


def _form(play: Play, power: str, seat: Seat | None, refusal: str = "") -> str:
    """The phase is the one named by the link or form that led here, even if the game has moved on."""
    facts: dict[str, object] = {"phase": play.phase.name}
    if power == "rollback":
        facts = {"warning": phases.rollback_warning(play), "phase": play.past_phases()[-1].name}
    elif power == "rule":
        facts["effects"] = examples(rulings.effects_grammar(play))
    elif power == "order" and seat:
        facts["examples"] = notices.examples_for(play, seat) if seat in play.seats() else []
    elif power == "replace":
        facts["waiting"] = play.store.seats.all(
            "game_id = ? AND standing = ? ORDER BY id", play.game.id, Standing.WAITING
        )
    facts["phase"] = request.values.get("phase", facts["phase"])
    return render_template("power.html", play=play, power=power, seat=seat, refusal=refusal, **facts)


def _paste(play: Play, name: str) -> str:
    at = read_time(typed("at"), play.now, play.zone, ahead=False) if typed("at") else None
    return orders.paste_post(play, name, typed("text"), at)
