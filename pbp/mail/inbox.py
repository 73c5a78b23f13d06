"""New mail from the inbox and the spam folder, which are left as they were."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.imapclient import JUNK

from parsers.limits import MAX_MAIL_BYTES
from pbp.mail import idle
from pbp.mail.imap import logged_in, open_folder
from pbp.mail.oauth import Tokens
from pbp.mail.settings import NO_SPAM_FOLDER, ImapSettings
from pbp.mail.trouble import MailTrouble

BATCH_MAILS = 200
BATCH_BYTES = MAX_MAIL_BYTES
SPAM_NAMES = {"junk", "spam", "junk email", "junk e-mail", "bulk", "bulk mail"}


@dataclass(frozen=True)
class Arrival:
    uid: str
    """A digest of the mail, which outlasts a renumbered mailbox or a move between folders."""
    at: datetime
    raw: bytes = field(repr=False)
    oversize: bool = False
    """If so, `raw` holds only the headers."""


@dataclass(frozen=True)
class Batch:
    arrivals: list[Arrival]
    cursor: str
    """Where to go on from, once these arrivals are stored."""


class Listed(NamedTuple):
    number: int
    """IMAP's UID, which holds only within one folder and one UIDVALIDITY."""
    at: datetime
    size: int


class Inbox:
    def __init__(self, imap: ImapSettings, tokens: Tokens | None = None) -> None:
        self._imap = imap
        self._tokens = tokens

    def read(self, cursor: str, since: datetime | None = None) -> Iterator[Batch]:
        """Yield the mail after `cursor` ("" is the start) in one or more batches, less any before `since`.

        Each call connects anew, since an open connection can miss mail that has just been delivered.
        """
        places: dict[str, list[int]] = json.loads(cursor or "{}")
        yielded = False
        with logged_in(self._imap, self._tokens) as client:
            # Spam first: a mail moved to the inbox in mid-read is then found in one or the other.
            for folder in (*self._spam_folders(client), self._imap.folder):
                counters = open_folder(client, self._imap, folder)
                validity = counters[b"UIDVALIDITY"]
                place = f"{self._imap.user}/{folder}"
                known_validity, last = places.get(place, (validity, 0))
                if known_validity != validity:
                    last = 0  # the folder was renumbered
                for arrivals, reached in self._read_folder(client, last, since, counters):
                    places[place] = [validity, reached]
                    yielded = True
                    yield Batch(arrivals, json.dumps(places))
        if not yielded:
            yield Batch([], json.dumps(places))

    def watch(self, on_mail: Callable[[], None], stop: threading.Event) -> None:
        """Call `on_mail` whenever the inbox may have new mail, until `stop`. A hint only: poll as well."""
        idle.watch(self._imap, self._tokens, on_mail, stop)

    def _spam_folders(self, client: IMAPClient) -> list[str]:
        if self._imap.spam_folder:
            return [] if self._imap.spam_folder.lower() == NO_SPAM_FOLDER else [self._imap.spam_folder]
        return [
            name
            for flags, delimiter, name in client.list_folders()
            if b"\\noselect" not in map(bytes.lower, flags)
            and (
                JUNK in flags
                or name.lower().removeprefix(f"inbox{(delimiter or b'').decode()}") in SPAM_NAMES
            )
        ]

    def _read_folder(
        self, client: IMAPClient, last: int, since: datetime | None, counters: dict[bytes, int]
    ) -> Iterator[tuple[list[Arrival], int]]:
        """Yield arrivals from the open folder, each time with the highest number that is done with."""
        if not counters[b"EXISTS"]:
            return
        criteria: list[object] = ["UID", f"{last + 1}:*"]
        if since:
            # SINCE compares dates in the server's zone, so it only narrows the search.
            criteria += ["SINCE", (since - timedelta(days=2)).date()]
        # "n:*" also matches the newest mail when that is below n.
        numbers = sorted(number for number in client.search(criteria) if number > last)
        for start in range(0, len(numbers), BATCH_MAILS):
            listing = self._list(client, numbers[start : start + BATCH_MAILS])
            for group in _by_weight([mail for mail in listing if not since or mail.at >= since]):
                last = group[-1].number
                yield self._download(client, group), last
        if since and (passed := max([counters.get(b"UIDNEXT", 1) - 1, *numbers])) > last:
            yield [], passed

    def _list(self, client: IMAPClient, numbers: list[int]) -> list[Listed]:
        found = self._fetch(client, numbers, "INTERNALDATE", "RFC822.SIZE")
        return [Listed(number, at.astimezone(UTC), size) for number, (at, size) in found.items()]

    def _download(self, client: IMAPClient, group: list[Listed]) -> list[Arrival]:
        oversize = group[0].size > MAX_MAIL_BYTES
        item = "BODY.PEEK[HEADER]" if oversize else "BODY.PEEK[]"
        found = self._fetch(client, [mail.number for mail in group], item)
        arrivals = []
        for mail, (raw,) in zip(group, found.values(), strict=True):
            arrivals.append(Arrival(_digest(raw, mail.at), mail.at, raw, oversize))
        return arrivals

    def _fetch(self, client: IMAPClient, numbers: list[int], *items: str) -> dict[int, list[Any]]:
        """Fetch every item of every mail, or fail: the cursor must not pass a mail that was held back."""
        reply = client.fetch(numbers, items)
        keys = [item.replace(".PEEK", "").encode() for item in items]
        found = {number: [reply.get(number, {}).get(key) for key in keys] for number in numbers}
        if any(None in values for values in found.values()):
            raise MailTrouble(f"{self._imap.title} listed a mail and then withheld it; this usually passes")
        return found


def _digest(raw: bytes, at: datetime) -> str:
    """A server's Received header sets a mail apart, and lasts even if a restored mailbox has new times."""
    stamped = b"\nReceived:" in b"\n" + raw[: max(raw.find(b"\r\n\r\n"), 0)]
    return hashlib.sha256(raw if stamped else b"%d %b" % (at.timestamp(), raw)).hexdigest()


def _by_weight(listing: list[Listed]) -> Iterator[list[Listed]]:
    """Split a listing into groups that are light enough to hold in memory. An oversize mail is alone."""
    group: list[Listed] = []
    weight = 0
    for mail in listing:
        if group and weight + mail.size > BATCH_BYTES:
            yield group
            group, weight = [], 0
        group.append(mail)
        weight += mail.size
    if group:
        yield group
