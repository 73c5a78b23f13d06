"""Many games of Trekongedommer in one database, and their players' mail."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from parsers.roster import Entrant
from pbp.catalog import find_engine
from pbp.clock import SetClock
from pbp.config import load_config
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.outgoing import mail_delivery
from pbp.referee.tick import tick
from pbp.rehearsal.letters import TRUSTED_SERVER, write_mail

ADDRESS = "game@pbp.example"
PLAYERS = find_engine("trekongedommer").cast.players
BY_NIGHT = (
    "kill {}",
    "Tonight I kill {}.",
    "protect {} please",
    "I'll guard {} tonight",
    "Hi,\n\nI'd like to investigate {}.\n\nCheers",
    "Stone 1: Protect - me\nStone 2: Scan - {}",
)
BY_DAY = ("vote {}", "Can't reach the forum from here. I vote for {}", "Hi! My vote is {}. Thanks")
REPLIES = 0.7


@dataclass(frozen=True)
class Order:
    sender: str
    raw: bytes


def write_config(folder, imap, smtp_port=1):
    path = folder / "config.ini"
    path.write_text(
        f"""
        [mail]
        address = {ADDRESS}
        gm_address = gm@pbp.example
        trusted_server = {TRUSTED_SERVER}
        per_minute = 10000
        per_day = 100000
        [imap]
        host = {imap.host}
        port = {imap.port}
        password = {imap.password}
        security = none
        [smtp]
        host = {imap.host}
        port = {smtp_port}
        security = none
        [desk]
        port = 0
        """,
        encoding="utf-8",
    )
    return load_config(path)


def open_games(config, number):
    """They opened an hour ago, half by day and half by night, and their notices have gone out."""
    referee = config.open_referee(SetClock(datetime.now(UTC) - timedelta(hours=1)))
    with referee.store.transaction():
        for game in range(number):
            roster = [Entrant(name, f"{name.lower()}.{game}@players.example") for name in PLAYERS]
            rules = {"first_phase": "night" if game % 2 else "day", "hammer": "no"}
            create_game(referee, Plan(f"Game {game}", "trekongedommer", roster, rules=rules))
        for letter in referee.store.outbox.unsent():
            referee.store.outbox.update(letter, sent_at=referee.clock())
    tick(referee)
    return referee


def write_orders(referee, number):
    """From seats in any sequence, each once before any twice. Most are replies that quote the notice."""
    chance, store, numbers = Random(1), referee.store, count()
    seats = store.seats.all()
    chance.shuffle(seats)
    orders = []
    for seat in (seats * 2)[:number]:
        notice = store.outbox.latest_to_seat(seat.id, 1)[0]
        wordings = BY_NIGHT if store.phases.get(notice.phase_id).name.startswith("Night") else BY_DAY
        target = chance.choice([name for name in PLAYERS if name != seat.name])
        text = chance.choice(wordings).format(chance.choice([target, target.lower()]))
        answering = mail_delivery.as_mail(referee, notice) if chance.random() < REPLIES else None
        orders.append(
            Order(seat.address, write_mail(seat.address, ADDRESS, text, f"{next(numbers)}", answering))
        )
    return orders
