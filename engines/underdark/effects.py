"""What the GM can do by a ruling."""

from dataclasses import replace
from functools import partial

from engines.effects import apply_effects, end_for_one
from engines.events import Event, Refused
from engines.rulings import Ruling
from engines.underdark.combat import contents
from engines.underdark.leaving import bury_the_fallen
from engines.underdark.marches import counted_out, how_many
from engines.underdark.mercenaries import changed_bans
from engines.underdark.state import ANYONE, Area, Modifier, War
from engines.underdark.troops import KINDS, MERCENARIES, Counts, muster
from engines.underdark.verbs import SOURCE, TARGET, TRAPS, TROOP_NAMES, TROOPS, WALLS, WORK_NAMES
from engines.underdark.works import MOST_TRAPS
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb
from parsers.orders.order import Order

_WHO, _GOLD = Slot("who"), Slot("gold", Takes.NUMBER)
_THINGS, _IN = replace(TROOPS, among="troops or works"), replace(TARGET, after=("in", "at"))
_FOE = Slot("foe", among="party", after=("to attack",))

EFFECTS = (
    Verb("gain", ("gain",), (_WHO, _GOLD), examples=("gain {player} 10 gold",)),
    Verb("lose", ("lose", "charge"), (_WHO, _GOLD), examples=("lose {player} 10 gold",)),
    Verb("create", ("create",), (_THINGS, _IN), examples=("create 2 monsters in {area}",)),
    Verb("kill", ("kill", "destroy"), (_THINGS, _IN), examples=("kill 5 fighting men in {area}",)),
    Verb(
        "move",
        ("move",),
        (TROOPS, replace(SOURCE, required=True), replace(TARGET, after=("to",))),
        examples=("move 5 fighting men from {area} to {area}",),
    ),
    Verb(
        "transfer",
        ("transfer",),
        (TARGET, replace(_WHO, after=("to",))),
        examples=("transfer {area} to {player}",),
    ),
    Verb(
        "modify",
        ("modify",),
        (_WHO, Slot("points", Takes.NUMBER), Slot("rounds", Takes.NUMBER, after=("for",))),
        examples=("modify {player} +5 for 2 rounds",),
    ),
    Verb("forbid", ("forbid",), (_WHO, _FOE), examples=("forbid {player} to attack anyone",)),
    Verb("allow", ("allow",), (_WHO, _FOE), examples=("allow {player} to attack anyone",)),
    Verb("again", ("act again",), examples=("act again",)),
    end_for_one("who", among=PLAYERS),
)


def effects_grammar(war: War) -> Grammar:
    players = [Name(name) for name in war.playing]
    vocabulary = {
        PLAYERS: players,
        "party": [*players, Name(ANYONE)],
        "area": [Name(name) for name in war.areas],
        "troops": TROOP_NAMES,
        "troops or works": [*TROOP_NAMES, *WORK_NAMES],
    }
    return Grammar(EFFECTS, vocabulary)


def apply_ruling(war: War, ruling: Ruling) -> list[Event]:
    events = [war.record("narrated", words=ruling.narration)] if ruling.narration else []
    return events + apply_effects(ruling, partial(_apply, war), end=partial(_end, war))


def _apply(war: War, effect: Order) -> list[Event]:
    events = _on_area(war, effect) if effect.text("area") else _on_player(war, effect)
    return events + bury_the_fallen(war)


def _end(war: War, winners: list[str]) -> list[Event]:
    coalition = war.coalition_of(winners[0]) if winners else None
    war.over, war.winners = True, coalition.members if coalition else winners
    return bury_the_fallen(war)


def _on_player(war: War, effect: Order) -> list[Event]:
    name = effect.text("who")
    match effect.verb:
        case "gain" | "lose":
            player, change = war.players[name], effect.number("gold") * (1 if effect.verb == "gain" else -1)
            if player.treasury + change < 0:
                raise Refused("treasury_too_small", player=name, treasury=player.treasury)
            player.treasury += change
            return [war.record("gold_changed", player=name, change=change, treasury=player.treasury)]
        case "modify":
            modifier = Modifier(effect.number("points"), war.round + effect.number("rounds") - 1)
            war.players[name].modifiers.append(modifier)
            return [war.record("modified", player=name, points=modifier.points, last=modifier.last_round)]
        case "forbid" | "allow":
            player, foe, banned = war.players[name], effect.text("foe"), effect.verb == "forbid"
            player.gm_forbids = changed_bans(war, player.gm_forbids, foe, banned=banned)
            return [war.record("gm_commanded", player=name, foe=foe, banned=banned)]
        case "again":
            war.acts_again = True
    return []


def _on_area(war: War, effect: Order) -> list[Event]:
    area = war.areas[effect.text("area")]
    changed = [area]
    match effect.verb:
        case "create":
            _create(area, effect)
        case "kill":
            _destroy(area, effect)
        case "move":
            source = war.areas[effect.text("source")]
            troops = counted_out(effect.amounts("troops"), source.force.counts(), source.name)
            _check_stay_with_hirer(troops, source, area.holder)
            area.force.add(source.force.take(troops))
            changed.append(source)
        case _:
            _check_stay_with_hirer(area.force.counts(), area, effect.text("who"))
            if effect.text("who") not in war.playing:
                raise Refused("name_another_player", players=war.playing)
            area.holder = effect.text("who")
    return [
        war.record("area_changed", area=one.name, holder=one.holder, there=contents(one)) for one in changed
    ]


def _create(area: Area, effect: Order) -> None:
    amounts = effect.amounts("troops")
    area.walls |= WALLS in amounts
    numbers = {kind: count for kind, count in amounts.items() if isinstance(count, int) and count > 0}
    if any(kind != WALLS and (kind not in numbers or kind not in (*KINDS, TRAPS)) for kind in amounts):
        raise Refused("give_numbers")
    if area.traps + numbers.get(TRAPS, 0) > MOST_TRAPS:
        raise Refused("no_room_for_traps", area=area.name, traps=area.traps, room=MOST_TRAPS - area.traps)
    area.traps += numbers.get(TRAPS, 0)
    area.force.add(muster({kind: count for kind, count in numbers.items() if kind in KINDS}))


def _destroy(area: Area, effect: Order) -> None:
    amounts = dict(effect.amounts("troops"))
    if amounts.pop(WALLS, 0):
        area.walls = False
    area.traps -= min(area.traps, how_many(amounts.pop(TRAPS, 0), area.traps))
    if amounts:
        area.force.take(counted_out(amounts, area.force.counts(), area.name))


def _check_stay_with_hirer(troops: Counts, area: Area, new_holder: str | None) -> None:
    hired = any(company.contract for company in area.force.companies)
    if hired and MERCENARIES in troops and new_holder != area.holder:
        raise Refused("hired_troops_stay", area=area.name)
