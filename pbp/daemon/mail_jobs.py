"""Mail in and mail out."""

import sqlite3
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from pbp.config import Config
from pbp.daemon.disk_warning import DiskWarning
from pbp.faults import log
from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.mail.oauth import Tokens
from pbp.mail.trouble import Deferred, MailTrouble, Undeliverable
from pbp.referee import Referee, sources
from pbp.referee.outgoing import delivery, mail_delivery
from pbp.referee.outgoing.outbox import RANKS
from pbp.referee.sources import inbox
from pbp.store.outbox import Outgoing, Purpose

AT_ONCE = 20
"""Few, so that a new result doesn't wait behind a long run of receipts."""
FIRST_REST, LONGEST_REST = timedelta(seconds=30), timedelta(minutes=10)
"""After trouble with the server. Providers lock an account that keeps trying a refused login."""
KEPT_FOR_RESULTS = 0.2
"""The share of the daily cap that receipts may not use."""


def tokens_for(config: Config, referee: Referee) -> Tokens | None:
    store, memo = referee.store, "oauth refresh token"

    def remember(token: str) -> None:
        with suppress(sqlite3.OperationalError):  # it still serves from memory, and the next one is stored
            store.memos.remember(memo, token)

    return Tokens(config.oauth, store.memos.recall(memo), remember) if config.oauth else None


class MailJobs:
    def __init__(self, config: Config, referee: Referee, stopping: threading.Event) -> None:
        self._config, self._referee, self._stopping = config, referee, stopping
        self._tokens = tokens_for(config, referee)
        self.inbox = Inbox(config.imap, self._tokens)
        self._disk_warning = DiskWarning(config, referee, self._tokens)
        self._failed_at: datetime | None = None
        self._rest = timedelta()
        self._unnoted: Outgoing | None = None
        """A mail that has gone, though the store doesn't say so yet."""
        self._capped = False

    def read(self) -> bool:
        """Stores all new mail. Returns whether there was any."""
        with self._disk_warning.if_unwritable():
            return self._read()

    def send(self) -> bool:
        """Sends what is due, within the provider's limits. Returns whether any went."""
        self._note_sent()  # on a full disk this fails, and so the same mail isn't sent over and over
        if self._failed_at and timedelta() <= self._referee.clock() - self._failed_at < self._rest:
            return False
        try:
            return self._send()
        except sqlite3.OperationalError:
            self._take_a_rest()
            raise

    def _read(self) -> bool:
        referee, began, found = self._referee, self._referee.clock(), False
        cursor = referee.store.sources.named(sources.INBOX).cursor
        try:
            for batch in self.inbox.read(cursor, since=self._since()):
                if batch.cursor != cursor or batch.arrivals:
                    inbox.receive_mail(referee, batch.arrivals, batch.cursor)
                found |= bool(batch.arrivals)
                if self._stopping.is_set():
                    return found
        except MailTrouble as trouble:
            sources.note_failure(referee, sources.INBOX, str(trouble))
        else:
            sources.note_success(referee, sources.INBOX, read_from=began)
        return found

    def _send(self) -> bool:
        referee, sent = self._referee, False
        if not (letters := self._next_letters()):
            return False
        try:
            with Courier(self._config.smtp, self._tokens) as courier:
                while letters and not self._stopping.is_set():
                    for letter in letters:
                        sent |= not self._stopping.is_set() and self._send_one(courier, letter)
                    letters = self._next_letters()
        except MailTrouble as trouble:
            sources.note_failure(referee, sources.SENDING, str(trouble))
            self._take_a_rest()
        else:
            sources.note_success(referee, sources.SENDING)
        return sent

    def _send_one(self, courier: Courier, letter: Outgoing) -> bool:
        """It is marked as sent only afterwards. A crash in between repeats it, with the same Message-ID."""
        referee = self._referee
        if not referee.store.outbox.is_still_wanted(letter):
            return False  # the GM has just rolled it back, or given the seat to another
        try:
            courier.send(referee.settings.address, letter.recipient, mail_delivery.as_mail(referee, letter))
        except Undeliverable as trouble:
            mail_delivery.note_undeliverable(referee, letter, str(trouble))
        except Deferred as trouble:
            mail_delivery.note_deferred(referee, letter, str(trouble))
        except MailTrouble as trouble:
            # Put off even when the fault seems the server's, in case it is this one mail that trips it.
            delivery.note_failed(referee, letter, str(trouble), 2 * max(self._rest, FIRST_REST))
            raise
        else:
            self._unnoted, self._rest = letter, timedelta()
            self._note_sent()
        return letter.sent_at is not None

    def _note_sent(self) -> None:
        if self._unnoted:
            delivery.note_sent(self._referee, self._unnoted)
            self._unnoted = None

    def _take_a_rest(self) -> None:
        self._failed_at = self._referee.clock()
        self._rest = min(max(2 * self._rest, FIRST_REST), LONGEST_REST)

    def _next_letters(self) -> Sequence[Outgoing]:
        referee, limits = self._referee, self._config.mail
        letters = mail_delivery.due(referee, AT_ONCE)
        if not letters:
            self._capped = False
            return []
        this_minute = limits.per_minute - mail_delivery.sent_within(referee, timedelta(minutes=1))
        today = limits.per_day - mail_delivery.sent_within(referee, timedelta(days=1))
        for_all = today - int(limits.per_day * KEPT_FOR_RESULTS)
        allowed = [
            letter
            for place, letter in enumerate(letters)
            if place < (today if letter.rank <= RANKS[Purpose.GM] else for_all)
        ]
        if not allowed and not self._capped:
            self._capped = True
            log.warning("Mail waits, since the last 24 hours have used up [mail] per_day.")
        return allowed[: max(this_minute, 0)]

    def _since(self) -> datetime:
        """Mail from before the first game is somebody's old mail, and is left alone."""
        first = self._referee.store.games.oldest()
        return (first.created_at if first else self._referee.clock()) - timedelta(minutes=1)
