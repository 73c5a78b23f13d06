"""The start of a match: the GM's approval, the teams, the face-off and initiative."""

from functools import lru_cache

from engines.copying import copy_of
from engines.crown import effect_verbs, effects
from engines.crown.board import Board
from engines.crown.paths import paths_from
from engines.crown.rolls import d20
from engines.crown.rules import read_rules
from engines.crown.scene import Scene
from engines.crown.setup import Setup, read_map
from engines.crown.squares import FEET, Square, alignment, distance, offset
from engines.crown.stat_block import StatBlock, read_stat_block
from engines.crown.state import Contender, Crown, Match
from engines.crown.stats import terms
from engines.crown.verbs import among
from engines.dice import Dice
from engines.events import Note, Refused
from engines.rulings import Question, Ruling, Rulings
from engines.table import BadSetup, Table

FACE_OFF_FEET = 15
# The cosine of about 25 degrees, which is as far out of line as the squares 15 feet away can force a start.
OPPOSITE = 0.9


def seat_counts(table: Table) -> list[int]:
    rules, setup = read_rules(table), table.read_setup(Setup)
    if rules.guarded_hallows and not setup.elements:
        raise BadSetup("elements: Guarded Hallows needs at least one")
    sides = len(_face_off(*read_map(setup.map), rules.team_size))
    return [count * rules.team_size for count in range(2, sides + 1)]


def open_match(table: Table, dice: Dice, rulings: Rulings) -> Scene:
    rules, setup = read_rules(table), table.read_setup(Setup)
    board, crown = read_map(setup.map)
    blocks = {name: read_stat_block(table.entries[name]) for name in table.players}
    teams = _pairs(blocks) if rules.the_king_and_i else [[name] for name in blocks]
    starts = _face_off(board, crown, rules.team_size)
    contenders = {
        name: Contender(name, blocks[name], side, square, blocks[name].numbers["HP"])
        for side, team in enumerate(teams)
        for name, square in zip(team, starts[side], strict=True)
    }
    match = Match(rules, setup, board, contenders, list(contenders), Crown(square=crown), [0] * len(teams))
    match.guarding = rules.guarded_hallows
    scene = Scene(match, dice, rulings)
    scene.tell("match_opens", square=crown, teams=teams, rules=rules)
    for contender in contenders.values():
        _seek_approval(scene, contender)
    if len({each.side for each in match.standing()}) < 2:
        raise Refused("too_few_approved")
    _roll_initiative(scene)
    return scene


def _seek_approval(scene: Scene, contender: Contender) -> None:
    name, block = contender.name, contender.block
    question = Note("approve", name=name, block=copy_of(block), level=scene.match.rules.match_level)
    ruling = scene.rulings.ask(Question(f"approve {name}", question, Ruling(), Note("approved", name=name)))
    if not all(
        among(effect, effect_verbs.AMEND, effect_verbs.BAR, effect_verbs.MODIFY) for effect in ruling.effects
    ):
        raise Refused("not_before_the_start")
    effects.apply(scene, ruling)
    if not contender.fallen:
        scene.tell(
            "enters", name=name, block=block, square=contender.square, hallow=scene.match.hallow(contender)
        )


def _roll_initiative(scene: Scene) -> None:
    """A tie goes to the higher bonus, and then to chance."""
    match = scene.match
    rolls = {
        each.name: d20(scene.dice, terms(each, "Initiative"), "initiative", each.name)
        for each in scene.dice.shuffled(match.standing(), "tie")
    }
    match.initiative = sorted(rolls, key=lambda name: (-rolls[name].total, rolls[name].faces))
    scene.tell("initiative", rolls={name: rolls[name] for name in match.initiative})


def _pairs(blocks: dict[str, StatBlock]) -> list[list[str]]:
    """Two who name the same team play together, and the rest pair off in seat order."""
    by_team: dict[str, list[str]] = {}
    for name, block in blocks.items():
        by_team.setdefault(block.team, []).append(name)
    chosen = [name for team, names in by_team.items() if team and len(names) > 1 for name in names[:2]]
    names = chosen + [name for name in blocks if name not in chosen]
    return [names[first : first + 2] for first in range(0, len(names), 2)]


@lru_cache(maxsize=4)
def _face_off(board: Board, crown: Square, team_size: int) -> list[list[Square]]:
    """For each Hallow, its team's squares: 15 feet from the crown, on the far side of it."""
    reachable = paths_from(board, crown)
    ring = [square for square in reachable if distance(crown, square) == FACE_OFF_FEET]
    starts = []
    for number, hallow in enumerate(board.hallows, start=1):
        if reachable.keys().isdisjoint(hallow):
            raise BadSetup(f"map: walls cut Hallow {number} off from the crown")
        away = offset(hallow[len(hallow) // 2], crown)
        fit = {square: alignment(crown, square, away) for square in ring}
        ring.sort(key=fit.__getitem__, reverse=True)
        team = [square for square in ring if distance(ring[0], square) <= FEET][:team_size]
        if len(team) < team_size or fit[team[0]] < OPPOSITE:
            raise BadSetup(f"map: there is no room to start 15 feet from the crown, opposite Hallow {number}")
        starts.append(team)
        ring = [square for square in ring if square not in team]
    return starts
