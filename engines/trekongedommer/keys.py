"""Re-attunement: who gets the Keys on a body, and whose loyalty moves with them."""

from collections.abc import Mapping, Sequence

from engines.events import Event, Note
from engines.trekongedommer.roles import KINGDOMS, RANKS
from engines.trekongedommer.state import Contest, Request


def reattune(contest: Contest, claims: Sequence[Request]) -> list[Event]:
    """Every claim is judged on the Keys as they lay before any moved."""
    gains: dict[str, list[str]] = {claim.by: [] for claim in claims}
    for claim in claims:
        body = contest.contestants[claim.target]
        rivals = [rival.by for rival in claims if rival.target == claim.target]
        if not body.alive:
            gains[claim.by] += [keys for keys in body.keys if _winner(contest, keys, rivals) == claim.by]
    failures = [Event(name, Note("gained_nothing")) for name, gained in gains.items() if not gained]
    return failures + hand_over(contest, {name: gained for name, gained in gains.items() if gained})


def hand_over(contest: Contest, gains: Mapping[str, Sequence[str]]) -> list[Event]:
    """Attunes sets of Keys, given in the order gained, to their new holders, and tells their followers."""
    leaders = {kingdom: contest.attuned(kingdom) for kingdom in KINGDOMS}
    moving = {kingdom for gained in gains.values() for kingdom in gained}
    for contestant in contest.contestants.values():
        contestant.keys = [kingdom for kingdom in contestant.keys if kingdom not in moving]

    events = []
    for name, gained in gains.items():
        holder = contest.contestants[name]
        holder.keys += sorted(gained, key=lambda kingdom: kingdom == holder.loyalty)
        turned, holder.loyalty = holder.loyalty != holder.keys[-1], holder.keys[-1]
        note = Note("gained_keys", gained=gained, held=holder.keys, loyalty=holder.loyalty, turned=turned)
        events.append(Event(name, note))
    for name, follower in contest.contestants.items():
        leader = contest.leader(name)
        if leader not in (name, leaders.get(follower.loyalty)):
            events.append(Event(name, Note("new_leader", leader=leader)))
    return events


def _winner(contest: Contest, kingdom: str, rivals: Sequence[str]) -> str | None:
    """Natives first, then by rank. `min` keeps the earliest of equals."""

    def precedence(name: str) -> tuple[bool, int]:
        rival = contest.contestants[name]
        return rival.born != kingdom, RANKS.index(rival.rank)

    return min((name for name in rivals if name != contest.dod), key=precedence, default=None)
