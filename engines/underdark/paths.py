"""Ways across the map. Import it where it is used: networkx is large, and an idle daemon doesn't need it."""

from collections.abc import Collection, Mapping, Sequence

import networkx


def reachable(passages: Mapping[str, Sequence[str]], start: str, *, through: Collection[str]) -> list[str]:
    """The areas that can be reached from `start` without leaving `through`, in map order."""
    tunnels = networkx.from_dict_of_lists(dict(passages)).subgraph(through)
    joined = networkx.node_connected_component(tunnels, start)
    return [area for area in passages if area in joined]
