"""Asks the GM for each player's result and for the report, and carries out what they write."""

from collections.abc import Iterator, Sequence

from engines.copying import copy_of
from engines.dice import Dice
from engines.effects import apply_effects
from engines.events import GM, PUBLIC, Event, Note, Refused
from engines.freeform import rolls, verbs
from engines.freeform.state import Campaign, Throw
from engines.rulings import Question, Ruling, Rulings
from parsers.orders.order import Order

REPORT = "report"


def close_turn(campaign: Campaign, dice: Dice, rulings: Rulings) -> list[Event]:
    """No question depends on an answer, so the GM may take them in any order."""
    keys = {name: f"result {name}" for name in campaign.playing}
    answers = {key: rulings.ask(_orders_of(campaign, name, key)) for name, key in keys.items()}
    answers[REPORT] = rulings.ask(_report_on(campaign))
    before = {name: dict(player.ledger) for name, player in campaign.players.items()}
    owners, throws = {key: name for name, key in keys.items()}, {key: list[Throw]() for key in answers}
    news = [
        event
        for key, ruling in answers.items()
        for event in _apply(campaign, ruling, dice, owners.get(key), key, throws[key])
    ]

    def told(key: str) -> dict[str, object]:
        files = rulings.attached(key)
        return {
            "turn": campaign.turn_name,
            "text": answers[key].narration,
            "throws": throws[key],
            "files": files,
        }

    events = [Event(PUBLIC, Note("report", **told(REPORT)), attachments=rulings.attached(REPORT))]
    for name, key in keys.items():
        note = Note("result", **told(key), ledger=campaign.players[name].ledger, before=before[name])
        events.append(Event(name, note, attachments=rulings.attached(key)))
    campaign.turn, campaign.gm_throws = campaign.turn + 1, []
    for player in campaign.players.values():
        player.dispatches, player.throws = [], []
    return [*events, *news, *_ending(campaign)]


def decree(campaign: Campaign, ruling: Ruling, dice: Dice) -> list[Event]:
    """Its narration is public, and so are the rolls that go with one. A roll alone is for the GM."""
    before = {name: dict(player.ledger) for name, player in campaign.players.items()}
    known = len(campaign.gm_throws)
    news = _apply(campaign, ruling, dice, None, "", campaign.gm_throws)
    note = Note("decreed", text=ruling.narration, throws=campaign.gm_throws[known:])
    events = [Event(PUBLIC if ruling.narration else GM, note)]
    if not (ruling.narration or campaign.gm_throws[known:]):
        events = []
    for name, player in campaign.players.items():
        if player.ledger != before[name]:
            events.append(Event(name, Note("ledger_changed", ledger=player.ledger, before=before[name])))
    return [*events, *news, *_ending(campaign)]


def remove(campaign: Campaign, name: str) -> list[Event]:
    return [*_take_out(campaign, name), *_ending(campaign)]


def end(campaign: Campaign) -> list[Event]:
    campaign.over = True
    return _ending(campaign)


def _orders_of(campaign: Campaign, name: str, key: str) -> Question:
    player = campaign.players[name]
    files = tuple(file for dispatch in player.dispatches for file in dispatch.attachments)
    note = Note("ask_result", name=name, turn=campaign.turn_name, player=copy_of(player))
    return Question(key, note, Ruling(), reader=name, attachments=files)


def _report_on(campaign: Campaign) -> Question:
    silent = [name for name, player in campaign.playing.items() if not player.dispatches]
    note = Note("ask_report", turn=campaign.turn_name, silent=silent, throws=campaign.gm_throws)
    return Question(REPORT, note, Ruling(), reader=PUBLIC)


def _apply(
    campaign: Campaign, ruling: Ruling, dice: Dice, owner: str | None, occasion: str, throws: list[Throw]
) -> list[Event]:
    """An effect that names nobody is about `owner`, whose result it stands in."""

    def apply(effect: Order) -> Iterator[Event]:
        name = effect.text("who") or owner
        if effect.verb == verbs.ROLL.name:
            rolls.roll_for_gm(effect, dice, occasion, throws)
        elif name is None:
            raise Refused("effect_for_whom", verb=effect.verb, thing=effect.text("thing"))
        elif effect.verb == verbs.REMOVE.name:
            if left := _take_out(campaign, name):
                yield from [Event(name, Note("taken_out")), *left]
        else:
            _enter(campaign.players[name].ledger, effect)

    def finish(winners: Sequence[str]) -> None:
        campaign.over, campaign.winners = True, list(winners)

    return apply_effects(ruling, apply, finish)


def _enter(ledger: dict[str, int], effect: Order) -> None:
    typed, amount = effect.text("thing"), effect.number("amount")
    thing = next((known for known in ledger if is_same_thing(known, typed)), typed)
    held = 0 if effect.verb == verbs.SET.name else ledger.get(thing, 0)
    ledger[thing] = held - amount if effect.verb == verbs.LOSE.name else held + amount


def is_same_thing(one: str, other: str) -> bool:
    """Who gains 3 armies and loses 1 army has 2."""
    short, long = sorted((one, other), key=len)
    return long in (short, f"{short}s", f"{short}es", f"{short.removesuffix('y')}ies")


def _take_out(campaign: Campaign, name: str) -> list[Event]:
    player = campaign.players[name]
    if player.out:
        return []
    player.out, player.dispatches = True, []
    campaign.over |= not campaign.playing
    return [Event(PUBLIC, Note("left", name=name))]


def _ending(campaign: Campaign) -> list[Event]:
    return [Event(PUBLIC, Note("game_ends", winners=campaign.winners))] if campaign.over else []
