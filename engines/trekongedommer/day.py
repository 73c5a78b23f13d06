"""The vote and the lynch."""

from engines.events import PUBLIC, Event, Note, Refused
from engines.trekongedommer.state import Contest
from engines.voting import NO_LYNCH, to_lynch
from parsers.orders.order import Order


def take_vote(contest: Contest, voter: str, order: Order, link: str) -> None:
    if contest.tonight:
        raise Refused("no_votes_by_night")
    target = order.text("target")
    if target in contest.contestants and target not in contest.living:
        raise Refused("vote_for_the_dead", target=target)
    contest.ballot.cast(voter, order, link)


def is_hammered(contest: Contest) -> bool:
    return contest.rules.hammer and contest.ballot.majority(contest.living) is not None


def not_voting(contest: Contest) -> list[str]:
    return [name for name in contest.living if name not in contest.ballot.votes]


def vote_count(contest: Contest) -> dict[str, object]:
    votes = contest.ballot.votes
    wagons = [
        {"target": target, "votes": [{"voter": voter, "link": votes[voter].link} for voter in voters]}
        for target, voters in contest.ballot.wagons().items()
    ]
    return {"wagons": wagons, "not_voting": not_voting(contest), "majority": to_lynch(contest.living)}


def resolve_day(contest: Contest) -> list[Event]:
    chosen = contest.ballot.majority(contest.living)
    if chosen is None and contest.rules.plurality:
        chosen = contest.ballot.plurality()
    count = Event(PUBLIC, Note("final_count", day=contest.day, count=vote_count(contest)))
    contest.ballot.votes.clear()

    if chosen is None or chosen == NO_LYNCH:
        contest.quiet_phases += 1
        return [count, Event(PUBLIC, Note("nobody_lynched", by_choice=chosen == NO_LYNCH))]
    victim = contest.contestants[chosen]
    victim.alive = False
    contest.quiet_phases = 0
    return [
        count,
        Event(PUBLIC, Note("lynched", name=chosen, rank=victim.rank_in_death)),
        Event(chosen, Note("you_died", how="lynch")),
    ]
