"""Mail that belongs to no one seat. However much comes, little goes out."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from parsers.mail import Envelope
from pbp.referee import Referee
from pbp.referee.intake.senders import Sender
from pbp.referee.outgoing import outbox
from pbp.store.messages import Message
from pbp.store.outbox import Purpose

DAY = timedelta(days=1)
ANSWERS_A_DAY = 10


def answer(referee: Referee, message: Message, envelope: Envelope, senders: Sequence[Sender]) -> str:
    """`senders` is empty, or else holds the several games that the address plays in."""
    address, sent, now = envelope.sender, referee.store.outbox, referee.clock()
    if senders:
        left = ANSWERS_A_DAY - sent.count_to_address(address, Purpose.SHRUG, now - DAY) - 1
        if left >= 0:
            games = [referee.store.games.name_of(sender.seat.game_id) for sender in senders if sender.seat]
            words = [referee.say("which_game", games=games), "" if left else referee.say("last_which_game")]
            outbox.mail_outsider(referee, address, outbox.paragraphs(words), message.link)
        return "no game named"
    tell_gm(referee, envelope)
    if (
        envelope.dmarc == "pass"  # else the answer might go to someone whose address was forged
        and not sent.count_to_address(address, Purpose.SHRUG, now - 7 * DAY)
        and sent.count_to_outsiders(now - DAY) < ANSWERS_A_DAY
    ):
        outbox.mail_outsider(referee, address, referee.say("stranger"), message.link)
    return "stranger"


def tell_gm(referee: Referee, envelope: Envelope) -> None:
    """Once a day at most, since it may be a player at a new address."""
    last, now = referee.store.memos.recall("told of stranger"), referee.clock()
    if not last or not timedelta() <= now - datetime.fromisoformat(last) < DAY:
        referee.store.memos.remember("told of stranger", now.isoformat())
        outbox.mail_gm(referee, referee.say("gm_stranger", address=envelope.sender, subject=envelope.subject))
