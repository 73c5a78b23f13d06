"""Who attacks whom when forces meet."""

from collections.abc import Sequence

from engines.echo_deep.state import DENIZENS, Figure, Stance, State, Task


def attacks(state: State, figure: Figure, other: Figure) -> bool:
    if figure.owner == other.owner or other.hidden:
        return False
    if figure.orders.stance is Stance.ATTACK:
        means_to = figure.orders.foe in ("", other.owner, other.seen_as)
    else:
        means_to = figure.task is Task.GUARD and other.owner != DENIZENS
    return means_to and state.can_act(figure)


def feuds(state: State, figures: Sequence[Figure]) -> set[tuple[str, str]]:
    """The pairs of owners who come to blows, each pair both ways round."""
    pairs = {(one.owner, other.owner) for one in figures for other in figures if attacks(state, one, other)}
    return pairs | {(second, first) for first, second in pairs}


def engaged(state: State, zone: str) -> list[Figure]:
    """All who are caught up in a fight. The unseen stay out of it, unless they attack."""
    present = state.figures_in(zone)
    sides = {owner for owner, _ in feuds(state, present)}
    return [
        figure
        for figure in present
        if figure.owner in sides
        and (not figure.hidden or any(attacks(state, figure, other) for other in present))
    ]
