"""The GM's powers. Each has a page that says what it will do, and a form that does it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from flask import Blueprint, abort, g, render_template, request, url_for

from parsers.orders.wording import examples
from parsers.times import read_time
from pbp import boards
from pbp.desk.context import REFUSALS, Page, game_of, referee, seat_of, tell, this_desk, typed, was_shown
from pbp.referee.game.loaded import LoadedGame, locked_game
from pbp.referee.gm.powers import orders, phases, require_running, rollback, seats, teams, timing
from pbp.referee.gm.powers.consequences import foresee
from pbp.referee.intake import letters
from pbp.referee.orders import narration, rulings
from pbp.referee.outgoing import notices
from pbp.store.seats import Seat

pages = Blueprint("powers", __name__, url_prefix="/games/<int:game_id>")

OVER_A_GAME: dict[str, Callable[[LoadedGame], str]] = {
    "extend": lambda game: timing.extend(game, typed("until"), typed("reason")),
    "pause": timing.pause,
    "resume": timing.resume,
    "resolve": lambda game: timing.resolve_now(game, typed("phase")),
    "go-on": lambda game: timing.resolve_now(game, typed("phase"), go_on=True),
    "rollback": lambda game: rollback.roll_back(game, typed("phase"), typed("text")),
    "end": phases.end_game,
    "announce": lambda game: orders.announce(game, typed("text")),
    "rule": lambda game: orders.decree(game, typed("text")),
    "prod": lambda game: orders.prod(game, None, typed("reason")),
    "team-thread": lambda game: (
        teams.set_thread(game, typed("team"), *g.team_thread)
        if typed("url")
        else teams.drop_thread(game, typed("team"))
    ),
}
OVER_A_SEAT: dict[str, Callable[[LoadedGame, str], str]] = {
    "order": lambda game, name: orders.enter_order(game, name, typed("text")),
    "cancel": orders.cancel_orders,
    "paste": lambda game, name: orders.paste_post(game, name, typed("text"), _posted_at(game)),
    "prod": lambda game, name: orders.prod(game, name, typed("reason")),
    "write": lambda game, name: letters.write(game, name, typed("text")),
    "remove": seats.remove_player,
    "replace": lambda game, name: seats.replace_player(
        game, name, typed("newcomer"), typed("address"), typed("account"), g.account_id
    ),
    "address": lambda game, name: seats.change_address(game, name, typed("address")),
    "account": lambda game, name: seats.change_account(game, name, typed("account"), g.account_id),
    "renew-key": seats.renew_key,
}
FORESEEN = ("remove", "cancel", "end", "rollback")
"""Their pages say what else would follow."""
IN_ANY_PHASE = (
    "announce",
    "write",
    "pause",
    "resume",
    "address",
    "account",
    "renew-key",
    "team-thread",
    "rollback",
)
"""The rest act only in the phase that their form names. A rollback names the one before, and checks it."""


@pages.get("/do/<power>")
@pages.get("/seats/<int:seat_id>/do/<power>")
def ask(game_id: int, power: str, seat_id: int | None = None) -> str:
    game, seat = _find(game_id, power, seat_id)
    return _form(game, power, seat)


@pages.post("/do/<power>")
@pages.post("/seats/<int:seat_id>/do/<power>")
def use(game_id: int, power: str, seat_id: int | None = None) -> Page:
    before, seat = _find(game_id, power, seat_id)
    try:
        _ask_the_forum(before, power)
        with locked_game(referee(), before.name) as game:
            if power not in IN_ANY_PHASE:
                require_running(game, typed("phase"))
            if power == "rule" and "shown" in request.form and not was_shown(reading := _try_ruling(game)):
                readers = narration.readers_of_decree(game, typed("text"))
                follows, _ = _foresee(game, power, seat)
                return _form(game, power, seat, reading=reading, readers=readers, follows=follows)
            outcome = _act(game, power, seat)
    except REFUSALS as refusal:
        return _form(game_of(game_id), power, seat, str(refusal)), 422
    return tell(outcome, url_for("seats.seat" if seat else "games.game", game_id=game_id, seat_id=seat_id))


def _find(game_id: int, power: str, seat_id: int | None) -> tuple[LoadedGame, Seat | None]:
    if power not in (OVER_A_GAME if seat_id is None else OVER_A_SEAT):
        abort(404)
    game = game_of(game_id)
    return game, None if seat_id is None else seat_of(game, seat_id)


def _ask_the_forum(game: LoadedGame, power: str) -> None:
    """Before the transaction, so that a slow forum can't hold the database. The powers find it in `g`."""
    g.account_id = boards.account_id(referee(), this_desk().config, game.thread, typed("account"))
    if power == "team-thread" and typed("url"):
        g.team_thread = boards.private_thread(referee(), this_desk().config, game.record, typed("url"))


def _act(game: LoadedGame, power: str, seat: Seat | None) -> str:
    return OVER_A_SEAT[power](game, seat.name) if seat else OVER_A_GAME[power](game)


def _form(game: LoadedGame, power: str, seat: Seat | None, refusal: str = "", **facts: object) -> str:
    """The phase is the one named by the link or form that led here, even if the game has moved on."""
    facts["phase"] = game.phase.name
    if power == "rollback":
        facts |= {"warning": rollback.rollback_warning(game), "phase": game.past_phases()[-1].name}
    elif power == "rule":
        facts["effects"] = examples(rulings.effects_grammar(game))
    elif power == "order" and seat:
        facts["examples"] = notices.examples_for(game, seat) if seat in game.seats() else []
    elif power == "team-thread":
        facts["threads"] = {one.team: one.url for one in game.store.team_threads.of_game(game.id)}
    elif power == "replace":
        facts["waiting"] = game.waiting_list()
    if power in FORESEEN and not refusal:
        facts["follows"], refusal = _foresee(game, power, seat)
    facts["phase"] = request.values.get("phase", facts["phase"])
    return render_template("power.html", game=game, power=power, seat=seat, refusal=refusal, **facts)


def _foresee(game: LoadedGame, power: str, seat: Seat | None) -> tuple[list[str], str]:
    """What else would follow, or else why the power would be refused."""

    def act(tried: LoadedGame) -> str:
        if power == "rollback":
            return rollback.roll_back(tried, tried.past_phases()[-1].name)
        return _act(tried, power, seat)

    try:
        return foresee(replace(game.referee, draws=False), game.name, act), ""
    except REFUSALS as refusal:
        return [], str(refusal)


def _try_ruling(game: LoadedGame) -> str:
    with game.store.trial():
        orders.decree(LoadedGame.load(game.referee, game.id), typed("text"))
    grammar = rulings.effects_grammar(game)
    return rulings.in_words(rulings.read_ruling(game, typed("text"), grammar), grammar)


def _posted_at(game: LoadedGame) -> datetime | None:
    return read_time(typed("at"), game.now, game.zone, ahead=False) if typed("at") else None
