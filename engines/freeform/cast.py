"""A nation game, with a GM who makes it up as it goes."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engines.cast import Cast, Utterance

PLANS = {
    "Economy": (
        "raise the harbour tariff to 15%, and spend it all on granaries.",
        "drain the eastern marsh. Use convicts if the guilds won't do it.",
        "undercut {rival}'s wool at the spring fair, even at a loss.",
    ),
    "Army": (
        "march to the border. If {rival} attacks, fall back to the fords and dig in.",
        "two regiments to the coast, the rest stay home for the harvest.",
        "replace the governor of the north with someone who can count.",
    ),
    "Court": (
        "bribe {rival}'s treasurer. Go up to 3 gold, no more.",
        "help {rival} with grain, loudly, so that everyone hears of it.",
        "find out who has been writing to the pretender.",
    ),
}
OFFERS = (
    "Peace on our border for two turns?",
    "Leave the river to me and the hills are yours.",
    "Who is arming?",
)
RISKS = ("to get a spy over the wall", "for the harvest", "to talk the guilds round")
RESULTS = (
    "Your tariffs bite, and the granaries fill. The guilds grumble. [gain {name} 3 gold]",
    "The march bogs down in the spring rains, and a regiment melts away. [lose {name} 1 army]",
    "Your agent comes back with a name, and it is closer to home than you hoped. [set {name} stability 4]",
    "Fever empties the work camps, and the ditches fill again. [lose {name} 2 gold]",
    "Your envoy is feasted, flattered and sent home with nothing but a horse.",
    "The levies turn out in numbers. [gain {name} 2 armies] [roll d6 for their mettle]",
    "The fair is a triumph, and foreign coin pours in. [gain {name} 5 gold] [gain {name} 1 army]",
)
REPORTS = (
    "A wet spring. Armies gather on the river, and every court denies it.",
    "The price of grain doubles. A pretender is seen in three cities on one day.",
    "An early frost ends the campaigning, and the envoys take over.",
)


class Nations(Cast):
    players = ("Avalon", "Brabant", "Carpathia", "Dalmark", "Estmere")
    phases = 3

    def speak(self, player: str, view: Mapping[str, Any], chance: Random) -> list[Utterance]:
        others = [name for name in view["playing"] if name != player]
        if player not in view["playing"] or not others:
            return []
        rival = chance.choice(others)
        orders = "\n".join(f"{head}: {chance.choice(plans)}" for head, plans in PLANS.items())
        afterthoughts = (
            Utterance(f'message {rival}: "{chance.choice(OFFERS)}"'),
            Utterance(f"roll 2d6+1 {chance.choice(RISKS)}"),
            Utterance(f"roll d20 {chance.choice(RISKS)}", in_thread=True),
            Utterance("Oh, and build a lighthouse."),
            Utterance(f"replace\nForget all that. Everything goes into walls, facing {rival}."),
        )
        return [Utterance(orders.format(rival=rival)), chance.choice(afterthoughts)]

    def rule(self, key: str, chance: Random) -> str:
        _, _, name = key.partition(" ")
        return chance.choice(RESULTS if name else REPORTS).format(name=name)
