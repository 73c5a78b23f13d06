"""Orders by every way, time, an outage and every power, in any sequence and in every game."""

import re
from collections import Counter
from datetime import timedelta
from functools import cache
from itertools import count
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from parsers.orders.wording import examples
from pbp.catalog import game_ids
from pbp.chronicle.export import record_of
from pbp.chronicle.gathering import gather
from pbp.chronicle.rerun import Rerun
from pbp.chronicle.verify import Unchecked, verify
from pbp.cli import COMMANDS
from pbp.problem import Problem
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.orders import settling
from pbp.rehearsal.scenarios.powers import use_power
from pbp.rehearsal.scenarios.stage import BOARD
from pbp.store.messages import Progress
from pbp.store.moves import Remove
from pbp.store.outbox import Purpose
from pbp.store.seats import Standing
from pbp.texts.plain import plain
from tests.pbp.chronicle.games import Game
from tests.stages import copy_of

POWERS = {
    "extend": "12h",
    "pause": "",
    "resume": "",
    "resolve": '"{phase}"',
    "rollback": '"{previous}"',
    "end": "",
    "order": '"{player}" "{order}"',
    "cancel": '"{player}"',
    "paste": '"{player}" "[b]{order}[/b]"',
    "rule": '"So it goes. {effect}"',
    "announce": "Hello",
    "prod": "",
    "remove": '"{player}"',
    "replace": '"{player}" New{n} new{n}@players.example --account new{n}',
    "address": '"{player}" moved{n}@players.example',
    "account": '"{player}" renamed{n}',
    "renew-key": '"{player}"',
    "team-thread": "mafia https://forum.example/viewtopic.php?t=2",
    "retry": "",
}
ON_THE_CLOCK = ["extend", "pause", "resume", "resolve", "rollback", "remove"]
CLOCK_LINE = re.compile(r"Next deadline \(.*|The game is (?:over|paused)\b|has closed\. The next deadline")
anyone = st.integers(0, 15)


def test_every_power_is_in_the_mix():
    assert set(POWERS) == set(" ".join(COMMANDS["Powers"].values()).split())


class Table(Game):
    can_send = True

    def _send(self):
        return self.can_send and super()._send()


@cache
def started(kind):
    table = Table(kind)
    table.play_to(1)
    return table


