"""Creates a game: all of it, or nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from markupsafe import Markup

from engines.contract import Engine
from engines.table import BadSetup, Table
from parsers.roster import Entrant
from pbp.catalog import default_setup, find_engine
from pbp.forums.changes import ThreadRead
from pbp.problem import Problem
from pbp.referee import Referee, sources
from pbp.referee.game import signup
from pbp.referee.game.house_rules import RefereeRules, read_house_rules
from pbp.referee.game.keys import derive_key
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.schedule import whole_minute
from pbp.referee.outgoing import notices
from pbp.referee.phases import deadlines
from pbp.referee.sources import threads
from pbp.referee.sources.private_messages import gm_accounts, user_id
from pbp.store.games import Game
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Seat
from pbp.texts.plain import plain

_NAME = re.compile(r"\w[\w' .-]{0,39}")


@dataclass(frozen=True)
class Thread:
    url: str
    can_post: bool
    end: ThreadRead
    """The thread's last page. What stands there is not read for orders."""
    board: str = ""
    """Its forum, if the bot can read private messages there."""
    can_lock: bool = False


@dataclass(frozen=True)
class Plan:
    name: str
    game: str
    roster: Sequence[Entrant] = ()
    time_zone: str = "UTC"
    rules: Mapping[str, str] = field(default_factory=dict)
    setup: str | None = None
    thread: Thread | None = None
    signup_until: datetime | None = None
    """If set, anyone may ask to join until then."""


def create_game(referee: Referee, plan: Plan) -> LoadedGame:
    engine, zone = find_engine(plan.game), find_zone(plan.time_zone)
    rules, policy = read_house_rules(engine, plan.rules)
    if plan.setup and plan.setup.strip() and not default_setup(engine):
        raise Problem(f"{engine.title} takes no setup.")
    setup = default_setup(engine) if plan.setup is None else plan.setup
    table = Table([entrant.name for entrant in plan.roster], rules=rules, setup=setup)
    board = plan.thread.board if plan.thread and policy.get("private_messages", True) else ""
    if policy.get("lock_at_night") and not (plan.thread and plan.thread.can_lock):
        raise Problem(
            "lock_at_night needs a thread that the bot has the right to lock. Make it a moderator there."
        )
    with referee.store.transaction():
        _check_name(referee, plan)
        _check_table(engine, table, plan)
        _check_roster(referee, engine, plan, board)
        record = referee.store.games.add(
            Game(
                name=plan.name,
                engine=plan.game,
                version=engine.version,
                time_zone=zone.key,
                thread=plan.thread.url if plan.thread else "",
                can_post=bool(plan.thread and plan.thread.can_post),
                board=board,
                rules=rules,
                policy=policy,
                seed=referee.new_secret(),
                secret=referee.new_secret(),
                created_at=referee.clock(),
            )
        )
        for entrant in plan.roster:
            referee.store.seats.add(_seat(record, entrant))
        if plan.thread:
            threads.receive(referee, record, plan.thread.end, is_ours=lambda post: True)
        game = _open_signup(referee, record, table, plan.signup_until)
        if game.phase.completed_at:
            deadlines.tend(game)
        else:
            notices.send_notices(game, [], {})
        if game.phase.hold == "refused":
            raise Problem(plain(game.phase.hold_text))
        game.wake()
        return game


def preview_of(game: LoadedGame) -> list[Markup]:
    """What the engine offers the GM to read before the start, such as every role mail."""
    stored = msgspec.json.decode(game.store.phases.of_game(game.id)[0].state, type=signup.SignUp)
    return [game.tell(note) for note in game.engine.preview(stored.table)]


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in sorted(available_timezones())}


def find_zone(name: str) -> ZoneInfo:
    zones = _zones()
    key = name.strip().replace(" ", "_").casefold()
    if key in zones:
        return ZoneInfo(zones[key])
    # Etc/GMT+2 lies west of Greenwich, which nobody who types GMT+2 means.
    regional = [zone for zone in zones if "/" in zone and not zone.startswith("etc/")]
    cities = [zone for zone in regional if zone.endswith(f"/{key.rpartition('/')[2]}")]
    likely = [*cities, *get_close_matches(key, regional, n=1, cutoff=0.8), "europe/oslo"]
    raise Problem(f'there is no time zone "{name}". Write it like {zones[likely[0]]}.')


