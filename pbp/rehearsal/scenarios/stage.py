"""One game with its referee, a simulated clock, and stand-ins for the mailbox and the forum."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

from parsers.forums import Post, PrivateMessage
from parsers.markup import words_of_bbcode
from parsers.roster import Entrant
from pbp.clock import SetClock
from pbp.forums.changes import Change, ThreadRead
from pbp.forums.messages import InboxRead, Sent
from pbp.mail.inbox import Arrival
from pbp.problem import Problem
from pbp.referee import Referee, RefereeSettings, sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.new_game import Plan, Thread, create_game
from pbp.referee.outgoing import delivery, mail_delivery, pm_delivery
from pbp.referee.sources import inbox, private_messages, threads
from pbp.referee.tick import tick
from pbp.rehearsal.letters import TRUSTED_SERVER, address_of, write_mail
from pbp.rehearsal.scenarios.fixed_dice import FixedDice
from pbp.store import Store
from pbp.store.messages import Medium
from pbp.store.outbox import Outgoing
from pbp.texts import Texts
from pbp.texts.plain import plain

START = datetime(2030, 1, 7, 12, tzinfo=UTC)
BOARD = "forum.example"
THREAD = f"https://{BOARD}/viewtopic.php?t=1"
SETTINGS = RefereeSettings(
    address="game@pbp.example",
    gm_address="gm@pbp.example",
    trusted_server=TRUSTED_SERVER,
    clock_slack=timedelta(),
    gather=timedelta(),
)
PUBLIC, GM = "public", "gm"


@dataclass(frozen=True)
class Told:
    reader: str
    """A seat's name, `PUBLIC` or `GM`."""
    letter: Outgoing
    text: str


class Stage:
    def __init__(self, texts: Texts, settings: RefereeSettings = SETTINGS, *, draws: bool = False) -> None:
        self.clock = SetClock(START)
        self.set_rolls: list[tuple[set[str], int]] = []
        self.told: list[Told] = []
        self._mails, self._posts, self._pms = count(1), count(1), count(1)
        self._written = Counter[str]()
        self.referee = Referee(
            Store(),
            self.clock,
            settings,
            texts,
            new_secret=lambda: hashlib.sha256(b"rehearsal").digest(),
            dice=lambda seed: FixedDice(seed, set_rolls=self.set_rolls),
            draws=draws,
        )

    def start(self, game: str, seats: Sequence[str], rules: Mapping[str, str], setup: str | None) -> None:
        roster = [Entrant(name, address_of(name), name, account_id=name) for name in seats]
        thread = Thread(THREAD, can_post=True, end=ThreadRead([], ""), board=BOARD)
        plan = Plan(
            "Rehearsal", game, roster, rules={"count_minutes": "0", **rules}, setup=setup, thread=thread
        )
        create_game(self.referee, plan)
        self.settle()

    @property
    def game(self) -> LoadedGame:
        return LoadedGame.load(self.referee, 1)

    def mail(self, name: str, text: str, answering: Outgoing | None = None, *, forged: bool = False) -> None:
        self.clock.now += timedelta(minutes=1)
        original = mail_delivery.as_mail(self.referee, answering) if answering else None
        # The id is echoed in the receipt, so it must not count other players' mail.
        self._written[name] += 1
        address, dmarc = self.game.seat(name).address, "none" if forged else "pass"
        self.receive(
            write_mail(address, SETTINGS.address, text, f"{self._written[name]}", original, dmarc=dmarc)
        )

    def receive(self, raw: bytes) -> None:
        inbox.receive_mail(self.referee, [Arrival(str(next(self._mails)), self.clock.now, raw)], "")
        self.settle()

    def pm(self, name: str, text: str, answering: Outgoing | None = None) -> None:
        seat = self.game.seat(name)
        subject = f"Re: {pm_delivery.subject_of(answering)}" if answering else ""
        self.receive_pm(seat.forum_account or seat.name, text, user_id=seat.forum_id, subject=subject)

    def receive_pm(self, author: str, text: str, user_id: str = "", **more: Any) -> PrivateMessage:
        """`more` are further fields of the message."""
        self.clock.now += timedelta(minutes=1)
        number = str(next(self._pms))
        pm = PrivateMessage(
            number,
            author,
            user_id or author,
            self.clock.now,
            words=words_of_bbcode(text),
            link=f"pm {number}",
            **more,
        )
        private_messages.receive(self.referee, BOARD, InboxRead([pm], ""))
        self.settle()
        return pm

    def post(self, name: str, text: str) -> None:
        self.clock.now += timedelta(minutes=1)
        seat, number = self.game.seat(name), next(self._posts)
        words, link = words_of_bbcode(text), f"{THREAD}#p{number}"
        self.see(
            Change(
                "new",
                Post(
                    str(number),
                    seat.forum_account or seat.name,
                    seat.forum_id or seat.name,
                    self.clock.now,
                    words=words,
                    link=link,
                ),
            )
        )

    def see(self, *changes: Change) -> None:
        threads.receive(
            self.referee, self.game.record, ThreadRead(list(changes), ""), is_ours=lambda post: False
        )
        self.settle()

    def run_until(self, moment: datetime) -> None:
        """Stops wherever the referee has something to do on the way."""
        while (wake_at := self.game.record.wake_at) and self.clock.now < wake_at < moment:
            self.clock.now = wake_at
            self.settle()
        self.clock.now = max(moment, self.clock.now)
        self.settle()

    def run_to_deadline(self) -> None:
        """If a review holds the phase, that is the end of the hold."""
        game = self.game
        if game.over:
            raise Problem("the game is over, so there is no deadline.")
        self.run_until(game.record.wake_at or game.now if game.phase.due_since else game.phase.deadline)

    def settle(self) -> None:
        """The sources have just been read to their ends. The referee works until it has nothing to do."""
        now, busy = self.clock.now, True
        for name in (
            sources.INBOX,
            sources.inbox_at(BOARD),
            *sources.names_for(self.referee.store, self.game.record),
        ):
            sources.note(self.referee.store, name, read_from=now, reread_from=now)
        while busy:
            busy = tick(self.referee) | self._send()

    def _send(self) -> bool:
        unsent = self.referee.store.outbox.unsent()
        for outgoing in unsent:
            if outgoing.medium is Medium.PM:
                pm_delivery.note_part(
                    self.referee, outgoing, Sent(str(next(self._pms)), "", ""), is_last=True
                )
            else:
                delivery.note_sent(self.referee, outgoing)
            if outgoing.medium is Medium.POST:
                self.told.append(Told(PUBLIC, outgoing, plain(outgoing.body)))
            else:
                reader = self.referee.store.seats.get(outgoing.seat_id).name if outgoing.seat_id else GM
                self.told.append(Told(reader, outgoing, outgoing.body))
        return bool(unsent)
