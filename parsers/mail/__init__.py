"""A mail's bytes in; who sent it and what they wrote themself out."""

from parsers.mail.attachments import Attachment
from parsers.mail.bounces import Bounce
from parsers.mail.envelope import Envelope, read_envelope
from parsers.mail.reader import Mail, attachment_bytes, read_mail
from parsers.mail.subjects import bare_subject, is_reply

__all__ = [
    "Attachment",
    "Bounce",
    "Envelope",
    "Mail",
    "attachment_bytes",
    "bare_subject",
    "is_reply",
    "read_envelope",
    "read_mail",
]
