"""Games that were stored in mid-phase by each released format."""

import json
import lzma
from datetime import timedelta

import pytest

from pbp.chronicle.export import export_game
from pbp.clock import SetClock
from pbp.mail.inbox import Arrival
from pbp.referee import Referee, RefereeSettings
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.timing import resolve_now
from pbp.referee.orders import settling
from pbp.referee.outgoing import mail_delivery
from pbp.referee.sources import inbox
from pbp.referee.tick import tick
from pbp.rehearsal.letters import write_mail
from pbp.rehearsal.world import ADDRESS, GM_ADDRESS, NAME
from pbp.store import Store
from pbp.store.outbox import Purpose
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
    yield Referee(store, clock, RefereeSettings(address=ADDRESS, gm_address=GM_ADDRESS), Texts())
    store.close()


@every_kept_game
def test_it_opens_whole(kept, referee):
    stored = json.loads(kept.with_name(kept.name.replace(".db.xz", ".json")).read_text("utf-8"))
    with locked_game(referee, NAME) as game:
        found = contents(game)
    assert (found["phase"], found["deadline"]) == (stored["phase"], stored["deadline"])
    for part in "facts", "rows":
        assert found[part].items() >= stored[part].items()


@every_kept_game
def test_a_reply_to_an_old_mail_is_known_by_its_key(referee):
    notice = next(one for one in referee.store.outbox.all() if one.purpose is Purpose.NOTICE and one.seat_id)
    reply = write_mail(
        notice.recipient, ADDRESS, "status", "new", mail_delivery.as_mail(referee, notice), dmarc="none"
    )
    inbox.receive_mail(referee, [Arrival("new", referee.clock(), reply)], "")
    tick(referee)
    (answer,) = (one for one in referee.store.outbox.all() if one.in_reply_to.startswith("<new."))
    assert (answer.recipient, answer.purpose) == (notice.recipient, Purpose.LOOKUP)


@every_kept_game
def test_it_plays_on_and_replays_from_its_start(referee, tmp_path):
    with locked_game(referee, NAME) as game:
        resolve_now(game, game.phase.name, go_on=True)
        phase_id = game.phase.id
    referee.clock.now += timedelta(minutes=5)
    tick(referee)
    while waiting := referee.store.reviews.waiting_for_gm():
        settling.pick(referee, waiting[0].id, 1)
        tick(referee)
    assert referee.store.phases.get(phase_id).resolved_at
    with locked_game(referee, NAME) as game:
        end_game(game)
    assert "replays to its recorded end" in pbp(tmp_path, "verify", export_game(referee, NAME, tmp_path).json)
