"""IMAP IDLE: the server's hint that mail has come."""

import logging
import threading
import time
from collections.abc import Callable

from imapclient import IMAPClient

from pbp.mail.imap import logged_in, open_folder
from pbp.mail.oauth import Tokens
from pbp.mail.settings import ImapSettings
from pbp.mail.trouble import MailTrouble

log = logging.getLogger(__name__)

LISTEN_SECONDS = 0.5
RENEW_SECONDS = 240  # routers forget a silent connection long before IMAP's 29 minutes
FIRST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 300


def watch(
    imap: ImapSettings, tokens: Tokens | None, on_mail: Callable[[], None], stop: threading.Event
) -> None:
    # A stalled server can block a read for the whole timeout, and stopping must not wait for that.
    listener = threading.Thread(
        target=_keep_listening, args=(imap, tokens, on_mail, stop), name="imap-idle", daemon=True
    )
    listener.start()
    stop.wait()
    listener.join(2 * LISTEN_SECONDS)


def _keep_listening(
    imap: ImapSettings, tokens: Tokens | None, on_mail: Callable[[], None], stop: threading.Event
) -> None:
    pause = FIRST_PAUSE_SECONDS
    while not stop.is_set():
        began = time.monotonic()
        try:
            with logged_in(imap, tokens) as client:
                if not client.has_capability("IDLE"):
                    log.info("%s has no IDLE, so mail is found by polling alone", imap.title)
                    return
                open_folder(client, imap, imap.folder)
                _listen(client, on_mail, stop)
        except MailTrouble as trouble:
            log.debug("IDLE broke off: %s", trouble)  # polling meets the same trouble, and reports it
        if time.monotonic() - began > RENEW_SECONDS:
            pause = FIRST_PAUSE_SECONDS
        stop.wait(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def _listen(client: IMAPClient, on_mail: Callable[[], None], stop: threading.Event) -> None:
    while not stop.is_set():
        client.idle()
        news = True  # mail may have come while we weren't listening
        renew_at = time.monotonic() + RENEW_SECONDS
        while (asked := time.monotonic()) < renew_at:
            if stop.is_set():
                return
            if news:
                on_mail()
            replies = client.idle_check(LISTEN_SECONDS)
            news = any(b"EXISTS" in reply for reply in replies)
            if not replies and time.monotonic() - asked < LISTEN_SECONDS / 2:
                # This is all that imapclient shows of a closed connection. Ending IDLE finds out for sure.
                stop.wait(LISTEN_SECONDS)
                break
        client.idle_done()
