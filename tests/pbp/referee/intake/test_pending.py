from parsers.limits import MAX_MAIL_BYTES
from pbp.mail.inbox import Arrival
from pbp.referee.intake import pending
from pbp.referee.sources import inbox


def test_heavy_mails_are_read_a_few_at_a_time_and_none_is_left(day):
    heavy = b"Auto-Submitted: auto-replied\n\n" + b"x" * (MAX_MAIL_BYTES * 6 // 10)
    inbox.receive_mail(day.referee, [Arrival(str(n), day.referee.clock(), heavy) for n in range(5)], "")
    assert [pending.read_pending(day.referee) for _ in range(4)] == [2, 2, 1, 0]
