"""Messages that belong to no one seat. However many come, little goes out."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from parsers.forums import PrivateMessage
from parsers.mail import Envelope
from pbp.referee import Referee
from pbp.referee.game.keys import tags_of
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import letters
from pbp.referee.intake.senders import Sender
from pbp.referee.outgoing import outbox
from pbp.store.messages import Message
from pbp.store.outbox import Purpose
from pbp.store.seats import Standing

DAY = timedelta(days=1)
ANSWERS_A_DAY = 10
FORMER_PLAYER = "former player"


def answer(referee: Referee, message: Message, envelope: Envelope, senders: Sequence[Sender]) -> str:
    """`senders` is empty, or else holds the several games that the address plays in."""
    if senders:
        return _ask_which_game(referee, message, senders)
    if _is_from_its_address(referee, envelope) and _take_from_former_player(referee, message):
        return FORMER_PLAYER
    tell_gm(referee, envelope)
    if envelope.dmarc == "pass":  # else the answer might go to someone whose address was forged
        _turn_away(referee, message, "stranger")
    return "stranger"


def answer_pm(referee: Referee, message: Message, pm: PrivateMessage, senders: Sequence[Sender]) -> str:
    if senders:
        return _ask_which_game(referee, message, senders)
    if _take_from_former_player(referee, message):
        return FORMER_PLAYER
    _tell_gm_today(referee, "gm_stranger_by_pm", name=pm.author, subject=pm.subject, number=message.id)
    _turn_away(referee, message, "stranger_by_pm")
    return "stranger"


def tell_gm(referee: Referee, envelope: Envelope) -> None:
    _tell_gm_today(referee, "gm_stranger", address=envelope.sender, subject=envelope.subject)


def _is_from_its_address(referee: Referee, envelope: Envelope) -> bool:
    answered = (referee.store.outbox.with_tag(str(tag)) for tag in tags_of(envelope))
    is_reply = any(mail and mail.recipient == envelope.sender for mail in answered)
    return envelope.dmarc == "pass" or (is_reply and envelope.dmarc != "fail")


def _take_from_former_player(referee: Referee, message: Message) -> bool:
    """Whether its sender was removed or replaced. Their words are then a letter, whatever they say."""
    last = referee.store.outbox.last_to_a_seat_at(message.sender)
    seat = referee.store.seats.get(last.seat_id) if last else None
    if seat is None or not (seat.standing is Standing.REMOVED or seat.taken_over_by):
        return False
    letters.take_after_leaving(LoadedGame.load(referee, seat.game_id), seat, message)
    return True


def _tell_gm_today(referee: Referee, macro: str, **facts: object) -> None:
    """Once a day at most, since it may be a player at a new address."""
    last, now = referee.store.memos.recall("told of stranger"), referee.clock()
    if not last or not timedelta() <= now - datetime.fromisoformat(last) < DAY:
        referee.store.memos.remember("told of stranger", now.isoformat())
        outbox.write_to_gm(referee, referee.say(macro, **facts))


def _ask_which_game(referee: Referee, message: Message, senders: Sequence[Sender]) -> str:
    asked = referee.store.outbox.count_to_address(message.sender, Purpose.SHRUG, referee.clock() - DAY)
    if (left := ANSWERS_A_DAY - asked - 1) >= 0:
        games = [referee.store.games.name_of(sender.seat.game_id) for sender in senders if sender.seat]
        words = [referee.say("which_game", games=games), "" if left else referee.say("last_which_game")]
        outbox.write_to_outsider(referee, message.sender, outbox.paragraphs(words), message)
    return "no game named"


def _turn_away(referee: Referee, message: Message, macro: str) -> None:
    sent, now = referee.store.outbox, referee.clock()
    if (
        not sent.count_to_address(message.sender, Purpose.SHRUG, now - 7 * DAY)
        and sent.count_to_outsiders(now - DAY) < ANSWERS_A_DAY
    ):
        outbox.write_to_outsider(referee, message.sender, referee.say(macro), message)
