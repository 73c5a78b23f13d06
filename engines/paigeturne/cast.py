"""Four simulated Rulers, each of whom writes a sheet in a different way."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engines.cast import Cast, Utterance
from engines.paigeturne.cast_sheets import SHEETS
from engines.paigeturne.rulebook import (
    ARMAMENT_CRAFTS,
    CLASSES,
    CRAFTS,
    EXERT_RATE,
    FOOD,
    HUNTER,
    INFLUENCE,
    MAGICIAN,
    MERCENARY_HIRE,
    RESOURCES,
    RULER_ACTIONS,
    SILVER,
)
from engines.paigeturne.setup import read_atlas
from engines.table import Table

Data = Mapping[str, Any]

QUESTS = ("the lost crown", "a dragon's egg", "the sleeping king", "old ruins")
LETTERS = ("Shall we keep the peace this winter?", "My scouts say that your granaries are bare.")
WHIMS = ("I proclaim a tournament at midsummer.", "I build a shrine to the river spirits.")


class Rulers(Cast):
    players = tuple(SHEETS)
    phases = 8

    def entry(self, table: Table, player: str, chance: Random) -> list[Utterance]:
        court = chance.choice(read_atlas(table).realms)
        in_thread = "[b]" in SHEETS[player][0]
        return [Utterance(text.format(court=court), in_thread) for text in SHEETS[player]]

    def speak(self, player: str, view: Data, chance: Random) -> list[Utterance]:
        realm = view["realm"]
        if realm is None:
            return []
        regions = {region["name"]: region for region in view["regions"]}
        units = [unit for unit in realm["units"] if chance.random() < 0.75]
        clauses = [f"{unit['name']} {_errand(unit, realm, regions, chance)}" for unit in units]
        if len(units) < len(realm["units"]) and chance.random() < 0.6:
            clauses.append("the others forage")
        clauses.append("I'll " + " and ".join(_reign(realm, view["forecast"]["closing"], chance)))
        orders = chance.choice((", ", ". ", "\n")).join(clauses)
        said = [
            Utterance(chance.choice(("{}.", "Hi!\n\n{}\n\nThanks")).format(orders), chance.random() < 0.4)
        ]
        return said + [Utterance(text) for text in _asides(player, view, chance)]


def _errand(unit: Data, realm: Data, regions: Mapping[str, Data], chance: Random) -> str:
    beyond = chance.choice(regions[unit["region"]]["adjoins"])
    if unit["wounds"]:
        return "rests"
    errands = ["patrols", f"rides to {beyond} and patrols", f"goes to {beyond}"]
    if strangers := [each for each in regions[unit["region"]]["units"] if each["seat"] != unit["seat"]]:
        errands += [f"attacks {strangers[0]['seat']}'s people"] * 2
    if unit["warband"] or unit["kind"] not in CLASSES:
        return chance.choice(errands)
    errands += ["forages", "will forage", f"explores {beyond} for {chance.choice(QUESTS)}"]
    if realm["stores"][FOOD] > 1:
        errands.append("raises a warband")
    if unit["kind"] == HUNTER:
        errands += [f"forages, then goes to {beyond}"] * 2
    if unit["kind"] == MAGICIAN and unit["region"] == realm["court"]:
        errands += ["assists"] * 5
    return chance.choice(errands)


def _reign(realm: Data, stores: Data, chance: Random) -> list[str]:
    affordable = [
        kind
        for kind, terms in CLASSES.items()
        if kind != MAGICIAN and all(stores[good] >= amount for good, amount in terms.cost.items())
    ]
    within_means = {
        "rule": True,
        f"work on the {next(iter(realm['forge']), chance.choice(('Moon Sword', 'Thorn Shield')))}": True,
        "raise levies": stores[FOOD] > 1,
        "forge crossbows": stores[CRAFTS] >= ARMAMENT_CRAFTS,
        "hire mercenaries": stores[SILVER] >= MERCENARY_HIRE,
        "convert 3 influence into food": stores[INFLUENCE] >= EXERT_RATE,
        **{f"recruit a {kind.lower()}": True for kind in affordable[:1]},
    }
    return chance.sample([action for action, can in within_means.items() if can], RULER_ACTIONS)


def _asides(player: str, view: Data, chance: Random) -> list[str]:
    realm = view["realm"]
    asides = [f"I accept the offer from {seat}." for seat in view["orders"]["offered"]]
    soldiers = [unit for unit in realm["units"] if unit["kind"] not in CLASSES and not unit["arms"]]
    if soldiers and (arms := [good for good in realm["stores"] if good not in RESOURCES]):
        asides.append(f"Oh, and equip the {soldiers[0]['name']} with {arms[0].lower()}.")
    others = [other["seat"] for other in view["realms"] if other["seat"] != player]
    if others and chance.random() < 0.5:
        other, (scarce, *_, spare) = chance.choice(others), sorted(RESOURCES, key=realm["stores"].get)
        choices = (
            f"Offer {other} 2 {spare.lower()} for 1 {scarce.lower()}",
            f"give 1 {spare.lower()} to {other} please",
            f'message {other}: "{chance.choice(LETTERS)}"',
            chance.choice(WHIMS),
        )
        asides.append(chance.choice(choices))
    return asides
