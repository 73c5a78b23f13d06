"""The real daemon, with mail servers and a forum of its own on loopback, and a clock that is set by hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Self

from parsers.roster import Entrant
from pbp import boards
from pbp.clock import SetClock
from pbp.config import load_config
from pbp.daemon import Daemon
from pbp.referee.game.loaded import LoadedGame, find_game
from pbp.referee.gm.new_game import Plan, create_game
from pbp.rehearsal.board import StandInBoard
from pbp.rehearsal.board.message_pages import StandInMessage
from pbp.rehearsal.letters import TRUSTED_SERVER, address_of, parse, write_mail
from pbp.rehearsal.mail_servers import MailServers
from pbp.store import OWNER_ONLY

START = datetime(2030, 1, 7, 18, tzinfo=UTC)
ADDRESS, GM_ADDRESS = "game@pbp.example", "gm@pbp.example"
GM, GM_ACCOUNT = "the GM", "Host"
NAME = "Demo"


class World:
    """Use it in a `with`. `settings` are config values by section, over those that reach its own servers.

    Without `mail`, there is only the forum, and the GM is reached there too.
    """

    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, Mapping[str, object]] = {},
        start: datetime = START,
        *,
        mail: bool = True,
    ) -> None:
        self.config_path = folder / "config.ini"
        self.clock = SetClock(start)
        self._settings, self.has_mail = settings, mail
        self._numbers = count(1)
        # Every run deals the same roles, so what holds once holds each time.
        self._secrets = (sha256(b"world %d" % number).digest() for number in count())
        self._mailboxes: defaultdict[str, list[bytes]] = defaultdict(list)
        self._sorted = 0

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if self.has_mail:
                self.servers = stack.enter_context(MailServers(ADDRESS, now=self.clock))
            self.board = stack.enter_context(StandInBoard(self.clock))
            self._write_config()
            self.restart()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.referee.store.close()
        self._stack.close()

    def restart(self) -> None:
        """A new daemon, which knows only what is in the config and the database."""
        self.config = load_config(self.config_path)
        self.referee = self.config.open_referee(self.clock)
        self.referee.new_secret = lambda: next(self._secrets)
        self.daemon = Daemon(self.config, self.referee)

    def create(self, plan: Plan, players: Sequence[str] = (), *, in_thread: bool = True) -> None:
        for name in players:
            self.board.add_user(name)
        entrants = (Entrant(n, address_of(n), n) if self.has_mail else Entrant(n) for n in players)
        plan = replace(plan, roster=[*plan.roster, *entrants])
        if in_thread:
            plan = boards.with_thread(self.referee, self.config, plan, self.board.thread_url)
        create_game(self.referee, plan)
        self.daemon.catch_up()

    def game(self, name: str = NAME) -> LoadedGame:
        return LoadedGame(self.referee, find_game(self.referee, name))

    def mail(
        self, name: str, text: str, answering: bytes | None = None, *, dmarc: str = "pass", subject: str = ""
    ) -> None:
        """Delivers it to the game's mailbox. The daemon has yet to read it."""
        unique = str(next(self._numbers))
        self.servers.deliver(
            write_mail(_address(name), ADDRESS, text, unique, answering, dmarc=dmarc, subject=subject)
        )

    def mailbox(self, name: str) -> list[bytes]:
        """All that SMTP has taken for a player, or for `GM`."""
        arrived = self.servers.received[self._sorted :]
        self._sorted += len(arrived)
        for delivery in arrived:
            self._mailboxes[delivery.recipient].append(delivery.raw)
        return self._mailboxes[_address(name)]

    def last_mail(self, name: str) -> EmailMessage:
        return parse(self.mailbox(name)[-1])

    def pm(
        self, name: str, text: str, answering: StandInMessage | None = None, *, subject: str = "Hello"
    ) -> str:
        """A reply quotes what it answers. The daemon has yet to read it."""
        if answering is None:
            return self.board.pm_as(_account(name), text, subject)
        quoting = f'[quote="{answering.author}"]{answering.text}[/quote]\n{text}'
        return self.board.pm_as(_account(name), quoting, f"Re: {answering.subject}", reply_to=answering.id)

    def pms(self, name: str) -> list[StandInMessage]:
        return self.board.pms_to(_account(name))

    def subjects(self, name: str) -> Iterator[tuple[int, str]]:
        """Of what somebody has been sent in private, each with its place. The newest comes first."""
        if not self.has_mail:
            return reversed(list(enumerate(pm.subject for pm in self.pms(name))))
        mails = self.mailbox(name)
        return ((place, parse(mails[place])["Subject"]) for place in reversed(range(len(mails))))

    def write(self, name: str, text: str, answering: int | None = None) -> None:
        """In private, by mail if there is any. `answering` is a place in `subjects`."""
        if self.has_mail:
            self.mail(name, text, None if answering is None else self.mailbox(name)[answering])
        else:
            self.pm(name, text, None if answering is None else self.pms(name)[answering])

    def pass_time(self, **length: float) -> None:
        self.clock.now += timedelta(**length)
        self.daemon.catch_up()

    def run_until(self, moment: datetime) -> None:
        """Stops wherever the referee has something to do on the way."""
        self.daemon.catch_up()
        while (wake_at := self.referee.store.games.next_wake(self.clock.now)) and wake_at < moment:
            self.clock.now = wake_at
            self.daemon.catch_up()
        self.clock.now = max(moment, self.clock.now)
        self.daemon.catch_up()

    def run_to_close(self, name: str = NAME) -> None:
        """Until the phase has closed, and the two servers' clocks must agree that it has."""
        game = self.game(name)
        self.run_until((game.closes_at or game.now) + self.referee.settings.clock_slack)

    def _write_config(self) -> None:
        forum = self.board.settings
        sections: dict[str, dict[str, object]] = {
            "forum": {"url": forum.url, "user": forum.user, "password": forum.password},
            "desk": {"port": 0},
        }
        sections["forum"] |= {"pause_seconds": 0, "form_wait_seconds": 0, "flood_seconds": 0}
        if self.has_mail:
            imap, smtp = self.servers.imap, self.servers.smtp
            sections |= {
                "mail": {"address": ADDRESS, "gm_address": GM_ADDRESS, "trusted_server": TRUSTED_SERVER},
                "imap": {"host": imap.host, "port": imap.port, "security": "none", "password": imap.password},
                "smtp": {"host": smtp.host, "port": smtp.port, "security": "none"},
            }
            sections["mail"] |= {"per_minute": 10_000, "per_day": 100_000}
        else:
            sections["forum"]["gm_account"] = GM_ACCOUNT
        lines = []
        for section in dict.fromkeys([*sections, *self._settings]):
            keys = sections.get(section, {}) | dict(self._settings.get(section, {}))
            lines += [f"[{section}]", *(f"{key} = {value}" for key, value in keys.items()), ""]
        self.config_path.touch(OWNER_ONLY)
        self.config_path.write_text("\n".join(lines), encoding="utf-8")


def _address(name: str) -> str:
    return GM_ADDRESS if name == GM else address_of(name)


def _account(name: str) -> str:
    return GM_ACCOUNT if name == GM else name
