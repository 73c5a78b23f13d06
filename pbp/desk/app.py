"""Puts the desk's pages together."""

import mimetypes
import sqlite3

from flask import Flask, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from engines.contract import Engine
from engines.events import PUBLIC
from pbp.desk import (
    LARGEST_REQUEST,
    deliveries,
    display,
    games,
    guard,
    health,
    home,
    letters,
    messages,
    new_game,
    powers,
    queue,
    seats,
    secrecy,
    turn,
)
from pbp.desk.context import REFUSALS, Desk, Page, referee
from pbp.faults import log_fault
from pbp.store.outbox import ON_TRIAL
from pbp.texts import BUILT_IN
from pbp.texts.macros import COMPILED, counted, listed


class RowNumber(IntegerConverter):
    """No larger than SQLite can take."""

    regex = "[0-9]{1,15}"


def create_app(desk: Desk) -> Flask:
    # Windows' registry may call these plain text, which a browser would then refuse.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, template_folder=BUILT_IN / "desk", static_folder=BUILT_IN / "desk" / "static")
    app.extensions["desk"] = desk
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.url_map.converters["int"] = RowNumber
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
        "bytecode_cache": COMPILED,
    }
    app.jinja_env.filters |= {"counted": counted, "listed": listed, **display.FILTERS}
    app.jinja_env.globals["count_reviews"] = lambda: len(referee().store.reviews.waiting_for_gm())
    app.jinja_env.globals["count_letters"] = lambda: len(referee().store.letters.open())
    app.jinja_env.globals |= {
        "asked_for": secrecy.asked_for,
        "asking_for": secrecy.asking_for,
        "PUBLIC": PUBLIC,
        "ON_TRIAL": ON_TRIAL,
    }
    app.jinja_env.tests["drawn"] = lambda engine: type(engine).picture is not Engine.picture
    guard.keep_sessions(app, desk)
    for module in (
        guard,
        health,
        home,
        queue,
        letters,
        messages,
        games,
        seats,
        powers,
        deliveries,
        new_game,
        turn,
    ):
        app.register_blueprint(module.pages)
    app.register_error_handler(Exception, _error_page)
    return app


def _error_page(fault: Exception) -> Page:
    """Flask's own handler would log the exception's message, which may quote a role."""
    if isinstance(fault, HTTPException):
        return render_template(
            "error.html", kind=fault.code, limit=request.max_content_length
        ), fault.code or 400
    if isinstance(fault, REFUSALS):
        return render_template("error.html", kind="refused", why=str(fault)), 422
    if isinstance(fault, sqlite3.OperationalError):
        return render_template("error.html", kind="database", why=str(fault)), 503
    log_fault("a page of the desk failed", fault)
    return render_template("error.html", kind=500), 500
