"""Mail in and mail out."""

import sqlite3
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from pbp.config import Config
from pbp.daemon.disk_warning import DiskWarning
from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.mail.oauth import Tokens
from pbp.mail.trouble import Deferred, MailTrouble, Undeliverable
from pbp.referee import Referee, sources
from pbp.referee.outgoing import daily_cap, delivery, mail_delivery
from pbp.referee.sources import bounces, inbox, sending
from pbp.store.outbox import Outgoing

AT_ONCE = 20
"""Few, so that a new result doesn't wait behind a long run of receipts."""
FIRST_REST, LONGEST_REST = timedelta(seconds=30), timedelta(minutes=10)
"""After trouble with the server. Providers lock an account that keeps trying a refused login."""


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
        self._heeds_retry = False
        self.waits_for_rate = False
        """Whether mail that could go was left for the next minute."""

    def read(self) -> bool:
        """Stores all new mail. Returns whether there was any."""
        with self._disk_warning.if_unwritable():
            return self._read()

    def send(self) -> bool:
        """Sends what is due, within the provider's limits. Returns whether any went."""
        self._note_sent()  # on a full disk this fails, and so the same mail isn't sent over and over
        self.waits_for_rate = False
        if self._is_resting():
            return False
        try:
            return self._send()
        except sqlite3.OperationalError:
            self._take_a_rest(heeds_retry=False)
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
            if not referee.store.messages.any_pending():
                bounces.end_trials(referee, began)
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
            mail_delivery.note_outage(referee, str(trouble))
            self._take_a_rest(heeds_retry=True)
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
            bounces.note_refusal(referee, letter, str(trouble))
        except Deferred as trouble:
            mail_delivery.note_deferred(referee, letter, str(trouble))
        except MailTrouble as trouble:
            # From its second failure it lets the others by, in case this one mail trips the server.
            wait = 2 * max(self._rest, FIRST_REST) if letter.attempts else FIRST_REST
            delivery.note_failed(referee, letter, str(trouble), wait)
            raise
        except Exception as fault:
            delivery.note_damaged(referee, letter.id, fault)
        else:
            self._unnoted, self._rest = letter, timedelta()
            self._note_sent()
            return True
        return False

    def _note_sent(self) -> None:
        if self._unnoted:
            mail_delivery.note_taken(self._referee, self._unnoted)
            self._unnoted = None

    def _take_a_rest(self, *, heeds_retry: bool) -> None:
        """The GM's Retry ends it, unless we could not note that we have tried."""
        self._failed_at, self._heeds_retry = self._referee.clock(), heeds_retry
        self._rest = min(max(2 * self._rest, FIRST_REST), LONGEST_REST)

    def _is_resting(self) -> bool:
        if self._failed_at is None or not timedelta() <= self._referee.clock() - self._failed_at < self._rest:
            return False
        return not (self._heeds_retry and self._referee.store.outbox.is_retry_asked())

    def _next_letters(self) -> Sequence[Outgoing]:
        referee, limits = self._referee, self._config.mail
        letters, capped = daily_cap.within_cap(referee, limits.per_day, AT_ONCE)
        if (capped or not letters) and sending.note_cap(referee, limits.per_day, holds_mail=capped):
            return self._next_letters()  # the word to the GM goes first
        this_minute = max(limits.per_minute - mail_delivery.sent_within(referee, timedelta(minutes=1)), 0)
        self.waits_for_rate = len(letters) > this_minute
        return letters[:this_minute]

    def _since(self) -> datetime:
        """Mail from before the first game is somebody's old mail, and is left alone."""
        first = self._referee.store.games.oldest()
        return (first.created_at if first else self._referee.clock()) - timedelta(minutes=1)
