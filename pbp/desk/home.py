"""Every game at a glance, and what needs the GM now. It shows no secrets."""

from flask import Blueprint, render_template

from pbp.catalog import find_engine
from pbp.desk.context import referee, this_desk
from pbp.desk.health import health_of
from pbp.referee import reviews
from pbp.referee.play import Play

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    store = referee().store
    plays = [Play(referee(), game) for game in store.games.all("NOT over")]
    return render_template(
        "home.html",
        plays=sorted(plays, key=lambda play: (play.game.paused_at is not None, play.phase.deadline)),
        finished=[
            (game, find_engine(game.engine).title) for game in store.games.all("over ORDER BY id DESC")
        ],
        waiting=reviews.waiting_for_gm(store),
        health=health_of(this_desk()),
        now=referee().clock(),
    )
