"""Two games that differ only in a secret look the same to one who may not know it, whatever is sent."""

from copy import copy
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, example, given, seed, settings
from hypothesis import strategies as st

from pbp.catalog import game_ids
from pbp.referee.orders import settling
from pbp.referee.phases.resolution import OVER
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.store.outbox import Purpose
from pbp.store.reviews import ReviewKind
from pbp.texts import Texts
from tests.engines.twins import TWINS
from tests.stages import copy_of

TEXTS = Texts()
ANYONES = ("ready", "status", "Lovely weather.", "gm: are you there?")


@cache
def opened(kind, secret):
    with TemporaryDirectory() as folder:
        path = Path(folder, "twin.txt")
        path.write_text(f"game {kind.split()[0]}\n{TWINS[kind].opening.format(secret)}\n")
        return Run(read_scenarios(path)[0], TEXTS)


def send(stage, way, message, answer):
    """The answer is given if the seat is asked a question."""
    (name, text), before = message.split(": ", 1), len(stage.told)
    if way == "post" and "[b]" in text:
        stage.post(name, text)
    elif way == "pm":
        stage.pm(name, text)
    else:
        replied_to = last_of_the_opening(stage, name) if way == "reply" else None
        stage.mail(name, text.replace("[b]", "").replace("[/b]", ""), replied_to, forged=way == "forged")
    if answer:
        asked = [
            told.letter for told in stage.told[before:] if told.reader == name and told.letter.review_ids
        ]
        # A mail is sent either way, so that both clocks move alike.
        stage.mail(name, *((answer, asked[0]) if asked and way != "pm" else ("status",)))


def last_of_the_opening(stage, name):
    """A reply to it may be meant for another player, or for a phase that has closed."""
    sent, seat = stage.referee.store.outbox, stage.game.seat(name)
    letters = sent.of_seat(seat.id, Purpose.NOTICE, Purpose.RELAY)
    return [one for one in letters if one.created_at <= stage.copied_at][-1]


def wait(stage, hours):
    stage.run_until(stage.clock.now + timedelta(hours=hours))


def pass_the_deadline(stage):
    """By the time that the players were told, since a game's own clock may be what differs."""
    stage.run_until(stage.game.phase.told_deadline)


def gm_comes(stage, rejects):
    """They take each suggested ruling, and may reject all that is unclear."""
    store = stage.referee.store
    for review in store.reviews.waiting_for_gm() if rejects else ():
        if review.seat_id:
            settling.reject(stage.referee, review.id)
    stage.settle()
    while rulings := [one for one in store.reviews.waiting_for_gm() if one.kind is ReviewKind.RULING]:
        settling.pick(stage.referee, rulings[0].id, 1)
        stage.settle()


def step_of(mail):
    return send, "forged" if mail.startswith("forged ") else "mail", mail.removeprefix("forged "), ""


def steps_for(twins):
    def messages(ways, texts, answers):
        return st.tuples(st.just(send), *map(st.sampled_from, (ways, texts, answers)))

    names = sorted({message.partition(":")[0] for message in twins.harmless})
    anyones = [f"{name}: {text}" for name in names for text in ANYONES]
    step = st.one_of(
        messages(["mail", "reply", "post", "pm", "forged"], twins.harmless, ["", "yes", "1", "no"]),
        messages(["mail", "reply", "pm", "forged"], twins.unclear, ["", "", "no"]),
        messages(["forged"], twins.telling, ["", "", "no"]),
        messages(["forged", "mail"], anyones, [""]),
        st.tuples(st.just(wait), st.sampled_from([2, 13, 30])),
        st.tuples(st.just(pass_the_deadline)),
        st.tuples(st.just(gm_comes), st.booleans()),
    )
    return st.lists(step, min_size=3, max_size=8)


def seen(kind, secret, steps):
    """Every mail, private message and post that the watcher gets, whole and with its time."""
    twins, run = TWINS[kind], copy(opened(kind, secret))
    stage = run.stage = copy_of(run.stage)
    stage.copied_at = stage.clock.now
    for step, *arguments in [*steps, (pass_the_deadline,), (wait, 25), (gm_comes, False)]:
        if not stage.game.over:
            step(stage, *arguments)
    assert stage.game.phase.hold != "fault"
    stage.mail(twins.watcher, "status")
    shown = [
        one for one in [*stage.game.past_phases(), stage.game.phase] if one.name in (twins.shown_in, OVER)
    ]
    if shown:
        stage.told = [told for told in stage.told if told.letter.created_at < shown[0].opened_at]
    return run.seen_by(twins.watcher), [phase.opened_at for phase in shown]


def test_every_game_has_twins():
    assert {kind.split()[0] for kind in TWINS} == set(game_ids())


@pytest.mark.parametrize("kind", TWINS)
def test_nothing_that_anyone_sends_shows_the_secret(kind, pytestconfig):
    """With --hypothesis-seed, it searches further."""
    twins, searching = TWINS[kind], pytestconfig.getoption("hypothesis_seed")

    @seed(f"{kind} {searching}")
    @settings(
        max_examples=100 if searching else 9,
        database=None,
        deadline=None,
        phases=["explicit", "generate"],
        suppress_health_check=list(HealthCheck),
    )
    @given(steps_for(twins))
    def check(steps):
        one, other = (seen(kind, secret, steps) for secret in twins.secrets)
        assert one == other

    for mails in twins.known:
        check = example(list(map(step_of, mails)))(check)
    check()
