"""What a bounce says: which mail did not arrive, and whether the fault is the address's or our account's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message

from parsers.mail.automatic import is_from_mail_system
from parsers.mail.envelope import MESSAGE_ID, Envelope
from parsers.mail.mime import Headers, header_text, text_of

MAX_REASON_CHARACTERS = 200
MAX_SEARCHED_CHARACTERS = 30_000
MAX_IDS = 50

# How providers say that they will send nothing for the account: Gmail's codes and help pages, Microsoft's
# codes, and then cPanel's and other hosts' words. A recipient's server says none of these about itself.
ACCOUNT_BLOCKED = re.compile(
    r"""(?<![\d.]) (?: 5\.4\.5 | 5\.1\.90 | 5\.7\.(?:23[236]|50[123]|70[58]|750) ) (?!\.?\d)
    | support\.google\.com/(?:mail|a)/answer/(?:69585|22839|166852)\b | limit\ for\ sending
    | bad\ outbound\ sender | \bAS\(4\d{4}\) | submission\ ?quota | RefuseQuota | OutboundSpam
    | max(?:imum)?\ (?:e?mails|defers\ and\ failures)\ per | outgoing\ (?:e?mail|message)s?\ (?:limit|from)
    | allowed\ outgoing\ messages | (?:sending|relay)\ (?:limit|quota)""",
    re.IGNORECASE | re.VERBOSE,
)
GMAIL = "mailer-daemon@googlemail.com"
STILL_TRYING = re.compile(
    r"\b(?:delay(?:ed)?|warning)\b|(?:will|to) (?:keep|continue) (?:on )?(?:re)?trying"
    r"|will be re(?:tried|attempted)",
    re.IGNORECASE,
)
ADDRESS_ALONE = re.compile(r"^ *<?([\w.+=-]++@[\w.-]++)>?:? *$", re.MULTILINE)
SERVERS_REPLY = re.compile(r"\b5\d\d[ -]#?5\.\d+\.\d+.*|\b55\d[ -].*")
RETURNED_MAIL = re.compile(r"^(?:Received|Return-Path|Message-ID|Subject):", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Bounce:
    addresses: tuple[str, ...]
    """Those that it gives up on. Gmail names none when the account has reached its limit."""
    reason: str
    """The server's words on one line, if it gave any."""
    of_account: bool
    """The provider would not send it, whoever it was for."""
    message_ids: tuple[str, ...]
    """All that it mentions, among which are those of the mail that it returns."""


def bounce_of(message: Message, headers: Headers, envelope: Envelope, text: str) -> Bounce | None:
    """None for other mail, and for a warning of delay. `text` is its own words."""
    if not is_from_mail_system(headers, envelope.subject):
        return None
    text = RETURNED_MAIL.split(text[:MAX_SEARCHED_CHARACTERS], maxsplit=1)[0]
    reports = [part for part in message.walk() if part.get_content_type() == "message/delivery-status"]
    delayed, failed = _failures(message)
    if reports:
        if not failed:
            return None
    # With no report for machines, a warning differs from a failure only in its words.
    elif delayed or STILL_TRYING.search(f"{envelope.subject.partition(':')[0]}\n{text[:500]}"):
        return None
    addresses = _tidy(failed or set(ADDRESS_ALONE.findall(text)[:1]))
    diagnosis = " ".join(_diagnosis(reports[0])) if reports else ""
    blocked = ACCOUNT_BLOCKED.search(f"{diagnosis}\n{text}")
    # Gmail words its limit in the account's language, but only that bounce of its names nobody.
    of_account = bool(blocked) or (envelope.sender == GMAIL and not addresses and "@" not in text)
    if not (addresses or of_account):
        return None
    reply = SERVERS_REPLY.search(text)
    reason = header_text(diagnosis or (reply[0] if reply else text if of_account else ""))
    ids = dict.fromkeys([*envelope.references[:MAX_IDS], *_mentioned_ids(message)])
    return Bounce(addresses, reason[:MAX_REASON_CHARACTERS], of_account, tuple(ids)[: 2 * MAX_IDS])


def _failures(message: Message) -> tuple[bool, set[str]]:
    from flufl.bounce import all_failures  # it loads a score of detectors

    try:
        delayed, failed = all_failures(message)
    except Exception:  # they raise whatever a malformed report leads them to
        return False, set()
    return bool(delayed), {address.decode(errors="replace") for address in failed}


def _diagnosis(report: Message) -> Iterator[str]:
    for fields in report.walk():
        status, said = (str(fields.get(name, "")) for name in ("status", "diagnostic-code"))
        yield from filter(None, [status if status not in said else "", said.partition(";")[2] or said])


def _mentioned_ids(message: Message) -> Iterator[str]:
    for part in message.walk():
        texts = [str(part.get(name, "")) for name in ("message-id", "x-original-message-id", "references")]
        if part.get_content_type() in ("text/plain", "text/rfc822-headers"):
            texts.append(text_of(part)[:MAX_SEARCHED_CHARACTERS])
        yield from MESSAGE_ID.findall(" ".join(texts))


def _tidy(addresses: set[str]) -> tuple[str, ...]:
    return tuple(
        sorted({address.lower() for address in addresses if "@" in address and address.isprintable()})
    )
