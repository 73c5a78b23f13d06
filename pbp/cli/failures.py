"""The failures that a user can mend, each as one line."""

import sqlite3

from jinja2 import TemplateError

from parsers.limits import Unreadable
from pbp.problem import Problem
from pbp.texts.plain import printable


def explained(fault: Exception) -> str:
    """Any other is a bug, and is raised again."""
    match fault:
        case Problem() | Unreadable():
            return printable(f"pbp: {fault}")
        case TemplateError():
            return f"pbp: a template is wrong: {fault}. To see where, run: pbp check"
        case OSError():
            return f"pbp: {fault.filename}: {fault.strerror}" if fault.filename else f"pbp: {fault}"
        case sqlite3.OperationalError():
            return f"pbp: the database cannot be used just now: {fault}"
    raise fault
