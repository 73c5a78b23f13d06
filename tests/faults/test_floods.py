"""Mail that nobody meant: programs that answer everything, a stranger's flood, and an old mailbox."""

from datetime import timedelta

import pytest

from pbp.referee.intake.strangers import ANSWERS_A_DAY
from pbp.referee.outgoing.receipts import DAILY_LIMITS
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.world import ADDRESS, GM
from pbp.store.outbox import Purpose
from tests.players import PLAYERS, fact
from tests.servers.dovecot import needs_dovecot


@needs_dovecot
def test_auto_responders_that_nothing_marks_as_such_fall_silent(day_one):
    """Two players' programs, and the GM's, answer every mail that they get."""
    answered = dict.fromkeys(["Hugo", "Elsa", GM], 0)
    day_one.mail("Hugo", "gm: hello")
    for _ in range(40):
        day_one.until_read()
        day_one.until_sent()
        unanswered = [(name, raw) for name, done in answered.items() for raw in day_one.mailbox(name)[done:]]
        if not unanswered:
            break
        for name, raw in unanswered:
            day_one.mail(name, "Thank you for your message. I am out of the office.", raw)
            answered[name] += 1
    assert unanswered == []
    # Besides its answers, the GM hears of Hugo's letter, and once of each player who has reached a limit.
    assert day_one.count(GM, "A great many messages") == 2
    assert answered.pop(GM) <= DAILY_LIMITS[Purpose.SHRUG] + 3
    assert max(answered.values()) <= DAILY_LIMITS[Purpose.SHRUG] + 2
    assert day_one.referee.store.reviews.count() == 0


@pytest.mark.parametrize(("addresses", "most_answers"), [(1, 1), (1000, ANSWERS_A_DAY)])
@needs_dovecot
def test_a_thousand_mails_from_strangers_bury_no_order_and_flood_nobody(addresses, most_answers, day_one):
    before = len(day_one.servers.received)
    senders = (f"stranger{number % addresses}@elsewhere.example" for number in range(1000))
    flood = [write_mail(sender, ADDRESS, "vote Mira or Mads", str(n)) for n, sender in enumerate(senders)]
    day_one.dovecot.deliver_many(flood, day_one.clock())
    day_one.mail("Hugo", "vote Mira")
    day_one.until_read()
    day_one.until_sent()
    assert fact(day_one, "Hugo.vote") == "Mira"
    answers = [mail for mail in day_one.servers.received[before:] if "stranger" in mail.recipient]
    assert len(answers) <= most_answers
    assert len(day_one.mailbox(GM)) == 1
    assert day_one.referee.store.reviews.count() == 0


@needs_dovecot
def test_an_old_mailbox_is_not_answered_on_the_first_run(rig):
    senders = [address_of("Hugo"), *(f"friend{number}@elsewhere.example" for number in range(200))]
    old = [write_mail(sender, ADDRESS, "vote Mira", "old") for sender in senders]
    rig.dovecot.deliver_many(old, rig.clock() - timedelta(hours=1))
    rig.create()
    rig.start()
    rig.until_read()
    rig.until_sent()
    assert fact(rig, "Hugo.vote") == "none"
    assert sorted(mail.recipient for mail in rig.servers.received) == sorted(map(address_of, PLAYERS))
