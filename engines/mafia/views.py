"""What each audience may know."""

from engines.contract import View
from engines.mafia import abilities, team_kill
from engines.mafia.actions import KILL
from engines.mafia.cards import card_of
from engines.mafia.catalog import Side, Trait
from engines.mafia.state import Town
from engines.voting import NO_LYNCH, to_lynch


def weight(town: Town, voter: str) -> int:
    return 1 + town.has(voter, Trait.VOTES_TWICE)


def not_voting(town: Town) -> list[str]:
    return [name for name in town.living if name not in town.ballot.votes]


def vote_count(town: Town) -> View:
    """A Double Voter's vote shows twice. Who is Loved or Hated does not show."""
    wagons = {
        target: [
            {"voter": voter, "link": town.ballot.votes[voter].link}
            for voter in voters
            for _ in range(weight(town, voter))
        ]
        for target, voters in town.ballot.wagons().items()
    }
    return {
        "wagons": [
            {"target": None if target == NO_LYNCH else target, "votes": wagons[target]}
            for target in sorted(wagons, key=lambda target: -len(wagons[target]))
        ],
        "not_voting": not_voting(town),
        "majority": to_lynch(town.living),
    }


def public_view(town: Town) -> View:
    dead = sorted((name for name, player in town.players.items() if not player.alive), key=str.casefold)
    return {
        "rules": town.rules,
        "day": town.day,
        "is_night": town.is_night,
        "over": town.over,
        "listed": town.listed,
        "living": town.living,
        "dead": {name: town.players[name].shown for name in dead},
        "confirmed": [name for name in town.living if name in town.announced],
        "count": vote_count(town),
    }


def seat_view(town: Town, seat: str) -> View:
    """It holds nothing of what a vest has stopped, since that would be feedback."""
    me, vote = town.players[seat], town.ballot.votes.get(seat)
    may_kill = me.alive and town.is_night and me.role.side is Side.MAFIA
    shots = {action.name: abilities.shots_left(me, action) for action in me.role.actions}
    return {
        **public_view(town),
        "name": seat,
        "alive": me.alive,
        "card": card_of(town, seat),
        "findings": list(me.findings),
        "usable": [action.name for action in abilities.usable(town, me)],
        "shots": {verb: left for verb, left in shots.items() if left is not None},
        "vote": vote.target if vote else None,
        "deed": town.orders.deeds.get(seat),
        "for_the_gm": town.orders.for_the_gm.get(seat, []),
        "team_kill": team_kill.in_words(town) if may_kill else None,
    }


def gm_view(town: Town) -> View:
    deeds = [*town.orders.deeds.values(), *filter(None, [team_kill.standing(town)]), *town.ordained]
    return {
        **public_view(town),
        "roster": roster(town),
        "deeds": deeds,
        "for_the_gm": town.orders.for_the_gm,
        "accounts": town.accounts,
    }


def roster(town: Town) -> list[View]:
    return [
        {"name": name, "role": player.role, "alive": player.alive, "won": player.won}
        for name, player in town.players.items()
    ]


def scenario_facts(town: Town) -> dict[str, str]:
    facts = {"winner": town.winner.value if town.winner else "none", "kill": "none"}
    for name, player in town.players.items():
        vote = town.ballot.votes[name].target if name in town.ballot.votes else "none"
        facts |= {
            f"{name}.alive": "yes" if player.alive else "no",
            f"{name}.vote": "no lynch" if vote == NO_LYNCH else vote,
            f"{name}.result": player.result or "none",
            f"{name}.action": "none",
            f"{name}.role": player.role.title,
            f"{name}.won": "yes" if player.won else "no",
        }
    for outcome in town.accounts[-1].outcomes if town.accounts else ():
        deed, named = outcome.deed, " and ".join(outcome.deed.targets)
        if deed.action is KILL:
            facts["kill"] = f"{deed.actor} kills {named}"
        elif deed.actor:
            facts[f"{deed.actor}.action"] = f"{deed.verb} {named}".strip() + f" to {deed.onto}" * bool(
                deed.onto
            )
    return facts
