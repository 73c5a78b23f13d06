"""Every game at a glance, and what needs the GM now. It shows no secrets."""

from flask import Blueprint, render_template

from pbp.catalog import find_engine
from pbp.desk.context import referee, this_desk
from pbp.desk.health import health_of
from pbp.referee.game.loaded import LoadedGame

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    store = referee().store
    games = [LoadedGame(referee(), record) for record in store.games.running()]
    return render_template(
        "home.html",
        games=sorted(games, key=lambda game: (game.record.paused_at is not None, game.phase.deadline)),
        finished=[(record, find_engine(record.engine).title) for record in store.games.finished()],
        waiting=store.reviews.waiting_for_gm(),
        health=health_of(this_desk()),
        now=referee().clock(),
    )
