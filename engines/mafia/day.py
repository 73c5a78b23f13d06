"""The vote, the elimination, and a shot by day."""

from collections.abc import Sequence
from copy import deepcopy

from engines.dice import Dice
from engines.events import GM, PUBLIC, Event, Note, Refused
from engines.mafia.actions import SHOOT
from engines.mafia.catalog import Side, Trait
from engines.mafia.deaths import bury
from engines.mafia.orders import deed_of
from engines.mafia.resolution import carry_out, dead_of
from engines.mafia.state import Deed, Town
from engines.mafia.views import vote_count, weight
from engines.voting import NO_LYNCH, to_lynch
from parsers.orders.order import Order


def take_vote(town: Town, voter: str, order: Order, link: str) -> None:
    if town.is_night:
        raise Refused("no_votes_by_night")
    target = order.text("target")
    if target in town.players and not town.players[target].alive:
        raise Refused("target_is_dead", target=target)
    if target == voter and not town.rules.self_votes:
        raise Refused("no_self_votes")
    town.ballot.cast(voter, order, link)


def take_shot(town: Town, seat: str, orders: Sequence[Order]) -> list[Event]:
    """A shot that kills stops the clock, as a hammer does. One that fails must leave no public trace."""
    role = town.players[seat].role
    if not role.by_day:
        raise Refused("no_actions_by_day")
    # From one of the Mafia, "kill" may be tonight's order, sent early.
    firing = (SHOOT.name,) if role.side is Side.MAFIA else (SHOOT.name, *SHOOT.loosely)
    if any(order.verb not in firing for order in orders):
        raise Refused("say_shoot")
    deed = deed_of(town, seat, orders)
    if dead_of(carry_out(deepcopy(town), [deed])):
        town.orders.deeds[seat] = deed
        return []
    return [*_fire(town, [deed]), Event(seat, Note("shot_spent", target=deed.targets[0]))]


def is_decided(town: Town) -> bool:
    return bool(town.orders.deeds or (town.rules.hammer and _leaders(town, to_lynch(town.living))))


def resolve_shots(town: Town) -> list[Event]:
    events = _fire(town, list(town.orders.deeds.values()))
    town.orders.deeds.clear()
    return events


def resolve_vote(town: Town, dice: Dice) -> list[Event]:
    leaders = _leaders(town, 1 if town.rules.plurality else to_lynch(town.living))
    events = [Event(PUBLIC, Note("final_count", day=town.day, count=vote_count(town)))]
    town.ballot.votes.clear()
    if len(leaders) > 1 and town.rules.tie == "dice":
        events.append(Event(PUBLIC, Note("tie_to_the_dice", tied=leaders)))
        leaders = [dice.choice(leaders, "tie")]
    if len(leaders) != 1 or leaders == [NO_LYNCH]:
        town.quiet_phases += 1
        return [*events, Event(PUBLIC, Note("nobody_eliminated", by_choice=leaders == [NO_LYNCH]))]
    events += bury(town, leaders, "vote")
    name, player = leaders[0], town.players[leaders[0]]
    if player.role.side is Side.JESTER:
        player.won = True
        events.append(Event(name, Note("you_won_as_jester")))
        events += [Event(PUBLIC, Note("jester_wins", name=name))] * bool(player.shown)
    return events


def _fire(town: Town, deeds: Sequence[Deed]) -> list[Event]:
    account = carry_out(town, deeds)
    town.accounts.append(account)
    return [Event(GM, Note("account", account=account)), *bury(town, dead_of(account), "shot")]


def _leaders(town: Town, least: int) -> list[str]:
    """Those with the most votes, if that is enough. The Loved count one fewer, and the Hated one more."""
    scores = {}
    for target, voters in town.ballot.wagons().items():
        scores[target] = sum(weight(town, voter) for voter in voters)
        if target in town.players:
            scores[target] += town.has(target, Trait.HATED) - town.has(target, Trait.LOVED)
    most = max([least, *scores.values()])
    return sorted((target for target, score in scores.items() if score == most), key=str.casefold)
