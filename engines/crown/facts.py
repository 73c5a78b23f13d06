"""What scenarios can expect."""

from engines.crown.rolls import total
from engines.crown.state import Match
from engines.crown.stats import speed, terms

NONE = "none"


def facts(match: Match) -> dict[str, str]:
    known = {
        "winner": NONE if match.winners is None else ", ".join(match.winners) or "draw",
        "round": match.round,
        "turn": NONE if match.guarding or match.over else match.actor.name,
        "initiative": ", ".join(match.initiative),
        "king": match.crown.wearer or NONE,
        "crown": match.crown.square or "worn",
        "decoy": match.crown.decoy or NONE,
        "sudden_death": _yes_or_no(match.sudden_death),
    }
    for name, contender in match.contenders.items():
        known |= {
            f"{name}.square": contender.square,
            f"{name}.hp": contender.hp,
            f"{name}.temporary_hp": contender.temporary_hp,
            f"{name}.ac": total(terms(contender, "AC")),
            f"{name}.speed": speed(match, contender),
            f"{name}.standing": _yes_or_no(not contender.fallen),
            f"{name}.team": ", ".join(match.team(contender.side)),
            f"{name}.rounds_held": match.rounds_held[contender.side],
        }
    return {fact: str(value) for fact, value in known.items()}


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"
