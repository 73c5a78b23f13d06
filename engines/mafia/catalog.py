"""Every alignment, role and modifier, with what hosts call them. A new role is one more entry in `KINDS`."""

from dataclasses import dataclass
from enum import StrEnum

from engines.mafia import actions
from engines.mafia.actions import Action


class Side(StrEnum):
    TOWN = "Town"
    MAFIA = "Mafia"
    SERIAL_KILLER = "Serial Killer"
    SURVIVOR = "Survivor"
    JESTER = "Jester"
    THIRD_PARTY = "Third Party"
    """Whether it has won is for the GM to say."""


class Trait(StrEnum):
    """What holds of a player with no order from them."""

    BULLETPROOF = "Bulletproof"
    MACHO = "Macho"
    ASCETIC = "Ascetic"
    WEAK = "Weak"
    LOVED = "Loved"
    HATED = "Hated"
    NINJA = "Ninja"
    STRONGMAN = "Strongman"
    LOOKS_TOWN = "looks Town"
    LOOKS_GUILTY = "looks guilty"
    ANNOUNCED = "announced"
    VOTES_TWICE = "votes twice"


MAFIA_CHAT, MASONS, NEIGHBORS = CHATS = ("mafia", "masons", "neighbors")


@dataclass(frozen=True)
class Kind:
    """A role as the rulebook has it, with no alignment or modifier."""

    name: str
    action: Action | None = None
    trait: Trait | None = None
    chat: str = ""
    side: Side | None = None
    """The only alignment that it can have."""
    aliases: tuple[str, ...] = ()


KINDS = {
    kind.name: kind
    for kind in (
        Kind("Cop", actions.COP, aliases=("sane cop", "alignment cop")),
        Kind("Role Cop", actions.ROLECOP, aliases=("rc",)),
        Kind("Neapolitan", actions.NEAPOLITAN, aliases=("nea", "neap")),
        Kind("Tracker", actions.TRACK),
        Kind("Watcher", actions.WATCH),
        Kind("Motion Detector", actions.DETECT, aliases=("md",)),
        Kind("Doctor", actions.PROTECT, aliases=("doc", "medic")),
        Kind("Bodyguard", actions.GUARD, aliases=("bg",)),
        Kind("Roleblocker", actions.BLOCK, aliases=("rb", "blocker")),
        Kind("Jailkeeper", actions.JAIL, aliases=("jk", "jailer")),
        Kind("Rolestopper", actions.ROLESTOP),
        Kind("Commuter", actions.COMMUTE),
        Kind("Bus Driver", actions.SWAP),
        Kind("Redirector", actions.REDIRECT),
        Kind("Framer", actions.FRAME),
        Kind("Vigilante", actions.SHOOT, aliases=("vig", "vigi")),
        Kind("Friendly Neighbor", actions.VISIT, side=Side.TOWN, aliases=("fn", "friendly neighbour")),
        Kind("Neighborizer", actions.NEIGHBORIZE, aliases=("neighbourizer", "neighbouriser")),
        Kind("Neighbor", chat=NEIGHBORS, aliases=("neighbour",)),
        Kind("Mason", chat=MASONS, side=Side.TOWN),
        Kind("Innocent Child", trait=Trait.ANNOUNCED, side=Side.TOWN, aliases=("ic",)),
        Kind("Double Voter", trait=Trait.VOTES_TWICE),
        Kind("Miller", trait=Trait.LOOKS_GUILTY, side=Side.TOWN),
        Kind("Godfather", trait=Trait.LOOKS_TOWN, side=Side.MAFIA, aliases=("gf",)),
        Kind("Serial Killer", actions.SHOOT, side=Side.SERIAL_KILLER, aliases=("sk",)),
        Kind("Survivor", side=Side.SURVIVOR),
        Kind("Jester", side=Side.JESTER),
    )
}
JACK = "Jack-of-all-Trades"

MODIFIERS = {
    Trait.BULLETPROOF: ("bp", "bpv"),
    Trait.MACHO: (),
    Trait.ASCETIC: (),
    Trait.WEAK: (),
    Trait.LOVED: (),
    Trait.HATED: (),
    Trait.NINJA: (),
    Trait.STRONGMAN: (),
}
RATIONED = (Trait.BULLETPROOF, Trait.STRONGMAN, Trait.NINJA)
"""The modifiers that can have shots and nights of their own."""

SIDES = {
    Side.TOWN: ("village", "town aligned"),
    Side.MAFIA: ("scum", "mafia aligned"),
    Side.THIRD_PARTY: ("3p", "3rd party", "third parties", "neutral", "self aligned", "independent"),
}
