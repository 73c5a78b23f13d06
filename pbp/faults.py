"""Logs a bug without leaking a game."""

import logging
import traceback

log = logging.getLogger("pbp")


def log_fault(what: str, fault: BaseException) -> None:
    """An exception's message may quote a role or an order, so only its type and its place are logged."""
    log.error("%s: %s\n%s", what, type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__)))
