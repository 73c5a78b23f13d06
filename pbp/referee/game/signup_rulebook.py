"""The sign-up's own answers to what the referee asks of any phase."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engines.contract import Engine
from engines.dice import Dice
from engines.events import PUBLIC, Audience, Note
from parsers.orders.order import Order
from parsers.orders.reading import Reading
from parsers.requests import Ask, read_requests
from pbp.referee.game.replay import Outcome, Rulebook
from pbp.referee.game.signup import APPLY, LEAVE, SHEET, SignUp, SignUpEngine
from pbp.store.seats import Standing


def rulebook_for(engine: Engine[Any], dice: Dice, number: int) -> Rulebook:
    """Phase 0 is the sign-up."""
    dice = dice.for_phase(number)
    return Rulebook(engine, dice) if number else SignUpRulebook(SignUpEngine(engine), dice)


@dataclass(frozen=True)
class SignUpRulebook(Rulebook):
    engine: SignUpEngine
    simultaneous = False
    has_secrets = False
    reminds_after_upgrade = True  # they may find a fault in a sheet that was sound

    @property
    def quotes_orders(self) -> bool:
        return False

    def upgraded(self, state: bytes, version: int) -> bytes:
        return state

    def shown(self, macro: str, state: SignUp, audience: Audience) -> Note:
        return super().shown(f"signup_{macro}", state, audience)

    def invitation(self, state: SignUp, audience: Audience) -> Note:
        return self.shown("call" if audience is PUBLIC else "standing", state, audience)

    def takes_newcomers(self, state: SignUp) -> bool:
        return state.open_to_all

    def own_reading(self, state: SignUp, text: str, subject: str = "") -> Reading:
        if text.strip() and self.engine.game.read_entry(state.table, [text]).understood:
            return Reading((Order(SHEET.name, {"text": text}),))
        asks = {request.ask for request in read_requests(f"{subject}\n{text}")}
        if Ask.LEAVE in asks:
            return Reading((Order(LEAVE.name),))
        return Reading((Order(APPLY.name),) if Ask.JOIN in asks else ())

    def view_for_rules(self, state: SignUp) -> None:
        return None

    def effects(self, state: SignUp) -> None:
        return None

    def missing(self, state: SignUp) -> Sequence[str]:
        return ()

    def places(self, state: SignUp) -> Mapping[Standing, Sequence[str]]:
        view = self.engine.view(state, PUBLIC)
        return {Standing.PLAYING: view["players"], Standing.WAITING: view["waiting"]}

    def seating(self, state: SignUp, names: Iterable[str]) -> Mapping[str, Standing]:
        return (
            dict.fromkeys(names, Standing.REMOVED)
            | dict.fromkeys(state.table.players + state.applicants, Standing.WAITING)
            | dict.fromkeys(self.engine.seated(state), Standing.PLAYING)
        )

    def end(self, state: bytes) -> Outcome:
        return replace(super().end(state), called_off=True)
