"""Tries each thing that the daemon will need, and says in plain words what is wrong."""

import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from parsers.mail import Envelope, read_envelope
from pbp import boards
from pbp.config import Config, board_name
from pbp.config.overrides import check_overrides
from pbp.daemon.mail_jobs import tokens_for
from pbp.forums.board import Board
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import PasswordRefused
from pbp.mail.compose import compose
from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.sources.private_messages import gm_accounts
from pbp.texts.macros import counted

CLOCKS_APART = timedelta(minutes=2)
POLL_SECONDS = 5
PMS, REPLY = "Private messages", "Your reply"


@dataclass(frozen=True)
class Finding:
    what: str
    good: bool
    words: str
    warns: bool = False


class Checkup:
    def __init__(self, config: Config, referee: Referee, wait_seconds: float) -> None:
        self._config, self._referee, self._wait_seconds = config, referee, wait_seconds
        self._tokens = tokens_for(config, referee)
        self._inbox = Inbox(config.imap, self._tokens)
        self._cursor = self._pm_cursor = self._message_id = ""
        self._boards: dict[ForumSettings, Board] = {}
        self._reached: dict[ForumSettings, None] = {}

    def findings(self, threads: list[str]) -> Iterator[Finding]:
        if self._config.has_mailbox:
            yield from self._try_mail()
        for url in dict.fromkeys(threads):
            yield _find(url, partial(self._visit_thread, url))
        for forum in self._config.forums:
            if forum not in self._boards:
                yield _find(forum.url, partial(self._visit, forum, None))
        for forum in self._reached:
            yield from self._try_messages(forum)
        if overrides := self._config.overrides:
            yield from _templates(overrides)

    def _try_mail(self) -> Iterator[Finding]:
        yield (reading := _find("IMAP", self._log_in))
        yield (sending := _find("SMTP", self._mail_ourselves))
        if reading.good and sending.good:
            yield _find("Delivery", self._await_mail)
        if sending.good and self._config.mail.gm_addresses:
            yield _find("Your address", self._mail_gm)

    def _try_messages(self, forum: ForumSettings) -> Iterator[Finding]:
        """With no GM there, the bot writes to itself, and a game can do without."""
        board, gms = self._boards[forum], gm_accounts(self._referee, board_name(forum))
        if not gms:
            if board.has_messages():
                found = _find(PMS, partial(self._send_pm, board, ""))
                yield found if found.good else replace(found, good=True, warns=True)
            return
        for gm in gms:
            yield (found := _find(f"{PMS} to {gm.user}", partial(self._send_pm, board, gm.user)))
        if found.good:
            yield self._await_reply(board)

    def _send_pm(self, board: Board, to: str) -> str:
        user_id = board.user_id(to) if to else ""
        if user_id is None:
            raise Problem(f'The forum has no member called "{to}". Mend gm_account.')
        self._pm_cursor = self._pm_cursor or board.inbox_end()
        found = board.check_messages("A test from pbp check", str(self._referee.say("check_pm")), user_id)
        return " ".join([*found, *["Please reply to it now."] * bool(to and self._wait_seconds)])

    def _await_reply(self, board: Board) -> Finding:
        give_up, cursor = time.monotonic() + self._wait_seconds, self._pm_cursor
        self._pm_cursor = ""
        try:
            while not (arrived := board.read_messages(cursor).messages) and time.monotonic() < give_up:
                time.sleep(min(POLL_SECONDS, self._wait_seconds))
        except Problem as problem:
            return Finding(REPLY, False, str(problem))
        if arrived:
            return Finding(REPLY, True, f"A private message from {arrived[0].author} arrived.")
        words = f"None came within {self._wait_seconds:g} seconds. For more time to write one, use --wait."
        return Finding(REPLY, True, words, warns=True)

    def _log_in(self) -> str:
        for batch in self._inbox.read("", since=self._referee.clock()):
            self._cursor = batch.cursor
        return f"Logged in to {self._config.imap.host} as {self._config.imap.user}."

    def _mail_ourselves(self) -> str:
        mail = self._config.mail
        # Sent to a plus address if replies will be, which shows that the provider takes them.
        recipient = mail.address.replace("@", "+check@") if mail.plus_addresses else mail.address
        self._message_id = self._send(recipient)
        return f"{self._config.smtp.host} took a mail to {recipient}."

    def _mail_gm(self) -> str:
        addresses = self._config.mail.gm_addresses
        for address in addresses:
            self._send(address)
        return f"Sent a mail to {', '.join(addresses)}. See that it arrives, and not as spam."

    def _send(self, recipient: str) -> str:
        mail = self._config.mail
        message_id = f"<check-{secrets.token_hex(8)}@{mail.address.partition('@')[2]}>"
        raw = compose(
            sender=mail.address,
            sender_name=mail.name,
            recipient=recipient,
            reply_to="",
            subject="pbp check",
            text=self._referee.say("check_mail").unescape(),
            message_id=message_id,
            date=self._referee.clock(),
            answer=False,
        )
        with Courier(self._config.smtp, self._tokens) as courier:
            courier.send(mail.address, recipient, raw)
        return message_id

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

    def _visit_thread(self, url: str) -> str:
        return self._visit(boards.settings_for(self._config, url), url)

    def _visit(self, settings: ForumSettings, url: str | None) -> str:
        """One client a board, so that a wrong password is tried once."""
        if settings not in self._boards:
            self._boards[settings] = Board(settings, self._referee.clock)
        try:
            found = self._boards[settings].check(url)
        except PasswordRefused:
            boards.note_password(self._referee, settings, refused=True)
            raise
        boards.note_password(self._referee, settings, refused=False)
        self._reached[settings] = None
        return " ".join(found)


def _templates(folder: Path) -> Iterator[Finding]:
    try:
        found = check_overrides(folder)
    except Problem as problem:
        yield Finding("Templates", False, str(problem))
    else:
        yield Finding("Templates", True, f"Yours replace {counted(found.replaced, 'text')}.")
        yield from (Finding("Templates", True, warning, warns=True) for warning in found.warnings)


def _find(what: str, attempt: Callable[[], str]) -> Finding:
    try:
        return Finding(what, True, attempt())
    except Problem as problem:
        return Finding(what, False, str(problem))
