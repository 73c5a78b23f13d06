"""Nine simulated players, who play on what their own view shows."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engines.cast import Cast, Utterance

View = Mapping[str, Any]

_VOTES = ("[b]VOTE: {}[/b]", "That claim came far too late.\n\n[b]vote {}[/b]", "##vote {}", "VOTE: {}")
_ACTIONS = {
    "cop": ("cop {}", "Checking {} tonight.", "Hi! I'd like to investigate {}."),
    "rolecop": ("rolecop {}", "check {}"),
    "protect": ("doc {}", "Healing {}, thanks"),
    "block": ("rb {}", "I'll block {}"),
    "jail": ("jk {}", "Jail: {}"),
}
_KILLS = ("nk {victim}", "{killer} kills {victim}", "Kill {victim}. {killer} carries the kill.")


class Villagers(Cast):
    players = ("Anna", "Boris", "Clara", "Dmitri", "Elif", "Farid", "Greta", "Milo", "Mira")

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        if not view["alive"]:
            return []
        if view["is_night"]:
            return [Utterance(text) for text in _night_mails(view, chance)]
        if view["day"] == 1 and player == view["living"][0]:
            return [Utterance("[b]vote Mi[/b]", in_thread=True)]  # Milo or Mira: the GM must ask.
        if (suspect := _suspect(view)) == player:
            return [Utterance("You are making a mistake.", in_thread=True)]
        return [Utterance(chance.choice(_VOTES).format(suspect), in_thread=True)]


def _suspect(view: View) -> str:
    """A guilty result, else the largest wagon, else the name that is on everyone's lips."""
    guilty = [finding.target for finding in view["findings"] if finding.answer == "Not Town"]
    wagons = [wagon["target"] for wagon in view["count"]["wagons"]]
    rumour = Random(f"{view['day']} {view['living']}").choice(view["living"])
    return str(next(name for name in (*guilty, *wagons, rumour) if name in view["living"]))


def _night_mails(view: View, chance: Random) -> list[str]:
    team = [name for name in view["living"] if name == view["name"] or name in view["card"].partners]
    strangers = [name for name in view["living"] if name not in team]
    mails = [
        chance.choice(_ACTIONS.get(verb, (verb + " {}",))).format(chance.choice(strangers))
        for verb in view["usable"][:1]
    ]
    if view["team_kill"] and view["name"] == team[0]:
        victim = chance.choice(strangers)
        mails += [f"team: {victim} worries me most."] * (len(team) > 1)
        mails.append(chance.choice(_KILLS).format(victim=victim, killer=chance.choice(team)))
    return mails
