"""One figure's new orders, checked step by step against what its Lord knows."""

from engines.echo_deep.free_words import pursuit_meant
from engines.echo_deep.routes import known_step
from engines.echo_deep.state import UNEXPLORED, Command, Figure, Orders, Rank, Stance, State, Task
from engines.echo_deep.undead import is_necromancer
from engines.echo_deep.verbs import ANYONE, ATTEMPT, PURSUE, PURSUIT_VERBS, QUIETLY
from engines.events import Refused
from parsers.orders.order import Order

STANDING = {"guard": Task.GUARD, "hold": Task.HOLD, "rest": Task.REST, "drop": Task.DROP}


class Plan:
    def __init__(self, state: State, figure: Figure) -> None:
        self._state, self._figure, self._lord = state, figure, state.lords[figure.owner]
        self._orders = figure.orders = Orders()
        self._zone = figure.zone
        """Where the commands so far will have left it, which may be `UNEXPLORED`."""

    def add(self, order: Order) -> None:
        where = order.text("where")
        if order.verb in ("go", "send", "sneak"):
            self._move(where, Task.SNEAK if order.verb == "sneak" or QUIETLY in order.cues else Task.GO)
        elif order.verb in ("return", "sneak back"):
            self._move(where or self._origin(), Task.GO if order.verb == "return" else Task.SNEAK)
        elif order.verb == "carry":
            self._carry(where)
        else:
            self._move(where, Task.GO)
            self._act(order)

    def _act(self, order: Order) -> None:
        if order.verb in STANDING:
            self._then(Command(STANDING[order.verb]))
        elif order.verb == "attack":
            self._attack(order.text("foe"))
        elif order.verb == "flee":
            self._orders.stance = Stance.FLEE
        elif order.verb == "raise":
            self._raise()
        elif order.verb == "parley":
            self._then(Command(Task.PARLEY, words=order.text("what")))
        else:
            self._then(self._in_own_words(order.verb, order.text("what")))

    def _then(self, command: Command) -> None:
        self._orders.commands.append(command)

    def _origin(self) -> str:
        """A return leads back to where the orders were given. With no journey before it, it leads home."""
        return self._lord.domain if self._zone == self._figure.zone else self._figure.zone

    def _move(self, where: str, task: Task) -> None:
        known = self._lord.known
        if where in known:
            if self._zone != UNEXPLORED and not known_step(self._lord, self._zone, where):
                raise Refused("no_known_way", start=self._zone, goal=where)
            if where != self._zone:
                self._then(Command(task, zone=where))
            self._zone = where
        elif where:
            if self._zone != UNEXPLORED:
                exits = known[self._zone].zone.exits
                if where not in exits:
                    raise Refused("no_such_exit", zone=self._zone, exit=where, exits=list(exits))
                self._zone = exits[where]
            self._then(Command(task, exit=where))

    def _attack(self, foe: str) -> None:
        """To attack a zone, or an exit, is to go there and attack whoever is met."""
        is_place = foe in self._lord.known or any(foe in ends for ends in self._state.setup.passages)
        if is_place:
            self._move(foe, Task.GO)
        self._orders.stance, self._orders.foe = Stance.ATTACK, "" if is_place or foe == ANYONE else foe

    def _carry(self, where: str) -> None:
        if self._figure.rank is not Rank.UNIT:
            raise Refused("only_units_carry", name=self._figure.name)
        self._then(Command(Task.CARRY))
        self._move(where, Task.GO)

    def _raise(self) -> None:
        if not is_necromancer(self._state, self._figure):
            raise Refused("no_necromancer", name=self._figure.name)
        if self._zone != UNEXPLORED and not self._lord.known[self._zone].zone.ritual_site:
            raise Refused("no_ritual_site", name=self._figure.name, zone=self._zone)
        self._then(Command(Task.RAISE))

    def _in_own_words(self, verb: str, what: str) -> Command:
        """Work on one of the Lord's pursuits is help. Anything else is for the GM."""
        words = what if verb in ("help", PURSUE.name, ATTEMPT.name) else f"{verb} {what}"
        may_help = verb in ("help", *PURSUIT_VERBS) and self._figure.rank is not Rank.LORD
        if may_help and (pursuit := pursuit_meant(self._lord, words)):
            return Command(Task.HELP, words=pursuit)
        if not words:
            raise Refused("nothing_to_help", name=self._figure.name)
        return Command(Task.ATTEMPT, words=words if verb == ATTEMPT.name else f"{verb} {what}")
