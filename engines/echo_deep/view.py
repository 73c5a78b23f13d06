"""What each audience may know. A Lord's view is made from their own forces and memories, and nothing else."""

from typing import Any

import msgspec

from engines.contract import View
from engines.echo_deep.forces import can_command
from engines.echo_deep.state import Lord, State
from engines.events import GM, Audience


def view_for(state: State, audience: Audience) -> View:
    view: dict[str, Any] = {
        "day": state.day,
        "players": list(state.lords),
        "new_rules": state.new_rules,
    }
    if audience is GM:
        view |= {
            "zones": list(state.zones.values()),
            "figures": state.figures,
            "lords": list(state.lords.values()),
        }
    elif isinstance(audience, str):
        view |= _lords_view(state, state.lords[audience])
    plain: View = msgspec.to_builtins(view)
    return plain


def _lords_view(state: State, lord: Lord) -> dict[str, Any]:
    forces = state.forces(lord.seat)
    return {
        "lord": lord,
        "remote_commands": state.rules.remote_commands,
        "forces": forces,
        "out_of_reach": [figure.name for figure in forces if not can_command(state, figure)],
        "listless": [figure.name for figure in forces if not state.can_act(figure)],
    }
