"""Closes a night: the GM's rulings, the deeds, and what each player wakes to."""

from collections.abc import Sequence
from copy import deepcopy

from engines.dice import Dice
from engines.events import GM, PUBLIC, Event, Note
from engines.mafia import effects, team_kill
from engines.mafia.actions import Does
from engines.mafia.deaths import bury
from engines.mafia.resolution import carry_out, dead_of
from engines.mafia.state import Account, Deed, Finding, Orders, Town
from engines.rulings import Question, Ruling, Rulings


def resolve_night(town: Town, dice: Dice, rulings: Rulings) -> list[Event]:
    by_dice = team_kill.compel(town, dice)
    deeds = [*town.orders.deeds.values(), *filter(None, [team_kill.standing(town)])]
    answers = _ask_about_own_roles(town, deeds, rulings)
    effect_list = [effect for ruling in answers.values() for effect in ruling.effects]
    doomed, at_daybreak = effects.before_the_night(town, effect_list)
    account = carry_out(town, deeds, town.ordained)
    town.accounts.append(account)
    town.orders, town.ordained = Orders(), []

    town.quiet_phases += 1
    deaths = bury(town, dead_of(account) | doomed, "night")
    events = [Event(PUBLIC, Note("daybreak", anyone_died=bool(deaths))), *deaths, *_feedback(town, account)]
    events += [*by_dice, Event(GM, Note("account", account=account))]
    for name, ruling in answers.items():
        if ruling.narration and town.players[name].alive:
            events.append(Event(name, Note("from_the_gm", words=ruling.narration)))
    return [*events, *effects.apply_ruling(town, Ruling(effects=at_daybreak))]


def _ask_about_own_roles(town: Town, deeds: Sequence[Deed], rulings: Rulings) -> dict[str, Ruling]:
    """Whether or not they acted or live, so that the wait for the GM tells the players nothing."""
    town.ruled_on = [n for n, player in town.players.items() if n in town.ruled_on or player.role.invented]
    forecast = carry_out(deepcopy(town), deeds, town.ordained) if town.ruled_on else None
    answers = {}
    for name in town.ruled_on:
        player, orders = town.players[name], town.orders.for_the_gm.get(name, [])
        note = Note(
            "own_role", name=name, role=player.role, alive=player.alive, orders=orders, account=forecast
        )
        answers[name] = rulings.ask(Question(f"role of {name}", note, Ruling()))
    return answers


def _feedback(town: Town, account: Account) -> list[Event]:
    """In an order that says nothing of how the night was settled. The dead get none."""
    events = []
    for player in town.players.values():
        player.result = ""
    for outcome in sorted(account.outcomes, key=lambda outcome: outcome.deed.actor.casefold()):
        deed, does = outcome.deed, outcome.deed.action.does
        if outcome.answer and (actor := town.players[deed.actor]).alive:
            finding = Finding(town.day, deed.verb, deed.targets[0], outcome.answer)
            actor.findings.append(finding)
            actor.result = finding.answer
            events.append(Event(deed.actor, Note("found", finding=finding)))
        for name in outcome.landed:
            if not outcome.works or not town.players[name].alive or name == deed.actor:
                continue
            if Does.GREET in does:
                finding = Finding(town.day, deed.verb, deed.actor, town.players[deed.actor].role.side.value)
                town.players[name].findings.append(finding)
                events.append(Event(name, Note("found", finding=finding)))
            if Does.RECRUIT in does and name not in town.neighborhoods.setdefault(deed.actor, []):
                town.neighborhoods[deed.actor].append(name)
    return events
