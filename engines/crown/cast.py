"""Four simulated contenders, who race for the crown and hound whoever wears it."""

from random import Random

from engines.cast import Cast, Utterance
from engines.contract import View
from engines.crown.board import Board
from engines.crown.squares import DIRECTIONS, FEET, Square, distance
from engines.table import Table

STAT_BLOCKS = (
    "HP 34, AC 17, Init +2, Speed 30, Fort +5 Ref +3 Will +1, longsword +9 (1d8+6/19-20)",
    "Here's my barbarian!\nhp 40 (5d12+5)\nAC 14, touch 11, flat-footed 13\nInit +1; Speed 40 ft.\n"
    "Fort +6, Ref +2, Will +1\nMelee greataxe +10 (1d12+7/x3)\nCMB +9; CMD 20",
    "Halfling rogue, size Small. 27 hp, AC 18, init +5, speed 20. fort +2 ref +9 will +2. "
    "rapier +9 (1d4+3/18-20), shortbow +9 (1d4+2/x3). Stealth +16",
    "HP: 29\nAC: 15\nInitiative: +3\nSpeed: 30\nFortitude: +4\nReflex: +6\nWill: +4\n"
    "Weapons: scimitar +8 (1d6+5/18-20); longbow +8 (1d8+3/x3)",
)
CLAIMS = ("I run to the crown and grab it!", "move next to the crown, then pick up the crown")
DASHES = (
    "I head toward my Hallow as fast as my legs allow",
    "withdraw toward my hallow",
    "run towards my Hallow",
)
BLOWS = ("Full attack on {king}. Nothing personal.", "I attack {king}", "swing at {king}, for the realm!")


class Contenders(Cast):
    players = ("Ada", "Bors", "Cyra", "Dunstan")

    def entry(self, table: Table, player: str, chance: Random) -> list[Utterance]:
        return [Utterance(STAT_BLOCKS[self.players.index(player)])]

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        if view["market"]:
            return [Utterance("pass")]
        if view["turn_of"] != player:
            return []
        seen = {contender["name"]: contender for contender in view["contenders"]}
        me = seen[player]
        if view["king"] == player:
            words = _as_king(me, view, chance)
        elif view["king"]:
            words = _as_subject(me, seen[view["king"]], view, chance)
        elif distance(me["squares"][0], view["crown"]) <= me["speed"]:
            words = chance.choice(CLAIMS)
        else:
            words = "move toward the crown"
        return [Utterance(words, in_thread="decoy" not in words and chance.random() < 0.6)]


def _as_king(me: View, view: View, chance: Random) -> str:
    here: Square = me["squares"][0]
    rivals = [each for each in view["contenders"] if each["squares"] and each["side"] != me["side"]]
    if not rivals or me["hp"] == 0:
        return "move toward my Hallow"
    nearest = min(rivals, key=lambda rival: distance(here, rival["squares"][0]))
    direction = chance.choice(list(DIRECTIONS))
    if here in me["hallow"] or nearest["hp"] < 5:
        return f"drain life from {nearest['name']}"
    options = [*DASHES, f"move toward my Hallow and send a decoy {direction}"]
    if distance(here, nearest["squares"][0]) == FEET:
        options += [
            f"shove {nearest['name']} {direction}, then run toward my Hallow",
            f"Kneel, {nearest['name']}! Then I walk toward my Hallow.",
        ]
    return chance.choice(options)


def _as_subject(me: View, king: View, view: View, chance: Random) -> str:
    square = chance.choice(king["squares"])
    name = king["name"] if len(king["squares"]) == 1 else f"the king at {square}"
    board = Board(len(view["columns"]), len(view["rows"]), (), tuple(view["wall"]))
    in_sight = board.in_sight(me["squares"][0], square)
    feet = distance(me["squares"][0], square)
    if king["side"] == me["side"] or me["hp"] == 0:
        return f"move toward {name}"
    if feet == FEET:
        return chance.choice(BLOWS).format(king=name)
    if in_sight and feet <= me["speed"] - 2 * FEET:
        return f"move next to {name} and attack {name}"
    if in_sight and any(weapon["ranged"] for weapon in view["secrets"][me["name"]]["block"]["weapons"]):
        return chance.choice((f"shoot {name}", f"I cast magic missile at {name} for 3d4+3"))
    return f"run toward {name}"
