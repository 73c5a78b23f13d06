"""Takes a finished game out of the store, with its secrets still in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

import msgspec

from engines.dice import seed_hash
from engines.table import Table
from pbp.chronicle.record import Accepted, Act, Chapter, Heading, Stated
from pbp.problem import Problem
from pbp.referee.game.keys import gm_key
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Rulebook, place
from pbp.referee.game.signup import SignUpEngine
from pbp.referee.game.signup_rulebook import rulebook_for
from pbp.referee.phases.resolution import OVER
from pbp.store.moves import Answer
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Standing

QUOTABLE_POWERS = frozenset(
    {
        *("extend", "pause", "hold_for_clock", "resume", "resolve", "rollback", "end"),
        *("cancel", "paste", "decree", "announce", "prod", "remove", "replace", "renew_key"),
    }
)
"""The log's words for any other power may hold an address or a private message, and so are left out."""


@dataclass(frozen=True)
class Gathered:
    game: Heading
    chapters: Sequence[Chapter]
    states: Sequence[bytes]
    """What each chapter came to when it was played."""
    fallbacks: Sequence[Stated | None]
    """For each chapter that was played under older rules, in case it no longer replays."""
    keys: frozenset[str]
    """Every reply key that a player or the GM may have quoted."""


def gather(game: LoadedGame) -> Gathered:
    if not game.over:
        raise Problem(f"{game.name} is still being played, and an export gives away its roles and dice.")
    if game.signup:
        raise Problem(f"{game.name} was called off before it began, so there is nothing to export.")
    records = game.store.phases.of_game(game.id)
    heading = Heading(
        name=game.name,
        engine=game.record.engine,
        rules_version=game.engine.version,
        time_zone=game.record.time_zone,
        thread=game.thread,
        table=_seated_table(game, records[0]),
        seed=game.record.seed.hex(),
        seed_hash=seed_hash(game.record.seed),
    )
    played = [pair for pair in pairwise(records) if pair[0].name != OVER]
    powers = _powers_by_phase(game, [record for record, _ in played])
    reviewed = game.store.reviews.messages_put_to_gm(game.id)
    states = [
        game.upgraded(following).opening if record.resolved_at else game.upgraded(record).state
        for record, following in played
    ]
    return Gathered(
        heading,
        [_chapter(game, record, acts, reviewed) for (record, _), acts in zip(played, powers, strict=True)],
        states,
        [
            Stated(record.version, record.report, msgspec.json.decode(state))
            if record.version < game.engine.version
            else None
            for (record, _), state in zip(played, states, strict=True)
        ],
        _keys(game),
    )


def _seated_table(game: LoadedGame, signup: PhaseRecord) -> Table:
    """Those who asked for a seat and got none are no part of the game."""
    lobby = SignUpEngine(game.engine)
    state = Rulebook(lobby, game.rulebook.dice).read(signup.state)
    table: Table = state.table
    players = lobby.seated(state)
    if signup.version < game.engine.version:  # today's rules may find fault with a sheet that was taken
        players = [name for name in table.players if game.seat(name).standing is not Standing.WAITING]
    return replace(table, players=players, entries={name: table.entries.get(name, []) for name in players})


def _chapter(game: LoadedGame, record: PhaseRecord, powers: Sequence[Act], reviewed: set[int]) -> Chapter:
    return Chapter(
        number=record.number,
        name=record.name,
        opened_at=record.opened_at,
        closed_at=_closed_at(record),
        closed="ended" if record.ended_by_gm else "resolved" if record.resolved_at else "abandoned",
        rolled_back_at=record.rolled_back_at,
        inputs=tuple(_accepted(game, record, reviewed)),
        powers=tuple(powers),
    )


def _closed_at(record: PhaseRecord) -> datetime:
    closed_at = record.resolved_at or record.rolled_back_at
    assert closed_at
    return closed_at


def _accepted(game: LoadedGame, record: PhaseRecord, reviewed: set[int]) -> Iterator[Accepted]:
    """Of the sign-up only the rulings, since the table stands for the rest."""
    inputs = sorted(game.store.inputs.of_phase(record.id), key=place)
    if record.version < game.engine.version:
        counted = {entry.id for entry in inputs if entry.announced and not entry.refused}
    else:
        rulebook = rulebook_for(game.engine, game.rulebook.dice, record.number)
        counted = set(rulebook.fold(rulebook.opening(record.opening, record.opened_at), inputs).events)
    for entry in inputs:
        if entry.id in counted and (record.number or isinstance(entry.move, Answer)):
            by_gm = entry.message_id is None
            yield Accepted(entry.at, "gm" if by_gm else "player", entry.message_id in reviewed, entry.move)


def _powers_by_phase(game: LoadedGame, records: Sequence[PhaseRecord]) -> list[list[Act]]:
    closes = [_closed_at(record) for record in records]
    powers: list[list[Act]] = [[] for _ in records]
    for act in game.store.acts.of_game(game.id):
        if act.power != "ruling":  # which stands among the inputs
            detail = act.detail if act.power in QUOTABLE_POWERS else ""
            powers[_phase_of(act.power, act.at, closes)].append(Act(act.at, act.power, detail))
    return powers


def _phase_of(power: str, at: datetime, closes: Sequence[datetime]) -> int:
    """The log has times only. A power that can close a phase goes with the one that closed just then."""
    if power == "end":
        return bisect_right(closes, at) - 1
    find = bisect_left if power in ("review", "reject", "resolve") else bisect_right
    return min(find(closes, at), len(closes) - 1)


def _keys(game: LoadedGame) -> frozenset[str]:
    """The keys of the seats' other games too, and those since renewed."""
    tags = game.store.outbox.tags_of_game(game.id)
    seats = [seat.key for seat in game.store.seats.all()]
    return frozenset([gm_key(game.referee), *seats, *(tag.partition(".")[0] for tag in tags)])
