"""Puts the desk's pages together."""

import sqlite3

from flask import Flask, render_template
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from engines.contract import Engine
from pbp.desk import (
    LARGEST_REQUEST,
    deliveries,
    display,
    games,
    guard,
    health,
    home,
    new_game,
    powers,
    queue,
    seats,
)
from pbp.desk.context import REFUSALS, Desk, Page, referee
from pbp.faults import log_fault
from pbp.texts import BUILT_IN
from pbp.texts.macros import counted, listed


class RowNumber(IntegerConverter):
    """No larger than SQLite can take."""

    regex = "[0-9]{1,15}"


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__, template_folder=BUILT_IN / "desk", static_folder=BUILT_IN / "desk" / "static")
    app.extensions["desk"] = desk
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.url_map.converters["int"] = RowNumber
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters |= {"counted": counted, "listed": listed, **display.FILTERS}
    app.jinja_env.globals["count_reviews"] = lambda: len(referee().store.reviews.waiting_for_gm())
    app.jinja_env.tests["drawn"] = lambda engine: type(engine).picture is not Engine.picture
    guard.keep_sessions(app, desk)
    for module in guard, health, home, queue, games, seats, powers, deliveries, new_game:
        app.register_blueprint(module.pages)
    app.register_error_handler(Exception, _error_page)
    return app


def _error_page(fault: Exception) -> Page:
    """Flask's own handler would log the exception's message, which may quote a role."""
    if isinstance(fault, HTTPException):
        return render_template("error.html", kind=fault.code, limit=LARGEST_REQUEST), fault.code or 400
    if isinstance(fault, REFUSALS):
        return render_template("error.html", kind="refused", why=str(fault)), 422
    if isinstance(fault, sqlite3.OperationalError):
        return render_template("error.html", kind="database", why=str(fault)), 503
    log_fault("a page of the desk failed", fault)
    return render_template("error.html", kind=500), 500
