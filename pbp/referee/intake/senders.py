"""Who a mail is from. `From` alone proves nothing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import msgspec

from parsers.mail import Envelope
from pbp.referee import Referee
from pbp.referee.game.keys import gm_key, tags_of
from pbp.referee.game.loaded import LoadedGame
from pbp.store.messages import Message
from pbp.store.outbox import Outgoing
from pbp.store.seats import Seat


@dataclass(frozen=True)
class Sender:
    seat: Seat | None
    """None for the GM."""
    authentic: bool
    answered: Outgoing | None = None
    """Our message that this one replies to."""


def identify(referee: Referee, envelope: Envelope) -> list[Sender]:
    """Nobody, one sender, or one for each game that the address plays in."""
    store = referee.store
    own = store.seats.at_address(envelope.sender)
    for tag in tags_of(envelope):
        seat = next((seat for seat in own if seat.key == tag.key), None)
        seat = seat or store.seats.with_key(tag.key)
        if seat is None and (
            envelope.sender not in referee.settings.gm_addresses or tag.key != gm_key(referee)
        ):
            continue
        if seat and seat.address != envelope.sender:
            # A player who holds another's key speaks for their own seat, and must not be shown to its owner.
            if theirs := [other for other in own if other.game_id == seat.game_id]:
                return [Sender(theirs[0], envelope.dmarc == "pass")]
            return [Sender(seat, authentic=False)]
        return [Sender(seat, envelope.dmarc != "fail", store.outbox.with_tag(str(tag)))]
    live = [seat for seat in own if not is_over(referee, seat.game_id)]
    if not live and envelope.sender in referee.settings.gm_addresses:
        return [Sender(None, envelope.dmarc == "pass")]
    return [Sender(seat, envelope.dmarc == "pass") for seat in live or own[-1:]]


def is_over(referee: Referee, game_id: int) -> bool:
    """A game that can't be loaded is taken to be running, so that its mail goes to no other."""
    with suppress(ValueError, KeyError, TypeError, msgspec.DecodeError):
        return referee.store.games.get(game_id).over
    return False


def is_too_old(game: LoadedGame, message: Message) -> bool:
    return message.at < game.record.created_at - timedelta(minutes=1)


def in_the_named_game(referee: Referee, text: str, senders: Sequence[Sender]) -> list[Sender]:
    if len(senders) < 2:
        return list(senders)
    named = [s for s in senders if s.seat and names_game(text, referee.store.games.name_of(s.seat.game_id))]
    return named if len(named) == 1 else list(senders)


def names_game(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text, re.IGNORECASE))
