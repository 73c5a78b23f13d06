"""Mail as a player's own program would write it, and as the GM's server would then stamp it."""

import email
import email.policy
import hashlib
import re
from email.message import EmailMessage

TRUSTED_SERVER = "mx.pbp.example"


def address_of(name: str) -> str:
    simple = re.sub("[^a-z0-9]+", ".", name.lower()).strip(".")
    unique = "" if simple == name.lower() else hashlib.sha256(name.encode()).hexdigest()[:6]
    return f"{simple}{unique}@players.example"


def write_mail(
    sender: str,
    recipient: str,
    text: str,
    unique: str,
    answering: bytes | None = None,
    *,
    dmarc: str = "pass",
    subject: str = "",
) -> bytes:
    """With `answering`, it is a reply to that mail, which it quotes."""
    mailbox, _, domain = sender.partition("@")
    mail = EmailMessage(policy=email.policy.SMTP.clone(max_line_length=998))
    mail["Authentication-Results"] = f"{TRUSTED_SERVER}; dmarc={dmarc} header.from={domain}"
    mail["From"], mail["Message-ID"] = sender, f"<{unique}.{mailbox}@{domain}>"
    if answering:
        original = parse(answering)
        mail["To"], mail["Subject"] = original["Reply-To"], f"Re: {original['Subject']}"
        mail["In-Reply-To"] = original["Message-ID"]
        quoted = "".join(f"> {line}\n" for line in text_of(original).splitlines())
        text = f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quoted}"
    else:
        mail["To"], mail["Subject"] = recipient, subject
    mail.set_content(text)
    return bytes(mail)


def parse(raw: bytes) -> EmailMessage:
    return email.message_from_bytes(raw, policy=email.policy.default)


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    assert body
    return str(body.get_content()).replace("\r\n", "\n")
