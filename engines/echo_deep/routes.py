"""Ways through the Deep, as it is or as one Lord knows it."""

from collections.abc import Mapping

from engines.echo_deep.state import Lord, Zone


def first_steps(zones: Mapping[str, Zone], start: str) -> dict[str, str]:
    """For each zone that can be reached from `start`, the next zone on the shortest way there."""
    steps = {start: start}
    reached = [start]
    for zone in reached:
        for beyond in zones[zone].exits.values():
            if beyond in zones and beyond not in steps:
                steps[beyond] = beyond if zone == start else steps[zone]
                reached.append(beyond)
    return steps


def known_step(lord: Lord, start: str, goal: str) -> str | None:
    """The next zone towards `goal` by passages that the Lord knows, if there is such a way."""
    return first_steps({name: memory.zone for name, memory in lord.known.items()}, start).get(goal)
