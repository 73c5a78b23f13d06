"""Shares out [mail] per_day, so that nobody's mail can use up the results' or another's."""

from collections import Counter
from datetime import timedelta

from pbp.referee import Referee
from pbp.referee.outgoing.delivery import LAST_RETRY, load
from pbp.referee.outgoing.outbox import RANKS
from pbp.store.outbox import Outgoing, Purpose, Slip

DAY = timedelta(days=1)
LEAST_SHARE = 4
TO_EVERYONE = (Purpose.NEWS, Purpose.BULLETIN)


def within_cap(referee: Referee, per_day: int, limit: int) -> tuple[list[Outgoing], bool]:
    """The mails to send next, and whether any that are due must wait for the cap."""
    outbox, now = referee.store.outbox, referee.clock()
    spent = outbox.count_mails_sent(now - DAY, now)
    if spent + limit <= per_day // 5:  # too early in the day for any rule to bite
        return load(referee, outbox.mails_due(now, now + 2 * LAST_RETRY, limit)), False
    budget, chosen, waits = _Budget(referee, per_day), list[int](), False
    for slip in outbox.slips_due(now, now + 2 * LAST_RETRY):
        if len(chosen) == limit:
            break
        if budget.allows(slip):
            budget.spend(slip)
            chosen.append(slip.id)
        else:
            waits = True
    return load(referee, chosen), waits


class _Budget:
    """Results may use all of the cap, and the GM's mail all but one round of results.

    Other mail leaves the GM a tenth too. Half of what remains goes to whoever comes first, and the other half
    only to those who have not had their share.
    """

    def __init__(self, referee: Referee, per_day: int) -> None:
        now = referee.clock()
        players = referee.store.outbox.count_mailed_seats()
        self._per_day = per_day
        self._for_gm = per_day - min(max(players, per_day // 10), per_day // 2)
        self._for_all = self._for_gm - per_day // 10
        self._share = max(self._for_all // (players + 1), LEAST_SHARE)
        self._spent = Counter(map(_account, referee.store.outbox.slips_sent(now - DAY, now)))
        self._total = self._spent.total()

    def allows(self, slip: Slip) -> bool:
        if slip.rank <= RANKS[Purpose.NOTICE]:
            return self._total < self._per_day
        if slip.purpose == Purpose.GM:
            ceiling, share = self._for_gm, max(self._share, self._per_day // 5)
        else:
            # One player can prompt news, and it costs a mail for every seat.
            ceiling, share = self._for_all, self._share // 2 if slip.purpose in TO_EVERYONE else self._share
        is_fair = self._total < self._for_all // 2 or self._spent[_account(slip)] < share
        return is_fair and self._total < ceiling

    def spend(self, slip: Slip) -> None:
        self._spent[_account(slip)] += 1
        self._total += 1


def _account(slip: Slip) -> tuple[str, object]:
    """Apart by kind, so that what others send a player can't use up the answers to their own orders."""
    if slip.purpose in TO_EVERYONE:
        return slip.recipient, Purpose.NEWS
    if slip.purpose in (Purpose.LOOKUP, Purpose.SHRUG):
        return slip.recipient, Purpose.SHRUG
    return slip.recipient, (slip.purpose, slip.asks)
