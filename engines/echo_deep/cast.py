"""Three simulated Lords, who explore, quarrel and raise the dead."""

from random import Random

from engines.cast import Cast, Utterance
from engines.contract import View
from engines.echo_deep.cast_sheets import SHEETS
from engines.echo_deep.state import UNEXPLORED
from engines.table import Table

PURSUITS = ("study the ley line", "build a pit trap", "enchant my old mask", "investigate the whispers")
THREATS = (
    "Keep out of my tunnels.",
    "Shall we split the Deep between us?",
    "I can hear your servants breathing.",
)


class DarkLords(Cast):
    players = tuple(SHEETS)
    phases = 8

    def entry(self, table: Table, player: str, chance: Random) -> list[Utterance]:
        return [Utterance(text) for text in SHEETS[player]]

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        if view["lord"]["out"]:
            return []
        near = [figure for figure in view["forces"] if figure["name"] not in view["out_of_reach"]]
        person, followers = near[0], near[1:]
        here = view["lord"]["known"][person["zone"]]
        lines = [*_pursuit(view, chance), *_local_business(view, here, followers)]
        lines += _expedition(here, followers, chance)
        said = [Utterance(chance.choice((". ", "\n")).join(lines))] if lines else []
        if chance.random() < 0.2:
            rival = chance.choice([seat for seat in view["players"] if seat != player])
            said.append(Utterance(f'message {rival}: "{chance.choice(THREATS)}"'))
        return said


def _pursuit(view: View, chance: Random) -> list[str]:
    if view["lord"]["sheet"]["nature"] == "Mage" and chance.random() < 0.2:
        return ["I cast a ward of silence"]
    if view["lord"]["pursuing"]:
        return []
    return [chance.choice(("I ", "I'll ", "I will ")) + chance.choice(PURSUITS)]


def _local_business(view: View, here: View, followers: list[View]) -> list[str]:
    """Takes those whom it gives orders out of `followers`."""
    lines = []
    is_simple = any(
        work["simple"] and work["zone"] == here["zone"]["name"] for work in view["lord"]["pursuits"]
    )
    rivals = [other["owner"] for other in here["others"] if other["owner"]]
    for figure in list(followers):
        if figure["wounds"]:
            lines.append(f"{figure['name']} should rest")
        elif here["zone"]["bodies"] and "Necromancer" in figure["title"] and here["zone"]["ritual_site"]:
            lines.append(f"{figure['name']} raises the dead")
        elif rivals and figure["kind"]:
            lines.append(f"{figure['name']} will attack {rivals[0]}")
        elif is_simple and figure is followers[-1]:
            lines.append(f"{figure['name']} will help")
        else:
            continue
        followers.remove(figure)
    return lines


def _expedition(here: View, followers: list[View], chance: Random) -> list[str]:
    exits = here["zone"]["exits"]
    if not followers:
        return []
    unexplored = [label for label, beyond in exits.items() if beyond == UNEXPLORED]
    way, leader = chance.choice(unexplored or list(exits)), followers[0]
    if unexplored and chance.random() < 0.3:
        claim = f" as {leader['title']}" if leader["title"] else ""
        return [f"{leader['name']} sneaks down the {way}{claim}, then returns"]
    if any(not other["owner"] for other in here["others"]) and chance.random() < 0.7:
        return [f"{leader['name']} will win over the locals"]
    party = ", ".join(figure["name"] for figure in followers)
    return [f"{party} and I take the {way}" + chance.choice(("", "", " and attack"))]
