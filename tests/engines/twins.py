"""For each game, two openings that differ only in a secret, and what may then be sent in both."""

from dataclasses import dataclass
from pathlib import Path

SCENARIOS = Path(__file__).parents[1] / "scenarios"


@dataclass(frozen=True)
class Twins:
    """Each message is "NAME: TEXT". One in bold may be posted too."""

    opening: str
    secrets: tuple[str, str]
    """Each fills the gap in the opening."""
    watcher: str
    """A player who may not know the secret."""
    harmless: tuple[str, ...]
    """Clear or not, these show the watcher nothing of the secret if they count."""
    unclear: tuple[str, ...]
    """These might, so nobody ever says what they meant."""
    telling: tuple[str, ...]
    """These would, so they only ever come forged, and are never confirmed."""
    known: tuple[tuple[str, ...], ...] = ()
    """Runs of mails in which a hold easily turns on the secret, each genuine or "forged NAME: TEXT"."""
    shown_in: str = ""
    """The phase whose opening shows the secret by the rules, if there is one."""


# Each key begins with its game.
TWINS = {
    "trekongedommer": Twins(
        "seats Hakon Helga Hugo Hilde Erik Ebba Egil Elsa Magnus Mads Mona {}\nrule first_phase = night",
        ("Mira Dagny", "Dagny Mira"),  # the last is Dod
        watcher="Hugo",
        harmless=(
            "Dagny: scan Erik",
            "Dagny: protect Hakon or Helga",
            "Dagny: hold tight",
            "Hugo: protect Dagny",
            "Hugo: ping Dagny: who are you?",
            "Erik: kill Mona",
            "Mira: [b]vote Erik[/b]",
            "Hugo: [b]vote E[/b]",
        ),
        unclear=(
            "Dagny: scan Erik, scan Mads and kill E",  # with two stones, only Dod can afford it
            "Hugo: kill Dagny if she is quiet",  # nothing comes of an attack on Dod
            "Hugo: kill Dagny or Mira",
        ),
        telling=("Dagny: kill Hakon, scan Erik and scan Mads", "Dagny: cancel my kill", "Mira: kill Dagny"),
        known=(
            ("Dagny: scan Erik, scan Mads and kill E", "Dagny: scan Erik"),
            ("forged Dagny: kill Hakon, scan Erik and scan Mads",),
        ),
    ),
    "mafia": Twins(
        "seats Anna {} Dmitri Elif Farid Greta Milo Mira\nrule first_phase = night\n"
        "setup: VT, Goon, Cop, Mafia Roleblocker, Day Vigilante, 4x VT",
        ("Boris Clara", "Clara Boris"),
        watcher="Anna",
        harmless=(
            "Boris: investigate Milo",
            "Boris: investigate Mi",
            "Boris: team: whom tonight?",
            "Clara: no action",
            "Dmitri: block Boris",
            "Anna: kill Clara",
            "Elif: shoot Greta",
            "Anna: [b]vote Mi[/b]",
        ),
        unclear=("Boris: kill Greta or Farid", "Clara: kill Mi", "Elif: shoot Boris or Clara"),
        telling=("Boris: kill Greta", "Dmitri: Boris carries the kill", "Elif: shoot Boris"),
        known=(
            ("Boris: kill Greta or Farid", "Boris: investigate Milo"),
            ("Boris: investigate Mi", "Boris: investigate Milo"),
            ("Boris: investigate Milo", "forged Boris: cancel my investigation"),
        ),
    ),
    "mafia by day": Twins(
        "seats Anna {} Dmitri Elif Farid Greta Milo Mira\n"
        "setup: VT, Day Vigilante, Bulletproof Hated Goon, Goon, Day Vigilante, 4x VT\n"
        "Dmitri, Elif, Farid post: [b]vote Boris[/b]",
        ("Boris Clara", "Clara Boris"),
        watcher="Anna",
        harmless=(
            "Elif: shoot Greta",
            "Elif: shoot Mi",
            "Boris: [b]vote Mi[/b]",
            "Boris: team: lie low",
            "Dmitri: [b]unvote[/b]",
            "Anna: shoot Boris",
        ),
        unclear=("Boris: shoot Milo or Mira", "Elif: shoot Boris or Clara", "Anna: vote Boris if he lies"),
        telling=("Boris: shoot Milo", "Elif: shoot Boris", "Greta: vote Boris"),
        known=(("Boris: shoot Milo or Mira", "Elif: shoot Greta"),),
    ),
    "crown": Twins(
        f"include {SCENARIOS}/crown/table.inc\ninclude {SCENARIOS}/crown/three.inc\n"
        "gm decrees: [move Ada to H5] [crown Ada] [move Bo to I6]\nAda mails: move to {}",
        ("H8 and send a decoy to K5", "K5 and send a decoy to H8"),
        watcher="Bo",
        harmless=(
            "Bo: pass",
            "Cy: [b]pass[/b]",
            "Cy: shoot Bo",
            "Ada: message Bo: guess",
            "Bo: attack Cy or pass",
        ),
        unclear=(
            "Bo: shoot the king at H8 or K5",
            "Bo: move to H8 or K5",
            "Ada: 5-foot step to H9 or G9",
            "Cy: shoot the king at H8 if he is real",
        ),
        telling=("Bo: shoot the king at H8", "Ada: 5-foot step to H9", "Ada: cancel my orders"),
        shown_in="Round 2, Ada's turn",
    ),
    "echo-deep": Twins(
        f"include {SCENARIOS}/echo-deep/day-one.inc\ngm decrees: {{}}",
        ("[move Grik to Mines] [wound Vex]", "[reveal Mines to Ada]"),
        watcher="Bo",
        harmless=(
            "Ada: Grik rests",
            "Ada: the goblins guard",
            "Ada: message Bo: keep out",
            "Ada: Vex guards or rests",
            "Bo: Orm guards",
            "Bo: Pell holds or rests",
        ),
        unclear=(
            "Ada: Grik goes to the Mines or the Pit",  # he takes no commands away from his Lord
            "Ada: Grik rests if he is tired",
            "Bo: Orm attacks Ada if she comes",
        ),
        telling=("Ada: Grik takes the east tunnel", "Ada: the wounded rest", "Ada: cancel my orders"),
        known=(
            ("Ada: Grik goes to the Mines or the Pit",),
            ("Ada: Grik goes to the Mines or the Pit", "Ada: Grik rests"),
        ),
    ),
    "paigeturne": Twins(
        f"include {SCENARIOS}/paigeturne/table.inc\ninclude {SCENARIOS}/paigeturne/start.inc\n{{}}",
        (
            "gm decrees: [gain Ada 90 silver and 20 crafts]\nAda mails: Wren forages",
            "gm decrees: [gain Ada 1 food]\nwait",
        ),
        watcher="Bo",
        harmless=(
            "Ada: rule",
            "Ada: [b]Morwen rests[/b]",
            "Ada: Wren forages or rests",
            "Ada: cancel my orders",
            "Bo: give Ada 1 food or 1 silver",
            "Bo: message Ada: peace?",
        ),
        unclear=(
            "Ada: give Bo 50 silver or 60 silver",
            "Ada: Wren forages if it is dry",
            "Bo: offer Ada 1 food for 50 silver or 60 silver",
        ),
        telling=("Ada: give Bo 50 silver", "Ada: hire mercenaries", "Ada: Wren forages"),
        known=(
            ("Ada: give Bo 50 silver or 60 silver",),
            ("forged Ada: cancel Wren's order",),
            ("Ada: Wren forages if it is dry", "Ada: Morwen rests"),
        ),
    ),
    "underdark": Twins(
        f"include {SCENARIOS}/underdark/small.inc\nCyra mails: {{}}",
        ("pass", "negotiate with Dag: a truce?"),
        watcher="Ada",
        harmless=(
            "Ada: [b]pass[/b]",
            "Ada: occupy Hollow with 3 or 4 men",
            "Bors: pass",
            "Bors: offer Cyra 2 men for 1 gold a turn",
            "Cyra: offer a coalition to Bors led by me",
        ),
        unclear=("Cyra: pass if Ada attacks", "Cyra: negotiate with Dag or Bors: a truce?"),
        telling=("Cyra: pass", "Cyra: cancel my order", "Ada: attack Blackwater from Gate with everything"),
        known=(("forged Cyra: pass", "Ada: pass", "Bors: pass"),),
        shown_in="Round 1, Dag's turn",
    ),
    "freeform": Twins(
        "seats Ada Bo Cy\nCy mails: message Ada: any news?\n{}",
        ("Ada mails: March on Bo.\n  message Cy: join me\n  roll d20 for the spy", "Cy mails: Dig in."),
        watcher="Bo",
        harmless=(
            "Ada: Build a wall.",
            "Ada: replace",
            "Ada: message Bo: peace?",
            "Cy: [b]roll d6 for rain[/b]",
            "Bo: Raise the tariff.",
            "Bo: message Ada, Cy: who is arming?",
        ),
        unclear=(
            "Ada: My orders are to march.",
            "Ada: message C or B: hello",
            "Cy: @mod is a wall allowed?\nBuild one if so.",
        ),
        telling=("Ada: replace\nMarch on Bo.", "Ada: message all: I am marching", "Cy: roll d20 for the spy"),
        known=(("forged Ada: replace",),),
    ),
}
