"""Four simulated warlords, who attack when the sums favour them and give up when the war is lost."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engines.cast import Cast, Utterance
from engines.table import Table
from engines.underdark.combat import ATTACKING
from engines.underdark.troops import MEN

View = Mapping[str, Any]

_ENTRIES = {
    "Brannoc": "Count me in. I'll take the duergar.",
    "ilvara": "Drow for me, please!",
    "Quill": "Mind flayers, obviously",
    "Tesk": "Hi,\n\nI'd like to play the dark elves.\n\nThanks",
}
_ATTACKS = (
    "attack {area} from {source} with everything",
    "Enough talk. I attack the {area} from {source} with all my troops.",
    "[b]Invade {area} from {source} with {troops}[/b]",
)
_OCCUPATIONS = (
    "occupy {area} from {source} with half my troops",
    "I'll move half my troops from {source} to {area}.",
)
_FIRST_ROUND_TO_GIVE_UP = 6


class Warlords(Cast):
    players = tuple(_ENTRIES)

    def entry(self, table: Table, player: str, chance: Random) -> list[Utterance]:
        return [Utterance(_ENTRIES[player], in_thread=chance.random() < 0.5)]

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        if not view["me"]["playing"] or view["order"]:
            return []
        if view["turn"] == player:
            texts = _last_words(view, chance) or [*_diplomacy(view, chance), _action(view, chance)]
        else:
            texts = _attacks(view, chance)[:1] if chance.random() < 0.05 else []
        return [
            Utterance(text, "[b]" in text or (":" not in text and chance.random() < 0.5)) for text in texts
        ]


def _last_words(view: View, chance: Random) -> list[str]:
    rivals = sorted((one for one in view["players"] if one["playing"]), key=lambda one: _might(one["troops"]))
    if view["round"] < _FIRST_ROUND_TO_GIVE_UP or rivals[0] != view["me"]:
        return []
    return [chance.choice(("I withdraw from the game.", f"I cede my forces to {rivals[-1]['name']}."))]


def _diplomacy(view: View, chance: Random) -> list[str]:
    me = view["me"]
    others = [one for one in view["players"] if one["playing"] and one != me]
    kin = [one["name"] for one in others if one["kingdom"] == me["kingdom"]]
    if inviters := [one["by"] for one in view["invitations"] if one["to"] == me["name"]]:
        return [f"I join {inviters[0]}'s coalition"]
    if kin and not (view["coalitions"] or view["invitations"]) and chance.random() < 0.4:
        return [f"I offer a coalition to {kin[0]}"]
    if me["troops"].get(MEN, 0) > 10 and chance.random() < 0.15:
        return [f"Offer {chance.choice(others)['name']} 4 warriors for {chance.randint(2, 9)} gold a turn"]
    return []


def _action(view: View, chance: Random) -> str:
    me, own = view["me"], _own(view)
    if (attacks := _attacks(view, chance)) and chance.random() < 0.8:
        return attacks[0]
    home = chance.choice(own)
    owners = {one["name"]: one for one in view["players"]}
    choices = [
        chance.choice(_OCCUPATIONS).format(area=target["name"], source=source["name"])
        for source, target in _borders(view)
        if target["is_empty"] and source["troops"].get(MEN, 0) > 1
    ]
    choices += [
        f"hire the troops from {offer['owner']} in {home['name']}"
        for offer in view["offers"] * 3
        if offer["to"] == me["name"] and owners[offer["owner"]]["troops"].get(MEN, 0) >= offer["troops"][MEN]
    ]
    if me["treasury"] >= 2 * view["prices"]["monster"]:
        choices.append(f"I'd like to hire 2 monsters at {home['name']}")
    if me["treasury"] >= view["prices"]["walls"] and "walls" not in home["contents"]:
        choices.append(f"Build walls in {home['name'].lower()}")
    if me["treasury"] >= view["prices"]["trap"] and "traps" not in home["contents"]:
        choices.append(f"dig a trap at {home['name']}")
    rival = chance.choice([name for name, one in owners.items() if one["playing"] and one != me])
    return chance.choice(
        [*choices, f'negotiate with {rival}: "Leave my tunnels be, and I will leave yours."']
    )


def _attacks(view: View, chance: Random) -> list[str]:
    """Those that would win, the richest prize first."""
    allies = [
        name for one in view["coalitions"] if view["me"]["name"] in one["members"] for name in one["members"]
    ]
    return [
        chance.choice(_ATTACKS).format(
            area=target["name"],
            source=source["name"],
            troops=", ".join(f"{count} {kind}" for kind, count in source["troops"].items()),
        )
        for source, target in sorted(_borders(view), key=lambda border: -border[1]["defence"])
        if not target["is_empty"] and target["holder"] not in allies
        if _might(source["troops"]) > max(target["defence"], 0)
    ]


def _own(view: View) -> list[View]:
    return [area for area in view["areas"] if area["holder"] == view["me"]["name"]]


def _borders(view: View) -> list[tuple[View, View]]:
    own = _own(view)
    beyond = [area for area in view["areas"] if area not in own]
    return [(source, target) for source in own for target in beyond if target["name"] in source["adjoins"]]


def _might(troops: Mapping[str, int]) -> int:
    return sum(ATTACKING[kind] * count for kind, count in troops.items())
