"""Games that were stored in mid-phase by each released format."""

import json
import lzma
from datetime import timedelta

import pytest

from pbp.chronicle.export import export_game
from pbp.clock import SetClock
from pbp.mail.inbox import Arrival
from pbp.referee import Office, Referee, delivery, intake, reviews, rounds, settling
from pbp.referee.play import playing
from pbp.referee.powers.phases import end_game
from pbp.referee.powers.timing import resolve_now
from pbp.rehearsal.letters import write_mail
from pbp.rehearsal.world import ADDRESS, GM_ADDRESS, NAME
from pbp.store import Store
from pbp.store.records import Purpose
from pbp.texts import Texts
from tests.pbp.chronicle.games import pbp
from tests.pbp.store.keep import KEPT, contents

every_kept_game = pytest.mark.parametrize(
    "kept", sorted(KEPT.glob("*/*.db.xz")), ids=lambda path: str(path.relative_to(KEPT))
)


@pytest.fixture
def referee(kept, tmp_path):
    (tmp_path / "pbp.db").write_bytes(lzma.decompress(kept.read_bytes()))
    store = Store(tmp_path / "pbp.db")
    clock = SetClock(max(letter.created_at for letter in store.outbox.all()) + timedelta(minutes=10))
    yield Referee(store, clock, Office(address=ADDRESS, gm_address=GM_ADDRESS), Texts())
    store.close()


@every_kept_game
def test_it_opens_whole(kept, referee):
    stored = json.loads(kept.with_name(kept.name.replace(".db.xz", ".json")).read_text("utf-8"))
    with playing(referee, NAME) as play:
        found = contents(play)
    assert (found["phase"], found["deadline"]) == (stored["phase"], stored["deadline"])
    for part in "facts", "rows":
        assert found[part].items() >= stored[part].items()


@every_kept_game
def test_a_reply_to_an_old_mail_is_known_by_its_key(referee):
    notice = referee.store.outbox.first("purpose = ? AND seat_id NOT NULL", Purpose.NOTICE)
    reply = write_mail(
        notice.recipient, ADDRESS, "status", "new", delivery.as_mail(referee, notice), dmarc="none"
    )
    intake.receive_mail(referee, [Arrival("new", referee.clock(), reply)], "")
    rounds.do_round(referee)
    answer = referee.store.outbox.first("in_reply_to LIKE '<new.%'")
    assert (answer.recipient, answer.purpose) == (notice.recipient, Purpose.LOOKUP)


@every_kept_game
def test_it_plays_on_and_replays_from_its_start(referee, tmp_path):
    with playing(referee, NAME) as play:
        resolve_now(play, play.phase.name, go_on=True)
        phase_id = play.phase.id
    referee.clock.now += timedelta(minutes=5)
    rounds.do_round(referee)
    while waiting := reviews.waiting_for_gm(referee.store):
        settling.pick(referee, waiting[0].id, 1)
        rounds.do_round(referee)
    assert referee.store.phases.get(phase_id).resolved_at
    with playing(referee, NAME) as play:
        end_game(play)
    assert "replays to its recorded end" in pbp(tmp_path, "verify", export_game(referee, NAME, tmp_path).json)
