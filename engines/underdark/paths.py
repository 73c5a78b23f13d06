"""Ways across the map."""

from collections.abc import Collection, Mapping, Sequence


def reachable(passages: Mapping[str, Sequence[str]], start: str, *, through: Collection[str]) -> list[str]:
    """The areas that can be reached from `start` without leaving `through`, in map order."""
    joined = [start]
    for here in joined:  # It grows as it is walked.
        beside = [area for area in passages if area in passages[here] or here in passages[area]]
        joined += [area for area in beside if area in through and area not in joined]
    return [area for area in passages if area in joined]
