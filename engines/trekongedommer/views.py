"""What each audience may know."""

from collections.abc import Sequence

from msgspec import to_builtins

from engines.contract import View
from engines.trekongedommer.day import vote_count
from engines.trekongedommer.pings import todays_pings
from engines.trekongedommer.roles import KINGDOMS
from engines.trekongedommer.state import Contest, Night
from engines.trekongedommer.stones import protected_last_night
from engines.voting import NO_LYNCH


def public_view(contest: Contest) -> View:
    return {
        "day": contest.day,
        "is_night": contest.tonight is not None,
        "over": contest.over,
        "living": contest.living,
        "dead": [
            {"name": name, "rank": contestant.rank_in_death}
            for name, contestant in contest.contestants.items()
            if not contestant.alive
        ],
        "count": vote_count(contest),
    }


def seat_view(contest: Contest, seat: str) -> View:
    me, night, vote = contest.contestants[seat], contest.tonight, contest.ballot.votes.get(seat)
    return {
        **public_view(contest),
        "me": _role(contest, seat),
        "scans": [to_builtins(scan) for scan in me.scans],
        "protected_last_night": protected_last_night(contest, seat),
        "vote": vote.target if vote else None,
        "requests": [to_builtins(request) for request in night.requests_by(seat)] if night else [],
        "own_kill": night.own_kill if night and me.is_dod else None,
        "open_pings": [ping.number for ping in todays_pings(contest, seat) if not ping.answered],
    }


def gm_view(contest: Contest) -> View:
    so_far = [*contest.past_nights, contest.tonight] if contest.tonight else contest.past_nights
    return {**public_view(contest), "roster": roster(contest), "nights": nights(contest, so_far)}


def roster(contest: Contest) -> list[View]:
    return [_role(contest, name) for name in contest.contestants]


def nights(contest: Contest, shown: Sequence[Night]) -> list[View]:
    return [{**to_builtins(night), "dod": contest.dod} for night in shown]


def scenario_facts(contest: Contest) -> dict[str, str]:
    facts = {"winner": contest.winner or "none"}
    facts |= {f"{kingdom}.keys": contest.attuned(kingdom) or "none" for kingdom in KINGDOMS}
    for name, contestant in contest.contestants.items():
        vote = contest.ballot.votes[name].target if name in contest.ballot.votes else "none"
        facts |= {
            f"{name}.alive": "yes" if contestant.alive else "no",
            f"{name}.stones": str(contestant.stones),
            f"{name}.loyalty": contestant.loyalty,
            f"{name}.leader": contest.leader(name) or "none",
            f"{name}.vote": "no lynch" if vote == NO_LYNCH else vote,
        }
    return facts


def _role(contest: Contest, name: str) -> View:
    contestant = contest.contestants[name]
    return {
        "name": name,
        "rank": contestant.rank,
        "title": contestant.title,
        "is_dod": contestant.is_dod,
        "loyalty": contestant.loyalty,
        "leader": contest.leader(name),
        "attuned": list(contestant.keys),
        "stones": contestant.stones,
        "alive": contestant.alive,
    }
