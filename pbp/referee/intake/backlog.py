"""Takes a backlog's mails through their first steps together.

One step done for twenty mails in a row stays in the processor's cache, and so takes less time.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from parsers.mail import Mail
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import player_mail, players
from pbp.referee.intake.senders import Sender, identify
from pbp.referee.intake.understanding import Reader
from pbp.store.messages import Message

AT_ONCE = 32


@dataclass
class Prepared:
    """What is known of a message before its turn."""

    reader: Reader = field(default_factory=Reader)
    senders: Sequence[Sender] = ()
    game: LoadedGame | None = None


def in_turn(
    referee: Referee, messages: Sequence[Message], mails: Mapping[int, Mail], reader: Reader
) -> Iterator[tuple[Message, Prepared]]:
    """Under the lock. Each message must be dealt with before the next is asked for."""
    at = 0
    while at < len(messages):
        ahead = messages[at : at + AT_ONCE]
        ready = _prepare(referee, ahead, mails) if len(ahead) > 1 else []
        yield from zip(ahead, ready or [Prepared(reader)], strict=False)
        at += len(ready) or 1


def _prepare(referee: Referee, messages: Sequence[Message], mails: Mapping[int, Mail]) -> list[Prepared]:
    """The first few, as far as none can bear on another."""
    senders, ready = list[Sender](), list[Prepared]()
    with _leaving_faults():
        senders.extend(_unrelated_senders(referee, messages, mails))
    seats = [sender.seat for sender in senders if sender.seat]
    with _leaving_faults():
        for sender, seat in zip(senders, seats, strict=True):
            game = LoadedGame.load(referee, seat.game_id)
            if game.takes_newcomers:  # anyone's mail may be an application to it
                break
            ready.append(Prepared(senders=[sender], game=game))
    for message, seat, one in zip(messages, seats, ready, strict=False):
        with _leaving_faults():
            assert one.game
            said = player_mail.said_in(mails[message.id], seat, one.senders[0])
            players.read_ahead(one.game, seat, message, said, one.reader)
    return ready


@contextmanager
def _leaving_faults() -> Iterator[None]:
    """A message's fault is met again in its turn, which sets it aside. The disk's is not its own."""
    try:
        yield
    except sqlite3.OperationalError:
        raise
    except Exception:
        return


def _unrelated_senders(
    referee: Referee, messages: Sequence[Message], mails: Mapping[int, Mail]
) -> Iterator[Sender]:
    """Each is a player, with an address and a game that no other of them has."""
    addresses, games = set[str](), set[int]()
    for message in messages:
        mail = mails.get(message.id)
        if not mail or message.oversize or mail.envelope.automatic or mail.envelope.sender in addresses:
            return
        senders = identify(referee, mail.envelope)
        if len(senders) != 1 or not (seat := senders[0].seat) or seat.game_id in games:
            return
        addresses.add(mail.envelope.sender)
        games.add(seat.game_id)
        yield senders[0]
