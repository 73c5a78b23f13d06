"""A whole turn, and one Realm's forecast of it. Both run the same steps."""

from collections.abc import Mapping, Sequence

from engines.copying import copy_of
from engines.dice import Dice
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.effects import apply_ruling
from engines.paigeturne.muster import muster
from engines.paigeturne.portraits import portrait
from engines.paigeturne.rulebook import CLASSES, MAGICIAN, SPECIALIZATIONS, Action
from engines.paigeturne.state import Kingdom, Orders, Realm
from engines.paigeturne.turn.adventures import questions
from engines.paigeturne.turn.collect import collect, hear_bards
from engines.paigeturne.turn.deals import equip, settle_deals
from engines.paigeturne.turn.heroes import Deed, act
from engines.paigeturne.turn.ruler import reign
from engines.paigeturne.turn.upkeep import dismiss, pay_upkeep
from engines.rulings import Rulings


def play_turn(kingdom: Kingdom, dice: Dice, rulings: Rulings, chronicle: Chronicle) -> None:
    realms = kingdom.realms
    for realm in realms.values():
        _count_down(realm)
        collect(realm)
        hear_bards(realm, dice, chronicle)
    deeds = _deal_and_act(kingdom, realms, chronicle)
    for realm in realms.values():
        _keep_watch(kingdom, realm, deeds, chronicle)
    # Every question is put before any answer is applied, so no answer changes another question.
    asked = [each for seat in realms for each in questions(kingdom, realms[seat], deeds[seat], dice)]
    for each in asked:
        apply_ruling(kingdom, rulings.ask(each.question), chronicle, each.hearers, each.venture)
    for seat, realm in realms.items():
        reign(kingdom, realm, deeds[seat], chronicle)
        _welcome_heirs(kingdom, realm, dice, chronicle)
        realm.modifiers = [modifier for modifier in realm.modifiers if modifier.turns]
    for realm in realms.values():
        realm.orders = Orders()


def forecast(kingdom: Kingdom, seat: str) -> tuple[Realm, Chronicle]:
    """The Realm as its standing orders would leave it, with no dice, rulings or gifts from others."""
    realm, chronicle = copy_of(kingdom.realms[seat]), Chronicle()
    collect(realm)
    reign(kingdom, realm, _deal_and_act(kingdom, {seat: realm}, chronicle)[seat], chronicle)
    return realm, chronicle


def _deal_and_act(
    kingdom: Kingdom, realms: Mapping[str, Realm], chronicle: Chronicle
) -> dict[str, list[Deed]]:
    settle_deals(kingdom, realms, chronicle)
    deeds = {}
    for seat, realm in realms.items():
        dismiss(realm, chronicle)
        unfed = pay_upkeep(realm, chronicle)
        equip(realm, chronicle)
        deeds[seat] = act(realm, unfed, kingdom.atlas, chronicle)
    return deeds


def _keep_watch(
    kingdom: Kingdom, realm: Realm, deeds: Mapping[str, Sequence[Deed]], chronicle: Chronicle
) -> None:
    """A Patrol learns what strangers in its region did, and how they are armed."""
    watched = {deed.region for deed in deeds[realm.seat] if deed.action == Action.PATROL}
    for seat, stranger in kingdom.realms.items():
        for deed in deeds[seat]:
            if stranger is not realm and deed.region in watched:
                unit = portrait(kingdom, stranger, deed.unit)
                seen = {key: unit[key] for key in ("name", "kind", "seat", "warband", "arms", "wounds")}
                chronicle.tell(realm.seat, "sighted", unit=seen, region=deed.region, action=deed.action)


def _count_down(realm: Realm) -> None:
    realm.heirs = [turns - 1 for turns in realm.heirs]
    for modifier in realm.modifiers:
        modifier.turns -= 1


def _welcome_heirs(kingdom: Kingdom, realm: Realm, dice: Dice, chronicle: Chronicle) -> None:
    for number in range(1, realm.heirs.count(0) + 1):
        kind = dice.choice(list(CLASSES), "heir", realm.seat, number)
        art = dice.choice(SPECIALIZATIONS, "specialization", realm.seat, number) if kind == MAGICIAN else ""
        muster(kingdom, realm, chronicle, kind, specialization=art)
    realm.heirs = [turns for turns in realm.heirs if turns]
