"""Mail that did not arrive, and who is at fault: the player's address, or our own account.

A provider that blocks the account may still accept each mail, and bounce it a moment later. So a blocked mail
that is sent again stays on trial, and counts as sent only once a read of the inbox has found no bounce.
"""

import re
from datetime import datetime, timedelta

from parsers.mail import Bounce, Mail
from pbp.referee import Referee
from pbp.referee.game.keys import tags_of
from pbp.referee.outgoing import mail_delivery
from pbp.referee.sources import ACCOUNT, sending
from pbp.store.outbox import ON_TRIAL, Outgoing, Purpose

FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=30), timedelta(hours=2)
TRIAL = timedelta(minutes=10)
PROMPT = timedelta(hours=1)
"""A real block comes back in seconds."""
LATELY = timedelta(days=1)
BY_POLICY = re.compile(r"\b5\.7\.\d")
"""The codes for a refusal that is about who sent a mail, or what is in it (RFC 3463)."""
TOO_MANY_FOR_CHANCE = 3
TAG = re.compile(r"[a-z2-7]{12}\.\d+")


def note_bounce(referee: Referee, mail: Mail, at: datetime) -> None:
    """For any automatic mail. `at` is the server's time of it."""
    if (bounce := mail.bounce) is None:
        return
    letter, reason = _returned(referee, mail, bounce), TAG.sub("...", bounce.reason)
    if letter and not _may_be_on_its_way(referee, letter, at):
        return
    if bounce.of_account:
        if mail.envelope.dmarc != "fail" and not referee.store.seats.at_address(mail.envelope.sender):
            _note_block(referee, letter, reason, at)
        return
    if letter and letter.recipient in bounce.addresses:
        if letter.error == ON_TRIAL:
            _count_as_sent(referee, letter)
        referee.store.outbox.update(letter, error=reason if letter.sent_at else letter.error)
        if _is_one_of_many(referee, reason):
            return
    for address in bounce.addresses:
        mail_delivery.flag_address(referee, address, reason)


def note_refusal(referee: Referee, letter: Outgoing, error: str) -> None:
    """The SMTP server has refused it for good, in words that don't blame the account."""
    with referee.store.transaction():
        referee.store.outbox.note_try(letter, error=error, retry_at=None)
        if not _is_one_of_many(referee, error):
            mail_delivery.note_undeliverable(referee, letter, error)


def end_trials(referee: Referee, read_from: datetime) -> None:
    """The inbox has been read from this time on, and all that it held has been dealt with."""
    outbox = referee.store.outbox
    for letter in outbox.on_trial_since(read_from - TRIAL):
        _count_as_sent(referee, letter)
        mail_delivery.clear_address(referee, letter.recipient)
    if not outbox.blocked(referee.clock() - LATELY):
        sending.lower(referee, ACCOUNT, if_quiet_for=TRIAL)


def _returned(referee: Referee, mail: Mail, bounce: Bounce) -> Outgoing | None:
    """Only a mail's recipient knows its tag, so nobody can make another's seem to have bounced."""
    tags = [str(tag) for tag in tags_of(mail.envelope)] + TAG.findall(" ".join(bounce.message_ids).lower())
    letters = filter(None, map(referee.store.outbox.with_tag, dict.fromkeys(tags)))
    return next((letter for letter in letters if letter.recipient and not letter.withdrawn), None)


def _may_be_on_its_way(referee: Referee, letter: Outgoing, at: datetime) -> bool:
    """Otherwise the bounce is for an earlier try."""
    if letter.sent_at or letter.retry_at is None:
        return True
    return at > letter.retry_at - FIRST_WAIT / 2 if letter.error == ON_TRIAL else letter.retry_at <= at


def _note_block(referee: Referee, letter: Outgoing | None, reason: str, at: datetime) -> None:
    if letter:
        blocked = referee.store.outbox.blocked(referee.clock() - LATELY)
        if letter.blocked_at and all(other.recipient == letter.recipient for other in blocked):
            # Twice, while others' mail gets through. It may even be the player who forges the bounces.
            mail_delivery.flag_address(referee, letter.recipient, reason)
        is_prompt = not letter.blocked_at and at - (letter.sent_at or at) < PROMPT
        _send_again_later(referee, letter, reason, stop_clock=is_prompt)
    _raise_alarm(referee, reason, is_known=letter is not None)


def _is_one_of_many(referee: Referee, reason: str) -> bool:
    """No list has every provider's words for a block. If it is, those mails are taken for blocked."""
    if not BY_POLICY.search(reason):
        return False
    store, now = referee.store, referee.clock()
    refused = [each for each in store.outbox.refused(sent_since=now - PROMPT) if BY_POLICY.search(each.error)]
    if len({letter.recipient for letter in refused}) < TOO_MANY_FOR_CHANCE:
        return False
    for letter in refused:
        if letter.sent_at or not (letter.blocked_at and letter.retry_at and letter.retry_at > now):
            _send_again_later(referee, letter, letter.error, stop_clock=True)
            mail_delivery.clear_address(referee, letter.recipient)
    _raise_alarm(referee, reason, is_known=True)
    return True


def _send_again_later(referee: Referee, letter: Outgoing, reason: str, *, stop_clock: bool) -> None:
    store, now = referee.store, referee.clock()
    wait = min(FIRST_WAIT * 2 ** min(letter.attempts, 10), LONGEST_WAIT)
    store.outbox.update(
        letter, sent_at=None, blocked_at=now, retry_at=now + wait, attempts=letter.attempts + 1, error=reason
    )
    if stop_clock and letter.purpose is Purpose.NOTICE:
        store.phases.update(store.phases.get(letter.phase_id), notified=False)


def _count_as_sent(referee: Referee, letter: Outgoing) -> None:
    """Of one that is on trial."""
    store = referee.store
    with store.transaction():
        store.outbox.note_try(letter, sent_at=letter.retry_at, blocked_at=None, withdrawn=False, error="")
        store.games.wake(letter.game_id, referee.clock())


def _raise_alarm(referee: Referee, reason: str, *, is_known: bool) -> None:
    words = referee.say("gm_account_blocked", address=referee.settings.address, reason=reason, known=is_known)
    sending.raise_alarm(referee, ACCOUNT, referee.say("account_blocked", reason=reason).unescape(), words)
