"""Carries out a set of deeds: who dies, who learns what, and what is spent."""

from collections.abc import Iterable, Sequence

from engines.mafia.actions import KILL, NO_RESULT, Does, Sight
from engines.mafia.catalog import Side, Trait
from engines.mafia.precedence import Settlement, cause_of
from engines.mafia.roles import VANILLA
from engines.mafia.state import Account, Cause, Deed, Outcome, Town, Use


def carry_out(town: Town, deeds: Iterable[Deed], ordained: Sequence[Deed] = ()) -> Account:
    """Spends shots and vests. Deaths, results and recruits are in the account, for the caller to apply."""
    seats = list(town.players)
    settlement = Settlement(town, sorted(deeds, key=lambda d: (seats.index(d.actor), d.verb)), ordained)
    unused = [outcome for outcome in settlement.outcomes if outcome.deed.action.does & Does.SAVE]
    for outcome in settlement.outcomes:
        action = outcome.deed.action
        if Does.KILL in action.does and outcome.works:
            _strike(town, settlement, outcome, unused)
        if action.learns:
            outcome.answer = action.learns(_sight(town, settlement, outcome)) if outcome.works else NO_RESULT
        if outcome.deed.actor and town.has(outcome.deed.actor, Trait.WEAK):
            outcome.fatal = any(town.players[name].role.side is not Side.TOWN for name in outcome.landed)
    _spend(town, [outcome for outcome in settlement.outcomes if outcome.deed.actor])
    titles = {name: player.role.title for name, player in town.players.items()}
    return Account(town.phase_name, settlement.outcomes, titles)


def dead_of(account: Account) -> set[str]:
    victims = {outcome.victim for outcome in account.outcomes if outcome.victim}
    return victims | {outcome.deed.actor for outcome in account.outcomes if outcome.fatal}


def _strike(town: Town, settlement: Settlement, kill: Outcome, unused: list[Outcome]) -> None:
    """A kill meets a shield, a Doctor, a Bodyguard and then a vest. A Bodyguard has their own in turn."""
    name = kill.landed[0]
    while not kill.unstoppable:
        savers = [
            saver
            for does in (Does.SHIELD, Does.HEAL, Does.GUARD)
            for saver in settlement.on(name, does)
            if saver in unused and not (Does.TEND in saver.deed.action.does and town.has(name, Trait.MACHO))
        ]
        if not savers:
            if town.has(name, Trait.BULLETPROOF):
                town.players[name].spend(Trait.BULLETPROOF)
                kill.stopped = Cause(name, Trait.BULLETPROOF)
            break
        saver, does = savers[0], savers[0].deed.action.does
        if Does.SHIELD not in does:
            unused.remove(saver)
        if Does.GUARD not in does:
            kill.stopped = cause_of(saver)
            break
        kill.passed += (cause_of(saver),)
        name = saver.deed.actor
    kill.victim = "" if kill.stopped else name


def _sight(town: Town, settlement: Settlement, inquiry: Outcome) -> Sight:
    name = inquiry.landed[0]
    role, seen = town.players[name].role, [outcome for outcome in settlement.outcomes if not outcome.unseen]
    visited = {place for outcome in seen if outcome.deed.actor == name for place in outcome.landed}
    visitors = {outcome.deed.actor for outcome in seen if name in outcome.landed} - {inquiry.deed.actor}
    looks_guilty = town.has(name, Trait.LOOKS_GUILTY) or any(settlement.on(name, Does.FRAME))
    return Sight(
        looks_town=not looks_guilty and (role.side is Side.TOWN or town.has(name, Trait.LOOKS_TOWN)),
        role=role.name,
        is_vanilla_townie=role.side is Side.TOWN and role.name == VANILLA and not role.modifiers,
        visited=[seat for seat in town.players if seat in visited],
        visitors=[seat for seat in town.players if seat in visitors],
    )


def _spend(town: Town, outcomes: Sequence[Outcome]) -> None:
    """An action spends its shot whether it works or not."""
    for outcome in outcomes:
        if outcome.deed.action is not KILL:
            town.players[outcome.deed.actor].uses.append(Use(town.day, outcome.deed))
    for name in {outcome.deed.actor for outcome in outcomes if outcome.unstoppable}:
        town.players[name].spend(Trait.STRONGMAN)
    for name in {outcome.deed.actor for outcome in outcomes if outcome.deed.targets}:
        if town.has(name, Trait.NINJA):
            town.players[name].spend(Trait.NINJA)
