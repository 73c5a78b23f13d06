"""Tries each thing that the daemon will need, and says in plain words what is wrong."""

import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from parsers.mail import Envelope, read_envelope
from pbp import boards
from pbp.config import Config
from pbp.daemon.mailroom import tokens_for
from pbp.forums.board import Board
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import PasswordRefused
from pbp.mail.compose import compose
from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.problem import Problem
from pbp.referee import Referee

CLOCKS_APART = timedelta(minutes=2)


@dataclass(frozen=True)
class Finding:
    what: str
    good: bool
    words: str


class Checkup:
    def __init__(self, config: Config, referee: Referee, wait_seconds: float) -> None:
        self._config, self._referee, self._wait_seconds = config, referee, wait_seconds
        self._tokens = tokens_for(config, referee)
        self._inbox = Inbox(config.imap, self._tokens)
        self._message_id = f"<check-{secrets.token_hex(8)}@{config.mail.address.partition('@')[2]}>"
        self._cursor, self._sent_at = "", referee.clock()

    def findings(self, threads: list[str]) -> Iterator[Finding]:
        yield (reading := _find("IMAP", self._log_in))
        yield (sending := _find("SMTP", self._mail_ourselves))
        if reading.good and sending.good:
            yield _find("Delivery", self._await_mail)
        with_threads = {boards.settings_for(self._config, url): url for url in threads}
        visits = [(boards.settings_for(self._config, url), url) for url in threads]
        visits += [(forum, "") for forum in self._config.forums if forum not in with_threads]
        clients = {settings: Board(settings, self._referee.clock) for settings, _ in visits}
        for settings, url in visits:
            yield _find(url or settings.url, partial(self._visit, clients[settings], settings, url))

    def _log_in(self) -> str:
        for batch in self._inbox.read("", since=self._referee.clock()):
            self._cursor = batch.cursor
        return f"Logged in to {self._config.imap.host} as {self._config.imap.user}."

    def _mail_ourselves(self) -> str:
        mail, self._sent_at = self._config.mail, self._referee.clock()
        # Sent to a plus address if replies will be, which shows that the provider takes them.
        recipient = mail.address.replace("@", "+check@") if mail.plus_addresses else mail.address
        raw = compose(
            sender=mail.address,
            sender_name=mail.name,
            recipient=recipient,
            reply_to="",
            subject="pbp check",
            text=self._referee.say("check_mail").unescape(),
            message_id=self._message_id,
            date=self._sent_at,
            answer=False,
        )
        with Courier(self._config.smtp, self._tokens) as courier:
            courier.send(mail.address, recipient, raw)
        return f"Logged in to {self._config.smtp.host}, and sent a mail to {recipient}."

    def _await_mail(self) -> str:
        give_up = time.monotonic() + self._wait_seconds
        while True:
            for batch in self._inbox.read(self._cursor):
                self._cursor = batch.cursor
                for arrival in batch.arrivals:
                    if self._is_ours(read_envelope(arrival.raw)):
                        return self._judge_arrival(arrival.at - self._referee.clock())
            if time.monotonic() >= give_up:
                cure = " If the provider has no plus addresses, set plus_addresses = no."
                raise Problem(
                    f"The mail did not arrive within {self._wait_seconds:g} seconds. "
                    "Check that [mail] address is the mailbox that [imap] logs in to."
                    + (cure if self._config.mail.plus_addresses else "")
                )
            time.sleep(1)

    def _is_ours(self, envelope: Envelope) -> bool:
        return envelope.message_id == self._message_id or envelope.subject == "pbp check"

    def _judge_arrival(self, ahead: timedelta) -> str:
        if abs(ahead) > CLOCKS_APART:
            minutes = abs(ahead) // timedelta(minutes=1)
            raise Problem(
                f"The mail arrived, but its server's clock is {minutes} minutes from this machine's."
            )
        if not self._config.mail.trusted_server:
            return "The mail arrived. With no trusted_server, players must confirm each fresh mail."
        return "The mail arrived."

    def _visit(self, board: Board, settings: ForumSettings, url: str) -> str:
        try:
            found = board.check(url or None)
        except PasswordRefused:
            boards.note_password(self._referee, settings, refused=True)
            raise
        boards.note_password(self._referee, settings, refused=False)
        return " ".join(found)


def _find(what: str, attempt: Callable[[], str]) -> Finding:
    try:
        return Finding(what, True, attempt())
    except Problem as problem:
        return Finding(what, False, str(problem))
