"""The day's fights: flight first, and then everyone's blows at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.echo_deep.asking import make_test
from engines.echo_deep.casualties import clear_the_dead, wound
from engines.echo_deep.day import Day, and_the_gm, name_for
from engines.echo_deep.lords import rule_on_fallen_lords, use_ability
from engines.echo_deep.meetings import engaged, feuds
from engines.echo_deep.movement import Move, make_moves, way_home
from engines.echo_deep.rolls import Roll
from engines.echo_deep.routes import known_step
from engines.echo_deep.sheet import Nature
from engines.echo_deep.state import Figure, Rank, Stance


@dataclass(frozen=True)
class Deed:
    """One line of a battle's report."""

    action: str
    figure: Figure
    roll: Roll
    hits: Sequence[tuple[Figure, bool]] = ()
    """Each figure that was wounded, and whether it fell."""


@dataclass
class Battle:
    zone: str
    fighters: list[Figure]
    feuds: set[tuple[str, str]]
    round: str
    deeds: list[Deed] = field(default_factory=list)

    def targets(self, figure: Figure) -> list[Figure]:
        """The foe that was named comes first, then the wounded, and units before their masters."""
        foes = [foe for foe in self.fighters if (figure.owner, foe.owner) in self.feuds and not foe.fallen]
        named = figure.orders.foe
        return sorted(
            foes, key=lambda foe: (foe.seen_as != named, not foe.wounds, list(Rank).index(foe.rank))
        )


def fight(day: Day) -> None:
    state = day.state
    for number in range(1, state.rules.battle_rounds + 1):
        battles = [
            Battle(zone, fighters, feuds(state, fighters), f"round{number}")
            for zone in state.zones
            if (fighters := engaged(state, zone))
        ]
        for battle in battles:
            _fight_round(day, battle)
        rule_on_fallen_lords(day, f"round{number}")


def _fight_round(day: Day, battle: Battle) -> None:
    state = day.state
    for figure in battle.fighters:
        figure.hidden = False
        day.busy.add(figure.full_name)
    able = [figure for figure in battle.fighters if state.can_act(figure)]
    fleeing = [figure for figure in able if figure.orders.stance is Stance.FLEE]
    attackers = [figure for figure in able if figure not in fleeing]
    for figure in fleeing:
        roll = make_test(day, figure, "flee", battle.round)
        battle.deeds.append(Deed("flee", figure, roll))
        if roll.passed and _way_out(day, figure):
            battle.fighters.remove(figure)
    attackers = [figure for figure in attackers if battle.targets(figure)]
    lords = [figure for figure in attackers if figure.rank is Rank.LORD]
    warriors = [lord for lord in lords if state.lords[lord.owner].sheet.nature is Nature.WARRIOR]
    for figure in attackers:
        roll = make_test(day, figure, "attack", battle.round)
        _strike(battle, "attack", figure, roll, 1 if roll.passed else 0)
    for lord in warriors:
        roll = make_test(day, lord, "ability", battle.round)
        _strike(battle, "ability", lord, roll, 2 if roll.passed else 1)
    _report(day, battle)
    for lord in lords:
        if lord not in warriors:
            use_ability(day, lord, battle.targets(lord), battle.round)
    clear_the_dead(day)
    _run_away(day, [figure for figure in fleeing if not figure.fallen and figure.zone == battle.zone])


def _strike(battle: Battle, action: str, figure: Figure, roll: Roll, wounds: int) -> None:
    hits = []
    for _ in range(wounds):
        for target in battle.targets(figure)[:1]:
            wound(target)
            hits.append((target, target.fallen))
    battle.deeds.append(Deed(action, figure, roll, hits))


def _report(day: Day, battle: Battle) -> None:
    for audience in and_the_gm(day.witnesses(battle.zone)):
        deeds = [
            {
                "action": deed.action,
                "name": name_for(audience, deed.figure),
                "roll": deed.roll,
                "hits": [{"name": name_for(audience, target), "fell": fell} for target, fell in deed.hits],
            }
            for deed in battle.deeds
        ]
        day.tell(audience, "battle", zone=battle.zone, deeds=deeds)


def _run_away(day: Day, figures: Sequence[Figure]) -> None:
    make_moves(day, [Move(figure, figure.zone, way) for figure in figures if (way := _way_out(day, figure))])
    for figure in figures:
        figure.orders.commands = way_home(day.state, figure)


def _way_out(day: Day, figure: Figure) -> str | None:
    """Back the way they came, or towards home, or else by any exit."""
    lord = day.state.lords.get(figure.owner)
    beyond = list(day.state.zones[figure.zone].exits.values())
    homeward = known_step(lord, figure.zone, lord.domain) if lord else None
    return next((zone for zone in (figure.came_from, homeward, *beyond) if zone in beyond), None)
