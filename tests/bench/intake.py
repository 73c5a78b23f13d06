"""From Dovecot to committed orders and queued receipts, against the least that any program must do."""

import email
import email.policy
import tempfile
import threading
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

from imapclient import IMAPClient

from pbp.daemon.mail_jobs import MailJobs
from pbp.referee.tick import tick
from pbp.store.outbox import Purpose
from tests.bench import every_game, games
from tests.servers.dovecot import Dovecot

GAMES, MANY, FEW = 300, 5000, 500
RUNS = 5


def measure():
    # Each order for every kind was tried alone, so a seat's earlier ones may yet have it refused.
    one_kind, every_kind = measure_with(games, refused=0), measure_with(every_game, refused=0.01)
    return one_kind | {"every_kind_over_floor": every_kind["intake_over_floor"]}


def measure_with(games_of, refused):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Dovecot(games.ADDRESS) as full,
        Dovecot(games.ADDRESS) as light,
    ):
        config = games.write_config(Path(scratch), full.imap)
        referee = games_of.open_games(config, GAMES)
        mails = [order.raw for order in games_of.write_orders(referee, MANY)]
        full.deliver_many(mails)
        light.deliver_many(mails[:FEW])
        for server in full, light:
            floor_seconds(server.imap)  # Dovecot indexes a mailbox on its first reading.
        floor, many, few = [], [], []
        for _ in range(RUNS):
            floor.append(floor_seconds(full.imap))
            many.append(intake_seconds(referee, config, MANY, refused))
            few.append(intake_seconds(referee, replace(config, imap=light.imap), FEW, refused))
    return {
        "floor_s": median(floor),
        "intake_s": median(many),
        "intake_over_floor": median(many) / median(floor),
        "intake_growth": median(many) / median(few),
    }


def floor_seconds(imap):
    began = time.perf_counter()
    with IMAPClient(imap.host, imap.port, ssl=False) as client:
        client.login(imap.user, imap.password)
        client.select_folder("INBOX", readonly=True)
        numbers = client.search()
        for start in range(0, len(numbers), 200):
            for fetched in client.fetch(numbers[start : start + 200], ["BODY.PEEK[]"]).values():
                email.message_from_bytes(fetched[b"BODY[]"], policy=email.policy.default)
    return time.perf_counter() - began


def intake_seconds(original, config, expected, refused):
    """The daemon's own two steps, on a fresh copy of the database."""
    with tempfile.TemporaryDirectory() as scratch:
        config = replace(config, folder=Path(scratch))
        original.store.back_up(config.database)
        referee = config.open_referee()
        began = time.perf_counter()
        MailJobs(config, referee, threading.Event()).read()
        tick(referee)
        seconds = time.perf_counter() - began
        check(original.store, referee.store, expected, refused)
        referee.store.close()
    return seconds


def check(before, after, expected, refused):
    receipts = sum(row.purpose is Purpose.RECEIPT for row in after.outbox.after(before.outbox.last_id()))
    outcomes = Counter(message.outcome for message in after.messages.all()[before.messages.count() :])
    assert receipts == outcomes["counted"] + outcomes["refused"] == expected, (receipts, outcomes)
    assert after.inputs.count() - before.inputs.count() == outcomes["counted"] >= (1 - refused) * expected, (
        outcomes
    )
