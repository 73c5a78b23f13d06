"""Puts the desk's pages together."""

from flask import Flask

from pbp.desk.context import Desk


def create_app(desk: Desk) -> Flask:
    return Flask(__name__)
