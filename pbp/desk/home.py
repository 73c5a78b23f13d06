"""Every game at a glance, and what needs the GM now. It shows no secrets."""

from flask import Blueprint, render_template

from pbp.desk.context import referee, this_desk
from pbp.desk.health import health_of
from pbp.desk.loading import load_games
from pbp.desk.seats import flags_of

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    store = referee().store
    loaded = load_games(referee())
    return render_template(
        "home.html",
        games=sorted(
            loaded.running, key=lambda game: (game.record.paused_at is not None, game.phase.deadline)
        ),
        finished=[game for game in reversed(loaded.games.values()) if game.over],
        flags={game.id: flags_of(game) for game in loaded.running},
        broken=loaded.broken,
        waiting=store.reviews.waiting_for_gm(),
        letters=store.letters.open(),
        health=health_of(this_desk(), loaded),
        now=referee().clock(),
    )
