"""Auto-responders that don't mark their mail as automatic, told by what they do."""

from datetime import timedelta

from parsers.decisions import sounds_absent
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import allowances
from pbp.store.messages import Medium, Message
from pbp.store.outbox import Outgoing

QUICK = timedelta(minutes=2)
REPLIES_A_DAY, QUICK_REPLIES_A_DAY = 40, 10


def may_be_out_of_office(reply: Message, answered: Outgoing) -> bool:
    return reply.medium is Medium.MAIL and (_is_quick(reply, answered) or sounds_absent(reply.text))


def needs_a_yes_to_relay(case: Case, answered: Outgoing) -> bool:
    """Two programs that answer each other's relayed messages stop here, since neither says yes."""
    game, seat = case.game, case.seat
    too_many = allowances.spend(game, seat, "replies", REPLIES_A_DAY) < 0
    if case.message.medium is Medium.MAIL and _is_quick(case.message, answered):
        too_many |= allowances.spend(game, seat, "quick replies", QUICK_REPLIES_A_DAY) < 0
    return too_many or repeats_itself(case)


def repeats_itself(case: Case) -> bool:
    """The same sentence three times running. A person may well repeat a yes or a short order."""
    game, message = case.game, case.message
    if len(message.text.split()) < 4:
        return False
    return game.store.messages.words_before(message, game.now - allowances.DAY, 2) == [message.text] * 2


def _is_quick(reply: Message, answered: Outgoing) -> bool:
    return reply.at - (answered.sent_at or answered.created_at) < QUICK
