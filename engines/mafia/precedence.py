"""Natural Action Resolution: where each action lands, and whether it gets there.

An action that may change another is settled before it. Where some change each other in a loop, those of the
first rank are settled together, and the rest are looked at afresh. Nothing here knows a role.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from engines.mafia.actions import Does
from engines.mafia.catalog import Trait
from engines.mafia.state import Cause, Deed, Outcome, Town

_CHANGES = Does.CHANGE_THEIR_ACTIONS | Does.CHANGE_ACTIONS_ON_THEM


class Settlement:
    """The outcomes so far, in the order that they were settled. Deeds must come in seat order."""

    def __init__(self, town: Town, deeds: Sequence[Deed], ordained: Sequence[Deed]) -> None:
        self._town = town
        self._in_force: dict[str, list[Outcome]] = {name: [] for name in town.players}
        self.outcomes: list[Outcome] = []
        self._settle([Outcome(deed, deed.targets) for deed in ordained])
        pending = [deed for deed in deeds if deed.action.does & _CHANGES]
        while pending:
            first = self._first_of(pending)
            self._settle([self._follow(deed) for deed in first])
            pending = [deed for deed in pending if deed not in first]
        rest = (deed for deed in deeds if not deed.action.does & _CHANGES)
        self._settle([self._follow(deed) for deed in sorted(rest, key=lambda deed: deed.action.rank)])

    def on(self, name: str, does: Does) -> Iterator[Outcome]:
        """The working actions that do any of these things to a player."""
        return (outcome for outcome in self._in_force[name] if outcome.deed.action.does & does)

    def _settle(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes += outcomes
        for outcome in outcomes:
            if outcome.works:
                for name in outcome.landed or (outcome.deed.actor,):
                    self._in_force[name].append(outcome)

    def _follow(self, deed: Deed) -> Outcome:
        """What becomes of a deed under the actions that are settled."""
        town, is_kill = self._town, Does.KILL in deed.action.does
        outcome = Outcome(deed, deed.targets, unstoppable=is_kill and town.has(deed.actor, Trait.STRONGMAN))
        if deed.targets and not outcome.unstoppable:
            if blocker := next(self.on(deed.actor, Does.BLOCK), None):
                return Outcome(deed, blocked=cause_of(blocker))
            self._move(outcome)
        outcome.unseen = bool(outcome.landed) and town.has(deed.actor, Trait.NINJA)
        barriers = (self._barrier(name, is_kill, outcome.unstoppable) for name in outcome.landed)
        outcome.stopped = next(filter(None, barriers), None)
        return outcome

    def _move(self, outcome: Outcome) -> None:
        aims, movers = list(outcome.landed), []
        if redirect := next(self.on(outcome.deed.actor, Does.REDIRECT), None):
            aims[0] = redirect.deed.onto
            movers.append(redirect)
        for place, aim in enumerate(aims):
            aims[place] = self._swapped(aim)
            movers += islice(self.on(aim, Does.SWAP), 1)
        outcome.landed, outcome.moved = tuple(aims), tuple(dict.fromkeys(map(cause_of, movers)))

    def _barrier(self, name: str, is_kill: bool = False, unstoppable: bool = False) -> Cause | None:
        """What keeps an action from the player on whom it lands."""
        if barrier := next(self.on(name, Does.HIDE if unstoppable else Does.HIDE | Does.SEAL), None):
            return cause_of(barrier)
        return Cause(name, Trait.ASCETIC) if not is_kill and self._town.has(name, Trait.ASCETIC) else None

    def _first_of(self, pending: Sequence[Deed]) -> list[Deed]:
        """Those that nothing may change, and the first rank of each loop that nothing else may change."""
        reach = self._reach(pending)
        touches = {deed: self._touched(deed, reach[deed]) for deed in pending}
        changers = {
            deed: {other for other in pending if _may_change(other, touches[other], deed, reach[deed])}
            for deed in pending
        }
        upstream = {deed: _upstream(deed, changers) for deed in pending}
        return [
            deed
            for deed in pending
            if all(
                deed in upstream[other] and deed.action.rank <= other.action.rank for other in upstream[deed]
            )
        ]

    def _reach(self, pending: Sequence[Deed]) -> dict[Deed, set[str]]:
        """Everyone on whom each deed may yet land, if the pending swaps and redirects work."""
        reach = {deed: set(self._follow(deed).landed) for deed in pending}
        movers = [deed for deed in pending if deed.action.does & (Does.SWAP | Does.REDIRECT)]
        growing = bool(movers)
        while growing:
            growing = False
            for mover in movers:
                touched = self._touched(mover, reach[mover])
                further = reach[mover] if Does.SWAP in mover.action.does else {self._swapped(mover.onto)}
                for deed in pending:
                    if not further <= reach[deed] and _may_change(mover, touched, deed, reach[deed]):
                        reach[deed] |= further
                        growing = True
        return reach

    def _swapped(self, name: str) -> str:
        swap = next(self.on(name, Does.SWAP), None)
        return swap.landed[swap.landed.index(name) - 1] if swap else name

    def _touched(self, deed: Deed, reach: set[str]) -> set[str]:
        return {name for name in reach if not self._barrier(name)} if deed.targets else {deed.actor}


def cause_of(outcome: Outcome) -> Cause:
    return Cause(outcome.deed.actor, outcome.deed.verb)


def _may_change(changer: Deed, touched: set[str], deed: Deed, reach: set[str]) -> bool:
    """A deed that reaches nobody, being blocked or a commute, can't be changed."""
    does = changer.action.does
    if changer is deed or not reach:
        return False
    if does & Does.CHANGE_THEIR_ACTIONS and deed.actor in touched:
        return True
    return bool(does & Does.CHANGE_ACTIONS_ON_THEM and touched & reach)


def _upstream(deed: Deed, changers: Mapping[Deed, set[Deed]]) -> set[Deed]:
    """All that may change a deed, or change one that may."""
    found, frontier = set[Deed](), changers[deed]
    while frontier:
        found |= frontier
        frontier = set().union(*(changers[other] for other in frontier)) - found
    return found
