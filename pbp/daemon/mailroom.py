"""Mail in and mail out."""

import threading
from collections.abc import Sequence
from datetime import datetime, timedelta

from pbp.config import Config
from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.mail.oauth import Tokens
from pbp.mail.trouble import Deferred, MailTrouble, Undeliverable
from pbp.referee import Referee, delivery, intake, sources
from pbp.referee.outbox import RANKS
from pbp.store.records import Outgoing, Purpose

AT_ONCE = 20
"""Few, so that a new result doesn't wait behind a long run of receipts."""
AFTER_TROUBLE = timedelta(seconds=30)
KEPT_FOR_RESULTS = 0.2
"""The share of the daily cap that receipts may not use."""


def tokens_for(config: Config, referee: Referee) -> Tokens | None:
    store, memo = referee.store, "oauth refresh token"
    if config.oauth is None:
        return None
    return Tokens(config.oauth, store.recall(memo), lambda token: store.remember(memo, token))


class Mailroom:
    def __init__(self, config: Config, referee: Referee, stopping: threading.Event) -> None:
        self._config, self._referee, self._stopping = config, referee, stopping
        self._tokens = tokens_for(config, referee)
        self.inbox = Inbox(config.imap, self._tokens)
        self._failed_at: datetime | None = None

    def read(self) -> bool:
        """Stores all new mail. Returns whether there was any."""
        referee, began, found = self._referee, self._referee.clock(), False
        cursor = sources.source(referee.store, sources.INBOX).cursor
        try:
            for batch in self.inbox.read(cursor, since=self._since()):
                if batch.cursor != cursor or batch.arrivals:
                    intake.receive_mail(referee, batch.arrivals, batch.cursor)
                found |= bool(batch.arrivals)
                if self._stopping.is_set():
                    return found
        except MailTrouble as trouble:
            sources.note_failure(referee, sources.INBOX, str(trouble))
        else:
            sources.note_success(referee, sources.INBOX, read_from=began)
        return found

    def send(self) -> bool:
        """Sends what is due, within the provider's limits. Returns whether any went."""
        referee, sent = self._referee, False
        resting = self._failed_at and timedelta() <= referee.clock() - self._failed_at < AFTER_TROUBLE
        letters = [] if resting else self._next_letters()
        if not letters:
            return False
        try:
            with Courier(self._config.smtp, self._tokens) as courier:
                while letters and not self._stopping.is_set():
                    for letter in letters:
                        sent |= self._send_one(courier, letter)
                    letters = self._next_letters()
        except MailTrouble as trouble:
            self._failed_at = referee.clock()
            sources.note_failure(referee, sources.SENDING, str(trouble))
        else:
            sources.note_success(referee, sources.SENDING)
        return sent

    def _send_one(self, courier: Courier, letter: Outgoing) -> bool:
        """It is marked as sent only afterwards. A crash in between repeats it, with the same Message-ID."""
        referee = self._referee
        if not referee.store.outbox.count("id = ? AND tag = ?", letter.id, letter.tag):
            return False  # the GM has just rolled it back, or given the seat to another
        try:
            courier.send(referee.office.address, letter.recipient, delivery.as_mail(referee, letter))
        except Undeliverable as trouble:
            delivery.note_undeliverable(referee, letter, str(trouble))
        except MailTrouble as trouble:
            # Put off even when the fault seems the server's, in case it is this one mail that trips it.
            delivery.note_failed(referee, letter, str(trouble))
            if not isinstance(trouble, Deferred):
                raise
        else:
            delivery.note_sent(referee, letter)
        return letter.sent_at is not None

    def _next_letters(self) -> Sequence[Outgoing]:
        referee, limits = self._referee, self._config.mail
        letters = delivery.due(referee, AT_ONCE)
        if not letters:
            return []
        this_minute = limits.per_minute - delivery.sent_within(referee, timedelta(minutes=1))
        today = limits.per_day - delivery.sent_within(referee, timedelta(days=1))
        for_all = today - int(limits.per_day * KEPT_FOR_RESULTS)
        return [
            letter
            for place, letter in enumerate(letters)
            if place < min(this_minute, today if letter.rank <= RANKS[Purpose.GM] else for_all)
        ]

    def _since(self) -> datetime:
        """Mail from before the first game is somebody's old mail, and is left alone."""
        first = self._referee.store.games.first("1 ORDER BY created_at")
        return (first.created_at if first else self._referee.clock()) - timedelta(minutes=1)
