from functools import partial

import pytest

from parsers.mail import read_mail
from tests.servers import bounces

ADA = "ada@players.example"
SENT = (
    f"From: game@pbp.example\r\nTo: {ADA}\r\nSubject: Night 1 (#key.1)\r\nMessage-ID: <key.1@pbp.example>\r\n"
    "References: <key.1@ref.pbp.example>\r\n\r\nBo says: my sending limit is 5.4.5\r\n"
).encode()


@pytest.mark.parametrize(
    ("bounce", "reason"),
    [
        (bounces.gmail_limit, "a limit for sending"),
        (partial(bounces.gmail_limit, words="Du har nådd grensen. Meldingen ble ikke sendt."), "grensen"),
        (bounces.gmail_block, "5.7.1 Message rejected"),
        (partial(bounces.gmail_block, words="** Письмо заблокировано **"), "69585"),
        (bounces.microsoft_block, "550 5.1.8 Access denied"),
        (partial(bounces.microsoft_block, diagnosis="550 5.7.708 Service unavailable."), "5.7.708"),
        (partial(bounces.microsoft_block, diagnosis="550 5.7.501 Spam abuse detected"), "5.7.501"),
        (bounces.exim_limit, "max emails per hour"),
    ],
)
def test_a_providers_block_blames_no_address_and_tells_which_mail_it_was(bounce, reason):
    mail = read_mail(bounce(SENT))
    assert (mail.envelope.automatic, mail.bounce.of_account, mail.bounced) == (True, True, ())
    assert reason in mail.bounce.reason
    assert any(each.startswith("<key.1@") for each in mail.bounce.message_ids)


@pytest.mark.parametrize(
    "diagnosis",
    [
        "550 5.1.1 No such user",
        "552 5.2.2 The recipient's inbox is over quota",
        "550 5.2.1 The user is receiving mail at a rate limit",
        "550 5.1.10 Recipient not found on 10.5.4.5",
    ],
)
@pytest.mark.parametrize("bounce", [bounces.refused, bounces.microsoft_block])
def test_a_dead_address_is_not_taken_for_a_block_whatever_our_mail_said(bounce, diagnosis):
    mail = read_mail(bounce(SENT, diagnosis))
    assert (mail.bounce.of_account, mail.bounced, mail.bounce.reason) == (False, (ADA,), diagnosis)
