"""The effects that the GM can type in a ruling."""

from dataclasses import replace

from engines.echo_deep.state import Rank, State
from engines.effects import END_THE_GAME
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

FIGURE = Slot("figure", among="figure", each=True)
ZONE = Slot("zone", among="zone")
IN_ZONE = Slot("zone", among="zone", after=("in", "at"))
LORD = Slot("lord")
TO_LORD = Slot("lord", after=("to",))
KIND = Slot("kind", Takes.PATTERN, pattern=r"\w[\w' -]{0,39}?(?= (?:in|at) )")
"""All the words before the zone, even those that are like a zone's name: "Fen Wraiths in Mines"."""
THING = Slot("thing", Takes.PHRASE)
PROGRESS = Slot("progress", Takes.NUMBER)


def _effect(words: str, example: str, *slots: Slot) -> Verb:
    name, *others = words.split(", ")
    return Verb(name, (name, *others), slots, examples=(f"{name} {example}".strip(),))


EFFECTS = (
    _effect("wound", "{figure}", FIGURE),
    _effect("heal", "{figure}", FIGURE),
    _effect("kill, slay", "{figure}", FIGURE),
    _effect("move", "{figure} to {zone}", FIGURE, Slot("zone", among="zone", after=("to",))),
    _effect("transfer", "{figure} to {player}", FIGURE, TO_LORD),
    _effect("promote", "{figure} to Captain", FIGURE, Slot("title", Takes.PHRASE, after=("to",))),
    _effect(
        "modify",
        "{figure} +1 for 2",
        Slot("figure", among="figure"),
        Slot("bonus", Takes.NUMBER),
        Slot("days", Takes.NUMBER, after=("for",)),
    ),
    _effect("strike", "{figure}", FIGURE),
    _effect(
        "contest", "{figure} against {figure}", FIGURE, Slot("defender", among="figure", after=("against",))
    ),
    _effect(
        "create", "Bats in {zone} for {player}", KIND, IN_ZONE, Slot("lord", after=("for",), required=False)
    ),
    _effect("unleash", "Spiders in {zone}", KIND, IN_ZONE),
    _effect("gain", "{player} a bar of silver", LORD, THING),
    _effect("lose", "{player} a bar of silver", LORD, THING),
    _effect("progress", "{player} 2", LORD, PROGRESS),
    _effect("skilled", "{worker}", Slot("workers", among="worker", each=True)),
    _effect("needs, need", "6", PROGRESS),
    _effect("simple", ""),
    _effect("deny", ""),
    _effect("reveal", "{zone} to {player}", ZONE, TO_LORD),
    _effect("connect", "{zone} to {zone}", ZONE, Slot("other", among="zone", after=("to", "and", "with"))),
    _effect("disconnect", "{zone} from {zone}", ZONE, Slot("other", among="zone", after=("from", "and"))),
    _effect(
        "dig",
        "from {zone} named Old Well",
        Slot("zone", among="zone", after=("from",)),
        Slot("name", Takes.PHRASE, after=("named", "called")),
    ),
    _effect("consecrate", "{zone}", ZONE),
    _effect("desecrate", "{zone}", ZONE),
    _effect("desire", "{player} in {zone}", LORD, IN_ZONE),
    _effect("tell", "{player}", Slot("lord", each=True)),
    _effect("announce", ""),
    _effect("house rule, new rule", ""),
    replace(END_THE_GAME, name="end the game", words=("end the game", "end game")),
)


def effects_grammar(state: State) -> Grammar:
    # Lords come last, since the examples take the first names and not every effect suits a Lord.
    by_rank = sorted(state.figures, key=lambda figure: figure.rank is Rank.LORD)
    figures = [Name(figure.full_name, (figure.name,)) for figure in by_rank]
    kinds = {unit.seen_as: Name(unit.seen_as, (unit.kind,)) for unit in state.figures if unit.kind}
    vocabulary = {
        PLAYERS: [Name(lord.seat) for lord in state.playing],
        "zone": [Name(zone) for zone in state.zones],
        "figure": figures,
        "worker": [*figures, *kinds.values()],
    }
    return Grammar(EFFECTS, vocabulary)