class Sequence(RuleBasedStateMachine):
    def __init__(self, kind):
        super().__init__()
        self.table, self.numbers = copy_of(started(kind)), count()
        self.seated = set(self.table.players)
        self.store, self.verified = self.table.referee.store, None

    def player(self, number):
        turn_of, players = self.table.game.phase.turn_of, self.table.players
        names = [turn_of] if turn_of in players and number % 4 else players
        return names[number % len(names)]

    def words(self, name, number):
        game = self.table.game
        return game.engine.cast.speak(name, game.view(name), Random(number))

    def in_private(self, number):
        return self.table.mail if (number + len(self.table.told)) % 2 else self.table.pm

    def is_running(self):
        return not self.table.game.over

    @precondition(is_running)
    @rule(who=anyone)
    def a_player_speaks(self, who):
        name = self.player(who)
        for said in self.words(name, who):
            (self.table.post if said.in_thread else self.in_private(who))(name, said.text)

    @precondition(is_running)
    @rule()
    def everyone_speaks(self):
        phase = self.table.game.phase.id
        for who in range(len(self.table.players)):
            if self.table.game.phase.id == phase:
                self.a_player_speaks(who)

    @rule(hours=st.sampled_from([1, 30, 80, 480]))
    def time_passes(self, hours):
        self.table.clock.now += timedelta(hours=hours)
        self.table.settle()

    @precondition(lambda self: self.store.reviews.waiting_for_gm())
    @rule()
    def the_gm_settles_reviews(self):
        for review in self.store.reviews.waiting_for_gm():
            try:
                settling.pick(self.table.referee, review.id, 1)
            except Problem:
                if review.seat_id and not self.store.reviews.get(review.id).closed_at:
                    settling.reject(self.table.referee, review.id)
        self.table.settle()

    @rule()
    def sending_stops_or_starts(self):
        self.table.can_send = not self.table.can_send
        self.table.settle()

    @rule(power=st.sampled_from(ON_THE_CLOCK), who=anyone)
    def the_gm_changes_the_course(self, power, who):
        self.the_gm_uses(power, who)

    @rule(power=st.sampled_from(sorted(POWERS)), who=anyone)
    def the_gm_uses(self, power, who):
        game, name = self.table.game, self.player(who)
        if power == "remove" and len(self.table.players) == 1:
            return  # every other step needs a player
        said = self.words(name, who) if not game.over and "{order}" in POWERS[power] else []
        effects = examples(game.engine.effects(game.state)) if power == "rule" else []
        line = POWERS[power].format(
            phase=game.phase.name,
            previous=game.past_phases()[-1].name,
            player=name,
            order=said[0].text.replace('"', "") if said else "pass",
            effect=f"[{effects[who % len(effects)]}]".replace('"', "") if effects else "",
            n=next(self.numbers),
        )
        before = self.rows()
        try:
            use_power(game, f"{power} {line}")
        except Problem:
            assert self.rows() == before
            return
        self.table.settle()
        if power == "rollback":
            assert self.table.game.closes_at is None or self.table.game.opened_complete
            self.table.clock.now += timedelta(minutes=1)

    @rule(who=anyone)
    def a_player_is_answered_at_their_own_address(self, who):
        seat = self.table.game.seat(self.player(who))
        write = self.in_private(who)
        write(seat.name, "status")
        (answer,) = self.store.outbox.latest_to_seat(seat.id, 1)
        address = seat.address if write == self.table.mail else f"{seat.forum_id} at {BOARD}"
        assert (answer.recipient, answer.created_at) == (address, self.table.clock.now)

    @rule(who=anyone, way=st.sampled_from(["PMs", "PMs", "mail"]))
    def a_player_chooses_a_channel(self, who, way):
        self.in_private(who)(self.player(who), f"use {way}")

    def rows(self):
        return [
            rows.all() for rows in (self.store.games, self.store.seats, self.store.phases, self.store.inputs)
        ]

    @invariant()
    def the_game_verifies(self):
        played = [(phase.id, phase.state) for phase in self.store.phases.all()], self.store.inputs.count()
        if played != self.verified:
            with self.store.trial():
                if self.is_running():
                    end_game(self.table.game)
                assert verify(record_of(gather(self.table.game))[0]) == Unchecked()
            self.verified = played

    @invariant()
    def each_living_player_has_a_working_seat(self):
        game = self.table.game
        inputs = [
            entry
            for phase in [*game.past_phases(), game.phase]
            for entry in self.store.inputs.of_phase(phase.id)
        ]
        removed = {entry.move.seat for entry in inputs if isinstance(entry.move, Remove)}
        seats = self.store.seats.of_game(game.id, Standing.PLAYING)
        assert {seat.name for seat in seats} == self.seated - removed
        assert not removed & {*game.waiting_for}
        for field in "address", "forum_id", "key":
            assert len({getattr(seat, field) for seat in seats} - {""}) == len(seats)

    @invariant()
    def the_last_deadline_told_is_the_true_one(self):
        game = self.table.game
        said = [one for one in self.store.outbox.all() if not one.withdrawn and one.game_id]
        for seat in game.seats():
            # Turns are followed in the thread.
            own = (
                one
                for one in reversed(said)
                if one.seat_id == seat.id or (game.phase.turn_of and not one.seat_id)
            )
            told = next(lines[-1] for one in own if (lines := CLOCK_LINE.findall(plain(one.body))))
            true = f"Next deadline ({game.phase.name}): {game.when(game.phase.deadline)}"
            if game.over:
                assert told == "The game is over"
            elif game.closes_at is None:
                assert told == "The game is paused"
            elif game.closes_at > game.now:
                assert told == true
            else:
                assert told == true or not told.startswith("Next deadline")

    @invariant()
    def nothing_is_lost_or_sent_twice(self):
        game, said = self.table.game, self.store.outbox.all()
        assert game.phase.hold != "fault"
        answered = Counter((one.seat_id, one.in_reply_to) for one in said)
        for message in self.store.messages.all():
            assert message.outcome != "set aside"
            is_closed = game.closes_at is not None and game.closes_at <= game.now
            assert message.progress is Progress.DONE or (message.progress is Progress.PARKED and is_closed)
            if not message.in_thread and message.progress is Progress.DONE and message.seat_id:
                assert answered[message.seat_id, message.link]
        notices = Counter((one.seat_id, one.phase_id) for one in said if one.purpose is Purpose.NOTICE)
        tags = Counter(one.tag for one in said if one.tag)
        sends = Counter(told.letter.id for told in self.table.told)
        assert {*notices.values(), *tags.values(), *sends.values()} == {1}
        assert not (self.table.can_send and self.store.outbox.unsent())


@pytest.fixture
def replays_remembered(monkeypatch):
    """A replay is a pure function, and each step would repeat all those before it."""
    play, known = Rerun.play, {}

    def remembering(rerun, chapter):
        moves = [(one.at, one.by, one.move) for one in chapter.inputs]
        key = rerun._openings[chapter.number], msgspec.json.encode([chapter.number, chapter.closed, moves])
        if key not in known:
            known[key] = play(rerun, chapter)
        rerun._openings[chapter.number + 1] = known[key].outcome.state
        return known[key]

    monkeypatch.setattr(Rerun, "play", remembering)


@pytest.mark.parametrize("kind", game_ids())
def test_the_promises_hold_after_every_step(kind, replays_remembered, pytestconfig):
    """With --hypothesis-seed, it searches further."""
    searching = pytestconfig.getoption("hypothesis_seed")
    run_state_machine_as_test(
        seed(f"{kind} {searching}")(lambda: Sequence(kind)),
        settings=settings(
            max_examples=20 if searching else 4,
            stateful_step_count=25,
            database=None,
            deadline=None,
            phases=["generate"],
            suppress_health_check=list(HealthCheck),
        ),
    )
