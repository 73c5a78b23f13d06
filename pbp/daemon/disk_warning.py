"""The one mail that doesn't go through the outbox: it says that the outbox can't be written."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from uuid import uuid4

from pbp.config import Config
from pbp.faults import log
from pbp.mail.compose import compose
from pbp.mail.courier import Courier
from pbp.mail.oauth import Tokens
from pbp.mail.trouble import MailTrouble
from pbp.referee import Referee
from pbp.texts.plain import plain

AGAIN_IF_SENT, AGAIN_IF_NOT = timedelta(days=1), timedelta(minutes=10)


class DiskWarning:
    def __init__(self, config: Config, referee: Referee, tokens: Tokens | None) -> None:
        self._config, self._referee, self._tokens = config, referee, tokens
        self._quiet: tuple[datetime, timedelta] | None = None

    @contextmanager
    def if_unwritable(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as fault:
            now = self._referee.clock()
            if self._quiet is None or abs(now - self._quiet[0]) >= self._quiet[1]:
                self._quiet = now, AGAIN_IF_SENT if self._tell_gm(fault, now) else AGAIN_IF_NOT
            raise

    def _tell_gm(self, fault: sqlite3.OperationalError, now: datetime) -> bool:
        settings = self._referee.settings
        database = str(self._config.database.resolve())
        text = plain(self._referee.say("gm_cannot_write", database=database, error=str(fault)))
        compose_for = partial(
            compose,
            sender=settings.address,
            sender_name=settings.name,
            reply_to="",
            subject=text.partition("\n")[0],
            text=text,
            message_id=f"<{uuid4()}@{settings.address.partition('@')[2]}>",
            date=now,
            answer=False,
        )
        try:
            with Courier(self._config.smtp, self._tokens) as courier:
                for address in self._config.mail.gm_addresses:
                    courier.send(settings.address, address, compose_for(recipient=address))
        except MailTrouble as trouble:
            log.warning("the GM could not be told that the database cannot be written: %s", trouble)
            return False
        return True
