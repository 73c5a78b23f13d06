"""A mail's bytes in; who sent it and what they wrote themself out."""

from parsers.mail.envelope import Envelope, read_envelope
from parsers.mail.reader import Mail, read_mail
from parsers.mail.subjects import bare_subject, is_reply

__all__ = ["Envelope", "Mail", "bare_subject", "is_reply", "read_envelope", "read_mail"]