def check_address(referee: Referee, name: str, address: str) -> None:
    if address and address in (referee.settings.address, *referee.settings.gm_addresses):
        whose = "the game's mailbox" if address == referee.settings.address else "your own address as GM"
        raise Problem(f"{name} cannot play from {address}, which is {whose}.")


def check_account(referee: Referee, name: str, board: str, user: str) -> None:
    if user and user in (user_id(referee.store, account) for account in gm_accounts(referee, board)):
        raise Problem(f"{name} cannot play from your own forum account as GM.")


def _check_name(referee: Referee, plan: Plan) -> None:
    if not _NAME.fullmatch(plan.name):
        raise Problem(f'"{plan.name}" cannot name a game. Use up to 40 letters, digits, spaces and dashes.')
    if referee.store.games.named(plan.name):
        raise Problem(f"there is already a game called {plan.name}.")
    if plan.thread and (other := referee.store.games.in_thread(plan.thread.url)):
        raise Problem(f"{other.name} is being played in that thread.")


def _check_table(engine: Engine[Any], table: Table, plan: Plan) -> None:
    for name, value in table.rules.items():
        if name.endswith("_hours") and value == 0:
            raise Problem(f"{name} must be more than 0.")
    try:
        counts = engine.seat_counts(table)
    except BadSetup as fault:
        raise Problem(f"the setup or house rules are wrong: {fault}") from None
    if plan.signup_until is None and len(table.players) not in counts:
        unbroken = len(counts) > 2 and len(counts) == max(counts) - min(counts) + 1
        needed = f"{min(counts)} to {max(counts)}" if unbroken else " or ".join(map(str, sorted(counts)))
        raise Problem(
            f"with {'this' if plan.setup else 'its default'} setup, {engine.title} needs {needed} players, "
            f"and the roster has {len(table.players)}: {', '.join(table.players)}."
        )


def _check_roster(referee: Referee, engine: Engine[Any], plan: Plan, board: str) -> None:
    mailbox = referee.settings.address
    if not (mailbox or board) and (engine.hidden_roles or not plan.thread):
        raise Problem(
            "with no mailbox, this game needs a thread on a forum where the bot has private messages."
        )
    holders: dict[str, str] = {}
    for entrant in plan.roster:
        if entrant.account_id and holders.setdefault(entrant.account_id, entrant.name) != entrant.name:
            raise Problem(f"{holders[entrant.account_id]} and {entrant.name} have the same forum account.")
        check_address(referee, entrant.name, entrant.address)
        check_account(referee, entrant.name, board, entrant.account_id)
        if (mailbox and entrant.address) or (board and entrant.account_id):
            continue
        if board and entrant.account and engine.hidden_roles:
            cure = "Check the spelling, or give their profile's address in its place."
            raise Problem(f'the forum has no member called "{entrant.account}". {cure}')
        if engine.hidden_roles and board:
            raise Problem(f"{entrant.name} needs a forum account{' or a mail address' * bool(mailbox)}.")
        if engine.hidden_roles or not plan.thread:
            why = "this game has secrets to mail" if plan.thread else "the game has no thread"
            raise Problem(f"{entrant.name} needs a mail address, since {why}.")
        if not entrant.account:
            raise Problem(f"{entrant.name} needs {'a mail address or ' * bool(mailbox)}a forum account.")


def _seat(game: Game, entrant: Entrant) -> Seat:
    return Seat(
        game_id=game.id,
        name=entrant.name,
        address=entrant.address,
        forum_account=entrant.account,
        forum_id=entrant.account_id,
        key=derive_key(game.secret, entrant.name),
    )


def _open_signup(referee: Referee, game: Game, table: Table, until: datetime | None) -> LoadedGame:
    hours = msgspec.convert(game.policy, RefereeRules).signup_hours
    opening = signup.SignUp(table, hours, open_to_all=until is not None)
    state, now = msgspec.json.encode(opening), game.created_at
    phase = PhaseRecord(
        game_id=game.id,
        number=0,
        name=signup.NAME,
        opened_at=now,
        deadline=whole_minute(until or now + timedelta(hours=hours)),
        version=game.version,
        opening=state,
        state=state,
        completed_at=now if signup.SignUpEngine(find_engine(game.engine)).phase(opening).complete else None,
        bookmark=referee.store.sources.named(sources.thread_of(game)).cursor,
    )
    referee.store.games.update(game, phase_id=referee.store.phases.add(phase).id)
    return LoadedGame(referee, game)
