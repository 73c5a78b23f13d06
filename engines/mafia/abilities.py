"""Which of a player's own actions an order means, and whether they may use it now."""

from engines.events import Note, Refused
from engines.mafia.actions import Action
from engines.mafia.state import Deed, Player, Town


def fitting(player: Player, verb: str) -> list[Action]:
    """The player's actions that this verb names best."""
    verbs = {action: (action.name, *action.loosely) for action in player.role.actions}
    fits = {action: names.index(verb) for action, names in verbs.items() if verb in names}
    return [action for action, fit in fits.items() if fit == min(fits.values())]


def usable(town: Town, player: Player) -> list[Action]:
    if not player.alive or player.role.by_day == town.is_night:
        return []
    return [action for action in player.role.actions if not obstacle(town, player, action)]


def shots_left(player: Player, action: Action) -> int | None:
    """None if there is no limit."""
    used = [use.deed.verb for use in player.uses]
    rations = ((player.role.limits.shots, len(used)), (player.role.shots_of(action), used.count(action.name)))
    return min((shots - spent for shots, spent in rations if shots is not None), default=None)


def obstacle(town: Town, player: Player, action: Action) -> Note | None:
    limits, nights = player.role.limits, [use.night for use in player.uses]
    if shots_left(player, action) == 0:
        return Note("no_shots_left", verb=action.name)
    if not limits.allows_night(town.day):
        return Note("not_this_night", limits=limits, phase=town.phase_name)
    if town.day in nights:
        return Note("one_shot_a_day")
    if limits.non_consecutive and town.day - 1 in nights:
        return Note("acted_last_night")
    return None


def check_own(town: Town, deed: Deed) -> None:
    """Raises `Refused` for what the actor knows already, and for nothing else."""
    player = town.players[deed.actor]
    if note := obstacle(town, player, deed.action):
        raise Refused(note.macro, **note.facts)
    check_targets(town, deed)
    last = {name for use in player.uses if use.night == town.day - 1 for name in use.deed.targets}
    if player.role.limits.indecisive and (again := [name for name in deed.targets if name in last]):
        raise Refused("same_target_again", target=again[0])


def check_targets(town: Town, deed: Deed) -> None:
    for name in filter(None, (*deed.targets, deed.onto)):
        if not town.players[name].alive:
            raise Refused("target_is_dead", target=name)
        if name == deed.actor:
            raise Refused("no_self_target", name=name)
    if not len(set(deed.targets)) == len(deed.targets) == deed.action.targets:
        raise Refused("wrong_targets", verb=deed.verb, needs=deed.action.targets)
