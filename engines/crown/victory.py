"""The ways in which a match ends."""

from engines.crown.heroic_king import bless
from engines.crown.scene import Scene
from engines.crown.state import Match

TIE_ROUNDS = 5


def conclude(scene: Scene, sides: list[int], how: str) -> None:
    """One side wins. None, or several, make a draw."""
    match = scene.match
    match.winners = match.team(sides[0]) if len(sides) == 1 else []
    match.crown.decoy = None
    scene.tell("match_ends", winners=match.winners, how=how)


def leading_sides(match: Match) -> list[int]:
    """Who would win if time ran out now."""
    if match.rules.the_king_and_i:
        held = {each.side: match.rounds_held[each.side] for each in match.standing()}
        return [side for side, rounds in held.items() if rounds == max(held.values())]
    return [match.king.side] if match.rules.king_slayer and match.king else []


def plant_feet(scene: Scene) -> None:
    """At the end of a turn."""
    match, king = scene.match, scene.match.actor
    if king is match.king and match.rules.won_at_hallow and match.crown.wins_at is None:
        match.crown.planted = king.square in match.hallow(king)
        figures = match.figures(king.name)
        if any(figure.square in match.hallow(king) for figure in figures):
            scene.tell("on_hallow", king=king.name, twin=len(figures) > 1)


def claim_throne(scene: Scene) -> None:
    """At the start of a turn."""
    match, king = scene.match, scene.match.actor
    if king is not match.king:
        return
    if match.crown.wins_at == match.turn:
        conclude(scene, [king.side], "survived")
    elif match.crown.planted and match.rules.heroic_king:
        match.crown.planted = False
        bless(scene, king)
    elif match.crown.planted:
        conclude(scene, [king.side], "hallow")


def close_round(scene: Scene, number: int) -> None:
    match, rules = scene.match, scene.match.rules
    if rules.the_king_and_i and match.king:
        side = match.king.side
        match.rounds_held[side] += 1
        scene.tell("round_held", round=number, team=match.team(side), rounds=match.rounds_held[side])
    if rules.won_at_hallow or number < rules.rounds:
        return
    leaders = leading_sides(match)
    if len(leaders) > 1 and number < rules.rounds + TIE_ROUNDS:
        scene.tell("tied", rounds_left=rules.rounds + TIE_ROUNDS - number)
    else:
        conclude(scene, leaders, "most_rounds" if rules.the_king_and_i else "last_wearer")
