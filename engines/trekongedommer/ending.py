"""Victory, and the last report."""

from engines.events import PUBLIC, Event, Note
from engines.trekongedommer.roles import DRAGON
from engines.trekongedommer.state import Contest
from engines.trekongedommer.views import nights, roster


def victor(contest: Contest) -> str | None:
    """Who would win if day broke now."""
    held = [kingdom for name in contest.living for kingdom in contest.contestants[name].keys]
    if not held:
        return DRAGON
    return held[0] if len(held) == 1 and contest.dod not in contest.living else None


def finish(contest: Contest, winner: str | None) -> list[Event]:
    contest.over, contest.winner = True, winner
    winners = [name for name, contestant in contest.contestants.items() if contestant.loyalty == winner]
    return [
        Event(PUBLIC, Note("outcome", winner=winner, winners=winners)),
        Event(PUBLIC, Note("all_roles", roster=roster(contest))),
        Event(PUBLIC, Note("all_nights", nights=nights(contest, contest.past_nights))),
        *(
            Event(name, Note("your_result", won=name in winners, loyalty=contestant.loyalty))
            for name, contestant in contest.contestants.items()
            if winner
        ),
    ]
